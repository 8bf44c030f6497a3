"""A campaign that is open: its party, its own creatures, its options and its pictures."""

from collections.abc import Container, Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.creature import PARTY
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import BadInput
from ambuscade.model.options import Options, RulesId
from ambuscade.model.party import Carried, Health, Member
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded
from ambuscade.storage import backups, kept
from ambuscade.storage.carrying import OPTIONS, PLAN, plan_in, rename_in_plan
from ambuscade.storage.database import CampaignError, Database, check_header, explained
from ambuscade.storage.history import History
from ambuscade.storage.parts import load_blob, store_blob

OWN = "creature"
SETTING = "setting"


class Campaign:
    """Any thread may use it. Changes made here are for encounters still to come, and are not undone by `undo`."""

    def __init__(self, path: Path | None, *, save: bool = True) -> None:
        path = path and path.expanduser().resolve()
        self.path = path if save else None
        self._database = Database(path) if save else Database(None, copy_of=path)
        self.lock = self._database.lock
        self.history = History(self._database)
        self.bestiary = CampaignBestiary(self)
        if self._database.was_cut_short:
            self._back_up_if_possible()

    def close(self) -> None:
        with self.lock:
            if self._database.changed:
                self._back_up_if_possible()
            self._database.close()

    def party(self) -> list[Member]:
        with self._database.reading() as connection:
            return [Member.from_record(record) for record in kept.every(connection, PARTY)]

    def member(self, name: str) -> Member | None:
        with self._database.reading() as connection:
            record = kept.get(connection, PARTY, folded(name))
            return Member.from_record(record) if record else None

    def creatures(self) -> list[Sheet]:
        """The GM's own creatures, made or imported."""
        with self._database.reading() as connection:
            return [Sheet.model_validate(record) for record in kept.every(connection, OWN)]

    def creature(self, name: str) -> Sheet | None:
        with self._database.reading() as connection:
            record = kept.get(connection, OWN, folded(name))
            return Sheet.model_validate(record) if record else None

    def names(self) -> list[str]:
        """Those of its own creatures, then of the party."""
        with self._database.reading() as connection:
            query = "SELECT json_extract(value, '$.name') FROM kept WHERE kind IN (?, ?) ORDER BY kind, id"
            return [name for (name,) in connection.execute(query, (OWN, PARTY))]

    def keep(self, *, party: Iterable[Sheet] = (), creatures: Iterable[Sheet] = ()) -> None:
        """Adds all of them or none. A known name is updated, and a character keeps its wounds."""
        with self._database.writing() as connection:
            for sheet in party:
                known = self.member(sheet.name)
                member = replace(known, sheet=sheet, health=known.health_with(sheet)) if known else Member(sheet)
                kept.put(connection, PARTY, folded(sheet.name), member.as_record())
            for sheet in creatures:
                kept.put(connection, OWN, folded(sheet.name), sheet.model_dump(mode="json"))

    def forget(self, *, party: Iterable[str] = (), creatures: Iterable[str] = ()) -> None:
        """Removes them by name. The encounters that they are in keep them."""
        with self._database.writing() as connection:
            for kind, names in ((PARTY, party), (OWN, creatures)):
                for name in names:
                    kept.put(connection, kind, folded(name), None)

    def rename(self, old: str, new: str) -> None:
        """A member keeps its wounds, and its place in the party and in the plan. The new name must be free."""
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE kept SET key = ?, value = json_set(value, '$.name', ?) WHERE kind = ? AND key = ?",
                (folded(new), new, PARTY, folded(old)),
            )
            rename_in_plan(connection, old, new)

    def rest(self) -> None:
        """Heals every living member of the party."""
        with self._database.writing() as connection:
            for member in self.party():
                if member.health.life != "dead":
                    kept.put(connection, PARTY, folded(member.name), replace(member, health=Health()).as_record())

    def plan(self) -> list[str]:
        """The default ambush order."""
        with self._database.reading() as connection:
            return plan_in(connection)

    def set_plan(self, names: Iterable[str]) -> None:
        with self._database.writing() as connection:
            kept.update(connection, *PLAN, {"names": list(names)})

    def options(self) -> Options:
        with self._database.reading() as connection:
            chosen = kept.get(connection, *OPTIONS) or {}
            return Options.model_validate({option: value for option, value in chosen.items() if value is not None})

    def set_options(self, values: Mapping[str, Any]) -> None:
        """Raises `BadField`."""
        with self._database.writing() as connection:
            options = self.options().changed(values)
            kept.update(connection, *OPTIONS, {option: getattr(options, option) for option in values})

    def carried(self) -> Carried:
        with self.lock:
            return Carried(tuple(self.party()), tuple(self.plan()), self.options())

    def with_wounds(self, encounter: Encounter, but: Container[int] = ()) -> Encounter:
        """The encounter with the party as hurt as the campaign knows them to be; the same object if they are."""
        hurt = {}
        for creature in () if encounter.example else encounter.creatures.values():
            member = self.member(creature.name) if creature.side == PARTY and creature.id not in but else None
            if member and member.wounding(creature) != creature:
                hurt[creature.id] = member.wounding(creature)
        return replace(encounter, creatures=encounter.creatures | hurt) if hurt else encounter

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

    def delete(self, encounter_id: int) -> None:
        """There is no undoing this, so a backup is made first."""
        with self.lock:
            self._back_up_if_possible()
            self.history.delete(encounter_id)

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

    def restore(self, data: bytes) -> Path | None:
        """Takes on a backup's contents, all but its settings, so that keys stay valid. Returns where the old went."""
        with self._database.reading() as connection, closing(_uploaded(data)) as incoming:
            settings = connection.execute("SELECT kind, key, value FROM kept WHERE kind = ?", (SETTING,)).fetchall()
            with incoming.writing() as other:
                other.execute("DELETE FROM kept WHERE kind = ?", (SETTING,))
                other.executemany("INSERT INTO kept (kind, key, value) VALUES (?, ?, ?)", settings)
            aside = self.path and self.back_up(backups.aside_name(self.path))
            other.backup(connection)
            return aside

    def _back_up_if_possible(self) -> None:
        # A full disk must not stop the GM from opening, closing or making room.
        with suppress(CampaignError):
            self.back_up()


def _uploaded(data: bytes) -> Database:
    """A copy in memory, known to open."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "backup.db")
        path.write_bytes(data)
        try:
            check_header(path)
            database = Database(None, copy_of=path)
            with database.reading() as connection:
                backups.check_sound(connection)
            History(database).current()
        except CampaignError as error:
            fault = str(error).removeprefix(f"{path} ").split(". ")[0].split(",")[0]
            raise BadInput(f"That file {fault}. The campaign is as it was.") from None
    return database


class CampaignBestiary:
    """The campaign's own creatures and its party, then the built-in ones."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def built_in(self) -> BuiltIn:
        return BuiltIn()

    def find(self, name: str, rules: RulesId) -> Sheet | None:
        if own := self._campaign.creature(name):
            return own
        member = self._campaign.member(name)
        return member.sheet if member else self.built_in.find(name, rules)

    def names(self, rules: RulesId) -> list[str]:
        return list(dict.fromkeys([*self._campaign.names(), *self.built_in.names(rules)]))
