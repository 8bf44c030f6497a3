"""A Pathfinder spell's short line: its figures from its clauses, so that the two cannot differ, and then its note."""

import re
from collections.abc import Iterator, Sequence

from ambuscade.content.spells.clauses import SHAPES, Clauses
from ambuscade.content.spells.growth import in_words
from ambuscade.content.spells.notes import whole_note
from ambuscade.model.words import listed

_SAVES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
_ROUND_AREAS = {"sphere": "radius", "cylinder": "radius cylinder", "emanation": "radius around the caster"}
_FIGURES = {
    "attack": "attacks",
    "save": "saves",
    "check": "checks",
    **{word: word.upper() for word in ("ac", "cmb", "cmd")},
    **{f"{word}-check": f"{word.title()} checks" for word in ("str", "wis")},
    "deception": "Bluff",
    **{f"{short}-save": name for short, name in _SAVES.items()},
    **{word: word.title() for word in ("str", "dex", "con", "int", "wis", "cha", "stealth", "perception")},
}
_SPECIALS = {
    "extra-attack": "one more attack in a full attack",
    "force-armor": "stops incorporeal touches too",
    "stops-missiles": "stops magic missile",
    "sees-invisible": "sees the invisible",
    "cannot-be-invisible": "cannot be invisible",
    "free-movement": "moves freely",
    "no-spells": "cannot cast",
    "magic-weapons": "counts as magic",
    "low-light-vision": "low-light vision",
    "keen": "a doubled threat range",
    "unsurprised": "never surprised",
}
_MOMENTS = {"enter": "on entering", "start": "each round inside", "end": "each round inside"}


def spell_line(cases: Sequence[Clauses], note: str) -> str:
    """The spell's own clauses come first."""
    sentences = (*map(_sentence, map(_figures, cases)), whole_note(note))
    return in_words(" ".join(filter(None, sentences)))


def bonuses_in_words(phrases: str) -> str:
    return _sentence(", ".join(map(_bonus, filter(None, phrases.split(", ")))))


def _sentence(text: str) -> str:
    return text and f"{text[0].upper()}{text[1:]}."


def _figures(clauses: Clauses) -> str:
    whom, rolls, amounts = (", ".join(part(clauses)) for part in (_whom, _rolls, _amounts))
    return ": ".join(filter(None, (whom, "; ".join(filter(None, (rolls, amounts))))))


def _whom(clauses: Clauses) -> Iterator[str]:
    for shape in (one for one in SHAPES if one in clauses):
        yield f"{clauses[shape].partition('x')[0]} ft {_ROUND_AREAS.get(shape, shape)}"
    if targets := clauses.get("targets"):
        yield "any number" if targets == "any" else f"targets {targets}"
    if clauses.get("affects") in ("allies", "foes"):
        yield clauses["affects"]
    if "only" in clauses:
        yield listed(clauses["only"].split(), "or").replace("-", " ")
    if spared := clauses.get("not"):
        yield "the living" if spared == "undead construct" else f"not {listed(spared.split(), 'or')}"
    if "hd" in clauses:
        yield f"up to {clauses['hd']} HD"
    if "under" in clauses:
        yield f"up to {clauses['under']} hp"
    if "pool" in clauses:
        yield f"{clauses['pool']} HD in all, weakest first"


def _rolls(clauses: Clauses) -> Iterator[str]:
    if "rays" in clauses:
        yield f"{'missiles' if 'missile' in clauses.get('tags', '') else 'rays'} {clauses['rays']}"
    yield from (f"{kind} touch" for kind in ("melee", "ranged") if kind in clauses)
    if attack := clauses.get("attack"):
        yield f"attacks at {'base attack' if attack == 'bab' else attack} + casting modifier"
    if "grapples" in clauses:
        yield f"grapples at CMB {clauses['grapples']}"
    save, _, left = clauses.get("save", "").partition(" ")
    if save:
        yield f"{_SAVES[save]} {left or ('partial' if {'saved', 'always'} & clauses.keys() else 'negates')}"
    if moments := [_MOMENTS[moment] for moment in clauses.get("strikes", "").split()]:
        yield listed(moments if "waits" in clauses else ["at once", *moments])


def _amounts(clauses: Clauses) -> Iterator[str]:
    if "damage" in clauses:
        yield clauses["damage"] + " damage" * (not re.search(r"(?<=[ ])[a-z]+$", clauses["damage"]))
    if "more" in clauses:
        yield f"on a failed save {clauses['more']} more"
    if heal := clauses.get("heal"):
        yield "restores every hit point" if heal == "all" else f"heals {heal}"
    if "temp" in clauses:
        yield f"{clauses['temp']} temporary hp"
    if "images" in clauses:
        yield f"{clauses['images'].partition(' ')[0]} images"
    if "dispels" in clauses:
        yield f"a caster level check against 11 + a spell's caster level ends {clauses['dispels']}, strongest first"
    if "retorts" in clauses:
        yield f"{clauses['retorts']} to whoever hits it in melee without reach"
    if "halved" in clauses.get("tags", ""):
        yield "halved"
    if "then" in clauses:
        yield f"and unless a {_SAVES[clauses['then']]} save is passed"
    if "kills" in clauses:
        yield "dies"
    if "gives" in clauses:
        yield listed(clauses["gives"].split()) + (f" for {clauses['lasts']}" if "lasts" in clauses else "")
    yield from map(_bonus, filter(None, clauses.get("with", "").split(", ")))
    for score, dice in map(str.split, filter(None, clauses.get("weakens", "").split(", "))):
        yield f"{score.title()} falls by {dice}"
    if "also" in clauses:
        yield _timed(clauses["also"])
    if "saved" in clauses:
        yield f"or after a save {_timed(clauses['saved'])}"
    if "always" in clauses:
        yield f"and whatever the save {listed(map(_bonus, clauses['always'].split(', ')))}"
    if "save" in clauses.get("ends", "").split():
        yield "with a new save each round"


def _timed(conditions: str) -> str:
    return re.sub(r"for (\S+?)(?=,|$)", lambda time: f"{time[0]} round{'s' * (time[1] != '1')}", conditions)


def _bonus(phrase: str) -> str:
    """`attack/save +2 morale` is `+2 morale on attacks and saves`."""
    phrase, _, against = phrase.partition(" against ")
    phrase, _, when = phrase.partition(" if ")
    match phrase.split():
        case [special]:
            words = _SPECIALS.get(special, special.replace("-", " "))
        case ["miss", chance]:
            words = f"{chance}% miss chance"
        case [("dr" | "sr") as defence, *amount]:
            words = f"{defence.upper()} {' '.join(amount)}"
        case ["immune", *what]:
            words = f"immune to {' '.join(what).replace('-', ' ')}"
        case [figure, amount, bonus_type, "doubling"]:
            words = f"{amount} {bonus_type} on {figure} (at most double)"
        case [figure, amount, *kind] if amount[0] in "+-":
            figures = listed(_FIGURES.get(one, one) for one in figure.split("/"))
            words = " ".join((amount, *kind, "on", figures))
        case _:
            words = phrase
    against = f" against {listed(against.split(), 'or')}" if against else ""
    return words + against + (f" ({when})" if when not in ("", "weapon") else "")
