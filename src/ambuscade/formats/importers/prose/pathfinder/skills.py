"""The Skills line: `Climb +6, Knowledge (arcana, planes) +9, Stealth +7 (+11 in water)`."""

import re

from ambuscade.formats.importers.prose.pathfinder.text import plain
from ambuscade.model.words import slug

_SKILLS = (
    *("acrobatics", "appraise", "bluff", "climb", "craft", "diplomacy", "disable device", "disguise", "escape artist"),
    *("fly", "handle animal", "heal", "intimidate", "knowledge", "linguistics", "perception", "perform", "profession"),
    *("ride", "sense motive", "sleight of hand", "spellcraft", "stealth", "survival", "swim", "use magic device"),
)
_SKILL = re.compile(
    r"([a-z][a-z. ]{0,30}?):? ?(?:\(([^()]{1,200})\):? ?)?([+-] ?\d{1,3}|\b\d\d?\b)(?: ?\([^()]{0,200}\))?"
)


def skills_in(line: str) -> tuple[dict[str, int], list[str]]:
    """The bonuses by id, and the names that are none of Pathfinder's skills."""
    found: dict[str, int] = {}
    unknown = []
    for printed, kinds, bonus in _SKILL.findall(
        re.sub(r"(?<=[a-z]): ([a-z ]+) (?=[+-])", r" (\1) ", plain(line).partition("racial modifier")[0])
    ):
        name = _written_out(printed)
        unknown += [printed] * (name not in _SKILLS)
        fields = re.split(", | and ", kinds) if name == "knowledge" and kinds else [""]
        for skill in (slug(f"{name} {field}")[:40] for field in fields):
            found[skill] = max(int(bonus.replace(" ", "")), found.get(skill, -100))
    return dict(list(found.items())[:59]), unknown


def _written_out(printed: str) -> str:
    """A narrow column has `S. Motive` and `Percep.`."""
    start = re.escape(printed.strip().removesuffix("s")).replace(r"\.", r"\w*")
    return next((skill for skill in _SKILLS if re.fullmatch(rf"{start}s?", skill)), printed.strip(" ."))
