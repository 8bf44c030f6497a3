"""A spell's short line: its figures from its clauses, so that the two cannot differ, and then its note."""

from ambuscade.content.spells.clauses import Clauses, area_in
from ambuscade.content.spells.notes import whole_note
from ambuscade.model.spell import SpellArea
from ambuscade.model.words import listed

_MOMENTS = {"enter": "on entering", "start": "as a turn starts there", "end": "as a turn ends there"}
_AGAIN = {"action": "An action repeats it.", "bonus": "A bonus action repeats it.", "free": "It repeats each round."}
_LEFT = {"half": " for half", "full": " for all but the damage"}


def spell_line(clauses: Clauses, note: str, is_cantrip: bool) -> str:
    lead = "; ".join(filter(None, (_whom(clauses), _roll(clauses), _amount(clauses), _moments(clauses))))
    ends = clauses.get("ends", "").split()
    sentences = (
        lead and f"{lead[0].upper()}{lead[1:]}.",
        whole_note(note),
        "It saves again each turn." if "save" in ends else "",
        _AGAIN.get(clauses.get("again", ""), ""),
        f"Heard at {clauses['noise']} ft." if "noise" in clauses else "",
        _growth(clauses, is_cantrip),
    )
    return " ".join(filter(None, sentences))


def _whom(clauses: Clauses) -> str:
    area, targets, rays = area_in(clauses), clauses.get("targets"), clauses.get("rays", "1")
    width = clauses.get("line", "").partition("x")[2]
    words = (
        _area(area, width) if area else "",
        f"reaches {clauses['reach']} ft" if "reach" in clauses else "",
        "any number of targets" if targets == "any" else f"up to {targets} targets" if targets else "",
        f"{rays} strikes" if rays != "1" else "",
        f"{clauses['affects']} only" if "affects" in clauses else "",
        f"{listed(clauses['only'].split(), 'or')} only" if "only" in clauses else "",
        f"no {listed(clauses['not'].split(), 'or')}" if "not" in clauses else "",
        f"one with {clauses['under']} hit points at most" if "under" in clauses else "",
    )
    return ", ".join(filter(None, words))


def _area(area: SpellArea, width: str) -> str:
    if area.shape in ("sphere", "cylinder"):
        return f"{area.size} ft radius {area.shape}"
    return f"{area} {width} ft wide" if width else str(area)


def _roll(clauses: Clauses) -> str:
    ability, _, left = clauses.get("save", "" if "damage" in clauses else clauses.get("later save", "")).partition(" ")
    dc = f"DC {clauses['dc']} " if "dc" in clauses else ""
    words = (
        *(f"{kind} spell attack" for kind in ("melee", "ranged") if kind in clauses),
        "half on a miss" if "half-on-miss" in clauses else "",
        f"{dc}{ability.title()} save{_LEFT.get(left, '')}" if ability else "",
    )
    return ", ".join(filter(None, words))


def _amount(clauses: Clauses) -> str:
    heal = clauses.get("heal")
    words = (
        clauses.get("damage") or clauses.get("later damage"),
        f"then a {clauses['later save'].title()} save" if clauses.keys() >= {"damage", "later save"} else "",
        "revives" if clauses.get("cures") == "dead" else "",
        "restores every hit point" if heal == "all" else heal and f"heals {heal}",
        f"{clauses['temp']} temporary hit points" if "temp" in clauses else "",
        f"covers {clauses['pool']} hit points of creatures, weakest first" if "pool" in clauses else "",
        f"teleports {clauses['teleport']} ft" if "teleport" in clauses else "",
    )
    return ", ".join(filter(None, words)).replace("+mod", "+modifier")


def _moments(clauses: Clauses) -> str:
    moments = [_MOMENTS[moment] for moment in clauses.get("strikes", "").split()]
    return listed(moments if "waits" in clauses or not moments else ["at once", *moments])


def _growth(clauses: Clauses, is_cantrip: bool) -> str:
    if is_cantrip and "damage" in clauses:
        return f"One more {'strike' if 'rays' in clauses else 'die'} at levels 5, 11 and 17."
    if "up" not in clauses:
        return ""
    step, _, every = clauses["up"].partition(" per ")
    more = {"target": "1 target", "ray": "1 strike"}.get(step, step)
    return f"Higher slots: +{more} {f'for every {every} levels' if every else 'a level'}."
