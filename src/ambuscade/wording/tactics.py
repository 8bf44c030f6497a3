"""Why a monster would play its turn as it proposes to."""

from ambuscade.model import motives as why
from ambuscade.wording.dungeon import group_name
from ambuscade.wording.phrasebook import CAUSES, ruling, words

_NUMBERS = ("nobody", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_EDGES = {
    "": "It has the best chance against {}",
    "wounded": "{} is the most hurt",
    "dangerous": "{} hits the hardest",
    "beset": "{} is already beset",
    "nearest": "{} is the nearest",
    "unseen": "{} does not see it coming",
}
CAUSES.update(
    {
        why.Motive.GUARDS: "It keeps to its post",
        why.Motive.FLEES: "It is beaten, and runs",
        why.Motive.BREAKS_FREE: "It is held fast, with nobody in reach",
        why.Motive.STANDS_UP: "It is prone",
        why.Motive.ANOTHER_ACTION: "It has more to do in this turn",
        why.Motive.OPPORTUNITY: "An opponent is leaving its reach",
        why.Motive.NOTHING_TO_DO: "It has nothing better to do",
    }
)


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _catches(r: why.Catches) -> str:
    return f"{r.action} catches {_number(r.foes)}{f', and {_number(r.allies)} of its own side' * bool(r.allies)}"


def _seeks(r: why.Seeks) -> str:
    return f"It last saw or heard someone at {r.square}" if r.square else "It does not know where anyone is"


ruling(why.Catches, _catches)
ruling(why.BestAttack, lambda r: _EDGES[r.edge].format(r.target.name))
ruling(why.Hinders, lambda r: f"It could leave {r.target.name} {r.effect}")
ruling(why.Heals, lambda r: f"{r.ally.name} is {'down' if r.ally.is_fallen else 'badly hurt'}")
ruling(why.Strengthens, lambda r: f"{r.action} will pay for itself")
ruling(why.ClosesIn, lambda r: f"Nobody is in reach, and {r.target.name} is the nearest")
ruling(why.Seeks, _seeks)
ruling(why.RunsForHelp, lambda r: f"It is beaten, and runs to fetch {group_name(r.group)}")
ruling(why.Decides, lambda e: f"{e.creature.name}'s tactic. {words(e.why)}.")
ruling(why.RunsInto, lambda e: f"{e.creature.name} runs into {e.other.name}, who was hidden from it.")
ruling(why.Thwarted, lambda e: f"{e.creature.name} cannot go through with that, and gives up. Play the rest by hand.")
