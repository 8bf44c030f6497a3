"""The scenes that come with Ambuscade, which open by name."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ambuscade.content.bestiary import BuiltIn
from ambuscade.formats.scene import Scene, read_scene_file
from ambuscade.formats.scene.document import parse
from ambuscade.formats.scene.reading import Heading
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import BadInput, did_you_mean
from ambuscade.model.fields import validated
from ambuscade.model.options import RulesId
from ambuscade.model.party import Carried
from ambuscade.model.words import one_line, slug

DEMO = "manor"
DEMOS = (DEMO, "hideout")
FOLDER = Path(__file__).parent.parent / "content" / "examples"


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    rules: RulesId
    notes: str


@cache
def examples() -> tuple[Example, ...]:
    """The demos, then the rest by name."""
    headings = {name: validated(Heading, parse(path.read_text("utf-8"))) for name, path in _paths().items()}
    return tuple(Example(name, one.name, one.rules, one.notes.strip()) for name, one in headings.items())


def read_example(name: str) -> Scene:
    """An example takes nothing from the campaign, so it plays as its walk-through says."""
    path = _paths().get(slug(name))
    if not path:
        advice = did_you_mean(name, _paths()) or "`ambuscade examples` lists the examples."
        raise BadInput(f"There is no scene file or example called {one_line(name)[:200]}; {advice}")
    scene = read_scene_file(path, BuiltIn(), Carried())
    return replace(scene, encounter=replace(scene.encounter, briefing=replace(scene.encounter.briefing, example=True)))


def find_scene(scene: str | Path, bestiary: Bestiary, carried: Carried) -> Scene:
    """The file of that name, with or without its .yaml, or else the example."""
    for path in (Path(scene), Path(f"{scene}.yaml")):
        try:
            found = path.exists() and not path.is_dir()
        except OSError as error:
            raise BadInput(f"{one_line(str(scene))[:200]} cannot be read: {error.strerror}") from None
        if found and (path == Path(scene) or slug(str(scene)) not in _paths()):
            return read_scene_file(path, bestiary, carried)
    return read_example(str(scene))


def _paths() -> dict[str, Path]:
    names = dict.fromkeys((*DEMOS, *sorted(path.stem for path in FOLDER.glob("*.yaml"))))
    return {name: FOLDER / f"{name}.yaml" for name in names}
