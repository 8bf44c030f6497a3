"""A campaign that is open: its party, its own creatures, its options and its pictures."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import Any

from ambuscade import commands
from ambuscade.model.creature import PARTY
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import BadInput, Refusal
from ambuscade.model.options import Options, RulesId
from ambuscade.model.party import Carried, Lineup, Member
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded
from ambuscade.storage import backups, kept
from ambuscade.storage.bestiary import OWN, CampaignBestiary
from ambuscade.storage.database import Database
from ambuscade.storage.files import CampaignError, check_header, explained
from ambuscade.storage.history.parts import Snapshot, load_blob, store_blob
from ambuscade.storage.history.position import drop_previews, pointers
from ambuscade.storage.history.steps import History
from ambuscade.storage.kept import OPTIONS, RULES
from ambuscade.storage.party.carrying import carry_step
from ambuscade.storage.party.taking_up import follows_the_campaign, taken_up

SETTING = "setting"


class NoBackup(CampaignError):
    """Something that cannot be undone was not done, because no backup could be made first."""


class Campaign:
    """Any thread may use it. Changes made here reach every encounter that is not in mid-fight, and are not undone."""

    def __init__(self, path: Path | None, *, save: bool = True) -> None:
        path = path and path.expanduser().resolve()
        self.path = path if save else None
        self._database = Database(path) if save else Database(None, copy_of=path)
        self.lock = self._database.lock
        self.history = History(self._database)
        self.bestiary = CampaignBestiary(self._database)
        self.listeners: list[Callable[[], object]] = []
        """Called, with the lock held, after the party, the creatures, the plan or the options have changed."""
        self.revision = 0
        """Rises with every such change that is not a step's."""
        self._commits_at_delete: int | None = None
        if self._database.was_cut_short:
            self._back_up_if_possible()

    def close(self) -> None:
        with self.lock:
            if self._database.commits:
                self._back_up_if_possible()
            self._database.close()

    def transaction(self) -> AbstractContextManager[object]:
        return self._database.writing()

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        with self.lock:
            with self._database.writing() as connection:
                yield connection
                drop_previews(connection)
            self.revision += 1
            self.announce()

    def announce(self, but: Callable[[], object] | None = None) -> None:
        for listener in tuple(self.listeners):
            if listener != but:
                listener()

    def members(self) -> dict[str, Member]:
        """By their keys, which a rename does not change."""
        with self._database.reading() as connection:
            return {key: Member.from_record(record) for key, record in kept.every(connection, PARTY).items()}

    def party(self) -> list[Member]:
        return list(self.members().values())

    def member(self, name: str) -> Member | None:
        with self._database.reading() as connection:
            return kept.member(connection, kept.member_keys(connection).get(folded(name), ""))

    def creatures(self) -> list[Sheet]:
        """The GM's own creatures, made or imported."""
        with self._database.reading() as connection:
            return [Sheet.model_validate(record) for record in kept.every(connection, OWN).values()]

    def creature(self, name: str) -> Sheet | None:
        return self.bestiary.own(name)

    def keep(self, *, party: Iterable[Sheet] = (), creatures: Iterable[Sheet] = ()) -> None:
        """Adds all of them or none. A known name is updated, and a character keeps its wounds."""
        with self._changing() as connection:
            keys = kept.member_keys(connection)
            for sheet in party:
                key = keys.get(folded(sheet.name), "")
                if known := kept.member(connection, key):
                    kept.put(connection, PARTY, key, known.with_sheet(sheet).as_record())
                else:
                    keys[folded(sheet.name)] = kept.enrol(connection, Member(sheet)).key
            for sheet in creatures:
                kept.put(connection, OWN, folded(sheet.name), sheet.model_dump(mode="json"))

    def forget(self, *, party: Iterable[str] = (), creatures: Iterable[str] = ()) -> None:
        """Removes them by name. Encounters keep a creature, and a fight under way keeps a character."""
        with self._changing() as connection:
            keys = kept.member_keys(connection)
            for name in party:
                kept.put(connection, PARTY, keys.get(folded(name), ""), None)
            for name in creatures:
                kept.put(connection, OWN, folded(name), None)

    def rename(self, old: str, new: str) -> None:
        """A member keeps its wounds, and its place in the party and in the plan. The new name must be free."""
        with self._changing() as connection:
            kept.update(connection, PARTY, kept.member_keys(connection)[folded(old)], {"name": new})
            kept.rename_in_plan(connection, old, new)

    def rest(self, rules: RulesId = "dnd2014") -> tuple[str, ...]:
        """A long rest by those rules, for the whole party, away from any encounter. Returns the rulings."""
        with self._changing() as connection:
            camp, lineup = self.take_up(Snapshot(Encounter(rules=rules), Lineup()))
            if not camp.living:
                raise Refusal("There is nobody in the party to rest.")
            # Whoever is still dying when the party makes camp has been tended.
            dying = (one for one in camp.living if one.health.life == "dying")
            tended = {one.id: replace(one, health=replace(one.health, life="stable")) for one in dying}
            start = replace(camp, creatures=camp.creatures | tended)
            outcome = commands.run(start, "rest long", Random(), self.bestiary)
            carry_step(connection, camp, outcome.encounter, lineup)
            return outcome.rulings

    def plan(self) -> list[str]:
        """The default ambush order."""
        with self._database.reading() as connection:
            return kept.plan_in(connection)

    def options(self) -> Options:
        with self._database.reading() as connection:
            chosen = kept.get(connection, *OPTIONS) or {}
            return Options.model_validate({option: value for option, value in chosen.items() if value is not None})

    def set_options(self, values: Mapping[str, Any]) -> None:
        """Raises `BadField`."""
        with self._changing() as connection:
            options = self.options().changed(values)
            kept.update(connection, *OPTIONS, {option: getattr(options, option) for option in values})

    def rules(self) -> RulesId | None:
        """The rule set for new encounters, once the GM has chosen one."""
        with self._database.reading() as connection:
            return (kept.get(connection, *RULES) or {}).get("id")

    def set_rules(self, rules: RulesId) -> None:
        with self._database.writing() as connection:
            kept.put(connection, *RULES, {"id": rules})

    def carried(self) -> Carried:
        with self.lock:
            return Carried(tuple(self.party()), tuple(self.plan()), self.options())

    def take_up(self, saved: Snapshot) -> Snapshot:
        """The encounter with the party, the plan and the options as they are now, unless a fight is under way."""
        if not follows_the_campaign(saved.encounter):
            return saved
        with self.lock:
            return Snapshot(*taken_up(*saved, self.members(), self.plan(), self.options()))

    def picture(self, key: str) -> bytes | None:
        """A map's picture, by its `BattleMap.picture`."""
        with self._database.reading() as connection:
            return load_blob(connection, key)

    def add_picture(self, data: bytes) -> str:
        """Returns its key, which is its SHA-256."""
        with self._database.writing() as connection:
            return store_blob(connection, data)

    def setting(self, key: str) -> str | None:
        with self._database.reading() as connection:
            return (kept.get(connection, SETTING, key) or {}).get("text")

    def set_setting(self, key: str, text: str | None) -> None:
        """`None` deletes it."""
        with self._database.writing() as connection:
            kept.put(connection, SETTING, key, None if text is None else {"text": text})

    def delete(self, encounter_id: int, *, without_backup: bool = False) -> None:
        """There is no undoing this, so a backup is made first. Several deletes in a row share one."""
        with self._database.reading() as connection:
            if self.path and not without_backup and self._commits_at_delete != self._database.commits:
                pointers(connection, encounter_id)
                try:
                    with explained(self.path):
                        backups.roll(connection, self.path, "deleting")
                except CampaignError as error:
                    raise NoBackup(f"No backup could be made, so nothing was deleted. {error}") from error
            self.history.delete(encounter_id)
            self._commits_at_delete = None if without_backup else self._database.commits

    def back_up(self, target: Path | None = None) -> Path:
        """Copies the campaign to a new file, or else among its rolling backups."""
        with self._database.reading() as connection:
            if target is None:
                if self.path is None:
                    raise CampaignError("This campaign has no file, so name one for its backup.")
                return backups.roll(connection, self.path)
            if target.exists():
                raise CampaignError(f"{target} already exists. Choose another name for the backup.")
            backups.check_sound(connection)
            with explained(target):
                backups.copy(connection, target)
            return target

    def as_bytes(self) -> bytes:
        """A backup, to be downloaded."""
        with TemporaryDirectory() as folder:
            return self.back_up(Path(folder, "campaign.db")).read_bytes()

    def restore(self, backup: bytes | Path) -> Path | None:
        """Takes on a backup's contents, all but its settings, so that keys stay valid. Returns where the old went."""
        with self._database.reading() as connection, closing(_opened(backup)) as incoming:
            settings = connection.execute("SELECT kind, key, value FROM kept WHERE kind = ?", (SETTING,)).fetchall()
            with incoming.writing() as other:
                other.execute("DELETE FROM kept WHERE kind = ?", (SETTING,))
                other.executemany("INSERT INTO kept (kind, key, value) VALUES (?, ?, ?)", settings)
            aside = self.path and self.back_up(backups.aside_name(self.path))
            other.backup(connection)
            self._commits_at_delete, self.revision = None, self.revision + 1
            return aside

    def _back_up_if_possible(self) -> None:
        # A full disk must not stop the GM from opening or closing.
        with suppress(CampaignError):
            self.back_up()


def _opened(backup: bytes | Path) -> Database:
    """A copy in the present format, known to open."""
    with TemporaryDirectory() as folder:
        path = backup if isinstance(backup, Path) else Path(folder, "backup.db")
        if isinstance(backup, bytes):
            path.write_bytes(backup)
        try:
            with explained(path):
                check_header(path)
            database = Database(None, copy_of=path)
            with database.reading() as connection:
                backups.check_sound(connection)
            History(database).current()
        except CampaignError as error:
            fault = str(error).removeprefix(f"{path} ").split(". ")[0].split(",")[0]
            raise BadInput(f"That file {fault}. The campaign is as it was.") from None
    return database
