"""A campaign, open at its current encounter."""

from collections.abc import Container, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Self

from ambuscade import commands
from ambuscade.formats.examples import find_scene, read_example
from ambuscade.formats.scene import Scene, SceneFile, empty_scene, read_scene, write_scene
from ambuscade.model import limits
from ambuscade.model.encounter import Encounter
from ambuscade.model.options import RulesId
from ambuscade.model.party import Lineup
from ambuscade.storage import Campaign, Listing, Position
from ambuscade.storage.history.parts import Snapshot
from ambuscade.table.play import Play
from ambuscade.table.steps import take_up


class Table(Play):
    """The encounter on the table, and the ways to begin, resume, prepare and delete the others."""

    def __init__(self, campaign: Campaign, seed: int | None = None) -> None:
        super().__init__(campaign, seed)
        self._aside: Table | None = None

    @classmethod
    def open(
        cls,
        scene: str | Path | None = None,
        *,
        campaign: str | Path | None = None,
        seed: int | None = None,
        save: bool = True,
    ) -> Self:
        """Opens a scene file, or an example by name, as a new encounter. With no scene, the last one resumes.

        `campaign` is the file to save in, which is made if need be. Without one, nothing outlives the table.
        With `save=False` the table plays on a copy of it, even while it is open elsewhere.
        """
        table = cls(Campaign(None if campaign is None else Path(campaign), save=save), seed)
        try:
            if scene is None:
                table._show(table.campaign.history.current())
            else:
                table.open_scene(scene)
        except BaseException:
            table.close()
            raise
        return table

    def close(self) -> None:
        self.campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def new_encounter(self, name: str = "Encounter", rules: RulesId = "dnd2014") -> int:
        """Starts an encounter with only the campaign's party, plan and options. Returns its id."""
        return self._begin(empty_scene(name, rules, self.campaign.carried()))

    def begin(self, encounter: Encounter, pictures: Mapping[str, bytes] | None = None) -> int:
        """Starts a new encounter with exactly these creatures, figures and options. Returns its id."""
        lineup = Lineup(is_closed=True, own_options=frozenset(dict(encounter.options)), has_own_plan=True)
        return self._begin(Scene(encounter, pictures or {}, lineup=lineup))

    def open_scene(self, scene: str | Path) -> int:
        """Starts a scene file on this computer, or an example. Never hand it a name that came over the network."""
        return self._begin(find_scene(scene, self.bestiary, self.campaign.carried()))

    def open_scene_text(self, data: bytes, name: str = "scene", files: Mapping[str, bytes] | None = None) -> int:
        """Starts an uploaded scene, YAML or zip. Its map is looked for among `files`, by name, and never on disk."""
        return self._begin(read_scene(data, name, files or {}, self.bestiary, self.campaign.carried()))

    def open_example(self, name: str) -> int:
        """Starts a built-in example. The name is never taken for a path."""
        return self._begin(read_example(name))

    def export(self, encounter_id: int | None = None) -> SceneFile:
        """An encounter as a scene file (`.name`, `.data`): YAML, or a zip of that and the map's picture."""
        with self.locked():
            other = None if encounter_id is None else take_up(self.campaign, self.campaign.history.load(encounter_id))
            encounter = (other or self._open()).settled.encounter
        key = encounter.map.picture if encounter.map else None
        return write_scene(encounter, self.campaign.picture(key) if key else None, self.campaign.options())

    def encounters(self) -> list[Listing]:
        """Every encounter in the campaign, the last played first."""
        return self.campaign.history.listings()

    def resume(self, encounter_id: int) -> None:
        """Puts an encounter on the table."""
        with self.locked():
            prepared = self.preparing
            position = self.campaign.history.load(encounter_id)
            self.campaign.history.make_current(position)
            self._show(position, prepared.notices if prepared.encounter_id == encounter_id else ())
        self._tell()

    @property
    def preparing(self) -> "Table":
        """The encounter that the GM is preparing, which no player sees. Unless there is one, it is this table."""
        return self._aside or self

    def prepare(self, encounter_id: int) -> None:
        """Opens an encounter as `preparing`. It goes on the table only if nothing else is there."""
        with self.locked():
            self._prepare(self.campaign.history.load(encounter_id), ())
        self._tell()

    def prepare_scene(self, scene: Scene, guests: Container[int] = ()) -> int:
        """Starts a new encounter as `preparing`. The guests, by id, do not join the party."""
        with self.locked():
            position = self._saved(scene, guests)
            self._prepare(position, scene.notices)
        self._tell()
        return position.id

    def duplicate(self, encounter_id: int) -> int:
        """Copies an encounter as it stood before play began, without switching to it. Returns the copy's id."""
        with self.locked():
            prepared, lineup = self.campaign.history.as_prepared(encounter_id)
            copy = replace(prepared, name=f"{prepared.name[: limits.NAME_LENGTH - 7]} (copy)")
            return self.campaign.history.shelve(Snapshot(commands.opened(copy), lineup)).id

    def delete(self, encounter_id: int, *, without_backup: bool = False) -> None:
        """Deletes an encounter and its history. If it was the current one, none is open afterwards."""
        with self.locked():
            self.campaign.delete(encounter_id, without_backup=without_backup)
            if encounter_id == self.preparing.encounter_id:
                self._close_aside()
            if encounter_id == self.encounter_id:
                self._now, self.notices = None, ()
        self._tell()

    def restore(self, backup: bytes | Path) -> Path | None:
        """Puts a backup in the campaign's place. What was there is set aside, and its new file is returned."""
        with self.locked():
            replaced = self.campaign.restore(backup)
            self._show(self.campaign.history.current())
        self._tell()
        return replaced

    def _begin(self, scene: Scene) -> int:
        with self.locked():
            with self.campaign.transaction():
                position = self._saved(scene, ())
                self.campaign.history.make_current(position)
            self._show(position, scene.notices)
        self._tell()
        return position.id

    def _saved(self, scene: Scene, guests: Container[int]) -> Position:
        opening = Snapshot(commands.opened(scene.encounter), scene.lineup)
        return self.campaign.history.begin(opening, scene.pictures, guests)

    def _show(self, position: Position | None, notices: tuple[str, ...] = ()) -> None:
        self._now, self.notices = take_up(self.campaign, position) if position else None, notices
        self._close_aside()

    def _prepare(self, position: Position, notices: tuple[str, ...]) -> None:
        self._close_aside()
        if not self._now:
            self.campaign.history.make_current(position)
            self._show(position, notices)
        elif position.id != self.encounter_id:
            self._show(self.campaign.history.current(), self.notices)
            self._aside = Table(self.campaign, self._dice.getrandbits(64))
            self._aside._show(position, notices)

    def _close_aside(self) -> None:
        """A request that is still on its way to it is refused."""
        if self._aside:
            self.campaign.listeners.remove(self._aside._catch_up)
            self._aside._now, self._aside = None, None
