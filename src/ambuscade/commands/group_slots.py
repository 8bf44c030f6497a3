"""The names of groups in a command."""

from ambuscade.commands.slots import Options, Reading, Slot, text
from ambuscade.commands.words import joined
from ambuscade.model.errors import did_you_mean
from ambuscade.model.words import listed, slug


def _names(reading: Reading) -> list[str]:
    return list(dict.fromkeys(one.group for one in reading.encounter.creatures.values() if one.group))


def _read_groups(reading: Reading, start: int) -> Options:
    """A name may be typed as several words, so the longest that fits is taken."""
    known, found, at = _names(reading), [], start
    while at < len(reading.words) and (at == start or reading.words[at].keyword not in reading.keywords):
        spans = (
            (end, slug(joined(reading.words[at:end]).rstrip(","))) for end in range(reading.stretch(at, 8), at, -1)
        )
        end, name = next(((end, name) for end, name in spans if name in known), (at, ""))
        if not name:
            typed = reading.words[at].text[:80]
            advice = did_you_mean(typed, known) or (f"try {listed(known, 'or')}." if known else "there are none yet.")
            reading.fail(at + 1, f"There is no group called `{typed}`; {advice}")
            return
        found.append(name)
        at = end
    yield at, found


GROUPS = Slot("a group's name", _read_groups, _names)
NEW_GROUP = text("a name for the group", _names)
