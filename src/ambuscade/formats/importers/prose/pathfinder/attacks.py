"""The Melee and Ranged lines: `bite +3 (1d6+1/19-20 plus grab), 2 claws +3 (1d4) or sword +5/+0 (1d8+2)`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ambuscade.formats.importers.prose.pathfinder.abilities import Special
from ambuscade.formats.importers.prose.pathfinder.consequences import consequence_in, damage_parts, joined_damage
from ambuscade.formats.importers.prose.pathfinder.text import ROLL, Body, plain, singular, titled
from ambuscade.formats.importers.prose.pathfinder.universal import rider_in
from ambuscade.formats.importers.prose.pathfinder.weapons import Weapon, weapon_called
from ambuscade.formats.importers.prose.text import Fields, given
from ambuscade.model.abilities import SIZES

_BONUSES = r"[+-] ?\d\d?(?: ?/ ?[+-]?\d\d?){0,9}"
_MANNER = r"(?: (?:melee|ranged|incorporeal|touch|attack|to hit))*"
_ATTACK = re.compile(
    rf"(?:(?<![^ :])(?P<bonuses>{_BONUSES})(?P<manner>{_MANNER})|(?<=swarm)|(?<=troop))"
    r"(?:,? ?\((?P<hit>(?:[^()]|\([^()]{0,80}\)){0,300})\)|(?= ?(?:[,;]|or |and |$)))"
)
_UNBRACKETED = re.compile(
    rf"(?<![^ :])({_BONUSES}{_MANNER})[,:]? ({ROLL}(?:[ /,]{{1,2}}(?:\d\d-20|x\d)){{0,2}}(?: \w+ing)?)"
)
_THREAT = re.compile(r"[/,;] ?(?:crit(?:ical)? )?(?:(\d\d)(?: ?- ?20)?(?: ?/? ?x ?(\d))?|x ?(\d))(?![\dd])| x(\d)\b")
_METALS = {"cold iron": "cold-iron", "adamantine": "adamantine", "silver": "silver", "mithral": "silver"}
_ALIGNED = {"holy": ("good", "evil"), "unholy": ("evil", "good"), "axiomatic": ("lawful", "chaotic")}
_ALIGNED["anarchic"] = ("chaotic", "lawful")
_ENERGIES = {"flaming": "fire", "frost": "cold", "shock": "electricity", "corrosive": "acid"}
_QUALITY = re.compile(
    rf"(?:\+\d|mwk\.?|masterwork|alchemical|keen|vorpal|dancing|disrupting|ghost touch|burst|wounding|returning|speed"
    rf"|{'|'.join((*_METALS, *_ALIGNED, *_ENERGIES))}) (?=\w)"
)
_ENHANCED = {3: ["silver", "cold-iron"], 4: ["adamantine"], 5: ["good", "evil", "lawful", "chaotic"]}
"""What an enhancement bonus of at least so much counts as, against damage reduction."""
_USUAL_REACH = dict(zip(SIZES, (0, 0, 0, 5, 5, 10, 15, 20, 30), strict=True))
_SWARM = {"kind": "trait", "trigger": "turn-end", "reach": "0 ft emanation"}
_PLUS_OUTSIDE = re.compile(r"\) (plus [a-z][a-z ]{0,40}?)(?=[,;.]| or |$)")
_MOST_ATTACKS = 30


@dataclass
class _Printed:
    name: str
    qualities: list[str]
    count: int
    bonuses: list[int]
    is_touch: bool
    is_ranged: bool
    hit: str

    @property
    def weapon(self) -> Weapon:
        """What no table knows is a part of the creature, unless it was made or is swung more than once."""
        is_made = self.qualities or len(self.bonuses) > 1 or self.is_ranged
        return weapon_called(self.name) or Weapon(tags=frozenset(() if is_made else ("natural", "light")))


@dataclass
class Attacks:
    """Call `read` for each line, and then take `actions`."""

    body: Body
    specials: Mapping[str, Special]
    unread: list[str] = field(default_factory=list)
    unruled: list[str] = field(default_factory=list)
    """What follows a `plus`, and has no figures."""
    riding: set[str] = field(default_factory=set)
    """The special abilities that have become riders."""
    _routines: list[list[tuple[int, Fields]]] = field(default_factory=list)

    def read(self, line: str, is_ranged: bool) -> None:
        text, end = _UNBRACKETED.sub(r"\1 (\2)", _PLUS_OUTSIDE.sub(r" \1)", plain(line))), 0
        routines: list[list[_Printed]] = []
        for found in list(_ATTACK.finditer(text))[:_MOST_ATTACKS]:
            joint = re.match(r"[ ,;.]*(?:(or)(?![a-z])|and\b)? ?", text[end : found.start()])
            assert joint
            if not routines or joint[1] or not joint[0].strip():
                routines.append([])
            routines[-1].append(_printed(text[end + joint.end() : found.start()], found, is_ranged))
            end = found.end()
        if rest := text[end:].strip(" ,;.-"):
            self.unread.append(rest)
        self._routines += [[(one.count, self._attack(one, routine)) for one in routine] for routine in routines]

    @property
    def actions(self) -> list[Fields]:
        """Each attack once, and the full attack if there is more to it than one of them."""
        distinct: list[Fields] = []
        for _, attack in (step for routine in self._routines for step in routine):
            distinct += [attack] * (attack not in distinct)
        names = _names(distinct)
        routines = [
            " + ".join(f"{count} " * (count > 1) + names[distinct.index(attack)] for count, attack in routine)
            for routine in self._routines
        ]
        has_more = any(
            len(routine) > 1 or count > 1 or "iteratives" in attack
            for routine in self._routines
            for count, attack in routine
        )
        makes = " | ".join(dict.fromkeys(routines))
        full = {
            "name": "Full attack",
            "kind": "full-round",
            "makes": makes if len(makes) <= 500 else makes[:500].rpartition(" |")[0],
        }
        return [attack | {"name": name} for attack, name in zip(distinct, names, strict=True)] + [full] * has_more

    def _attack(self, printed: _Printed, routine: list[_Printed]) -> Fields:
        own = self._own_text(printed.name)
        threat = _THREAT.search(printed.hit)
        figures = self._hit(printed, _THREAT.sub(" ", printed.hit), own)
        is_touch = printed.is_touch or bool(re.search(r"\btouch$", printed.name) or "touch attack" in own[:300])
        tags = [*self._tags(printed, routine), *printed.weapon.types[1:] * ("damage" in figures)]
        if not printed.bonuses:
            return {"name": titled(printed.name), **_SWARM, **figures}
        is_magical = "natural" in tags and bool(re.search("magic|epic", self.body.dr))
        return {
            "name": titled(printed.name),
            "kind": "action",
            "attack": printed.bonuses[0],
            **figures,
            **given(
                reach=self._range(printed, own) if printed.is_ranged else self._reach(printed),
                iteratives=printed.bonuses[1:],
                touch=is_touch,
                critical=threat and _critical(threat),
                magical=is_magical or any(quality.startswith("+") for quality in printed.qualities),
                tags=list(dict.fromkeys(tags + ["epic"] * (is_magical and "epic" in self.body.dr))),
            ),
        }

    def _own_text(self, name: str) -> str:
        return next((self.specials[key].text for key in (name, f"{name}s") if key in self.specials), "")

    def _hit(self, printed: _Printed, hit: str, own: str) -> Fields:
        saved = re.search(r"[,;] (?:(?:fort\w*|ref\w*|will) )?dc \d+[a-z ]*$", hit.strip())
        pieces = re.split(r" ?(?:\bplus\b|\band\b|[,;])(?![^()]{0,80}\)) ?", hit[: saved.start()] if saved else hit)
        parts: list[str] = []
        extras = []
        for piece in filter(None, (piece.strip() for piece in pieces)):
            parts += (read := damage_parts(piece))
            extras += [piece] * (not read)
        if parts and " " not in parts[0] and printed.weapon.types:
            parts[0] += f" {printed.weapon.types[0]}"
        for quality in printed.qualities:
            energy = _ENERGIES.get(quality)
            parts += [f"1d6 {energy}"] * bool(energy and energy not in hit)
        if printed.name in ("swarm", "troop"):
            extras += [name for name in ("distraction", "wounding") if name in self.specials and name not in extras]
        riders, unruled = self._riders(printed, extras, parts, own)
        self.unruled += unruled
        figures = consequence_in(saved[0]) if saved else {}
        summary = [
            " ".join(printed.qualities).replace("mwk", "masterwork").capitalize() + " weapon" * bool(printed.qualities)
        ]
        summary += [f"Plus {' and '.join(unruled)}"] * bool(unruled)
        if "save" in figures and parts:
            riders.insert(0, figures | {"damage": parts.pop(), "on_save": "half" if "half" in hit else "none"})
        return given(damage=joined_damage(parts), riders=riders[:10], summary=". ".join(filter(None, summary))[:500])

    def _riders(
        self, printed: _Printed, extras: list[str], parts: list[str], own: str
    ) -> tuple[list[Fields], list[str]]:
        """Also the extras that have no figures. Damage that turns out to need a save is taken out of `parts`."""
        riders, unruled = [], []
        for extra in extras:
            special = self._special(extra)
            if rider := rider_in(special, self.body):
                riders.append({"name": special.name[:80], **rider})
                self.riding.add(special.name)
                burns = [
                    one["damage"] for one in rider.get("effects", ()) if one["name"] == "burning" and "damage" in one
                ]
                parts += burns
            elif special.name != "rend":
                unruled.append(extra)
        for special in self.specials.values():
            # A wraith's Constitution drain is printed as damage, and only its paragraph tells of the save.
            is_about_it = special.text == own or special.name.endswith((" drain", " damage"))
            rider = consequence_in(special.text) if is_about_it else {}
            if "save" in rider and rider.get("damage") in parts:
                parts.remove(rider["damage"])
                riders.append({"name": special.name, **rider})
                self.riding.add(special.name)
        charge = self.specials.get("powerful charge")
        if charge and printed.name in charge.aside and (dice := re.search(ROLL, charge.aside)):
            damage = " ".join((dice[0].replace(" ", ""), *printed.weapon.types[:1]))
            riders.append({"name": charge.name, "when": ["charged"], "instead": True, "damage": damage})
            self.riding.add(charge.name)
        opposed = [(quality, _ALIGNED[quality][1]) for quality in printed.qualities if quality in _ALIGNED]
        return riders + [{"name": name, "only": [foe], "damage": "2d6"} for name, foe in opposed], unruled

    def _special(self, extra: str) -> Special:
        """`bleed 1d6` and `poison (dc 14)` bring their own figures."""
        named = re.fullmatch(rf"(?:({ROLL}|\d\d?) )?([a-z' -]+?) ?(?:[(\[]?([\d].*?|dc .*?)[)\]]?)?", extra)
        name, aside = (named[2], named[1] or named[3] or "") if named else (extra, "")
        known = self.specials.get(name) or self.specials.get(f"{name} use") or Special(name)
        return known._replace(aside=aside or known.aside, name=name)

    def _tags(self, printed: _Printed, routine: list[_Printed]) -> list[str]:
        body, own = self.body, printed.weapon.tags
        tags: list[str] = [tag for tag in ("natural", "composite") if tag in own]
        if not printed.is_ranged and printed.bonuses:
            tags += [*self._grip(printed, routine), *["reach-weapon"] * ("reach-weapon" in own)]
            tags += ["finesse"] * (
                not body.strength or (body.has_finesse and "light" in own and body.dex > body.strength)
            )
        drains = [
            one.text for one in self.specials.values() if one.name.endswith(" damage") and one.name[:3] in printed.hit
        ]
        tags += ["kills-at-zero"] * any("dies if" in text for text in drains)
        for quality in printed.qualities:
            plus = int(quality) if quality.startswith("+") else 0
            tags += [tag for least, counts_as in _ENHANCED.items() if plus >= least for tag in counts_as]
            tags += [_METALS[quality]] if quality in _METALS else _ALIGNED.get(quality, ())[:1]
            tags += ["ghost-touch"] * (quality == "ghost touch")
        return tags

    def _grip(self, printed: _Printed, routine: list[_Printed]) -> list[str]:
        """How much of its Strength goes into the damage."""
        own, might = printed.weapon.tags, self.body.might
        weapons = [one for one in routine if "natural" not in one.weapon.tags]
        if "natural" not in own:
            return ["off-hand"] if printed is not weapons[0] else ["two-handed"] * ("two-handed" in own)
        best = max(one.bonuses[0] for one in routine if one.bonuses)
        if weapons or printed.bonuses[0] <= best - (2 if "secondary" in own else 5):
            return ["secondary"]
        bonus = re.match(r"\d+d\d+\+(\d+)", printed.hit)
        return ["two-handed"] * bool(bonus and int(bonus[1]) >= might * 3 // 2 > might)

    def _reach(self, printed: _Printed) -> str:
        """A creature that must enter its foe's square is run as if it reached the next one."""
        general = re.match(r"\d{1,3}", self.body.reach)
        feet = int(general[0]) if general else min(_USUAL_REACH[self.body.size], 5)
        feet *= 2 if "reach-weapon" in printed.weapon.tags else 1
        for far, what in re.findall(r"(\d{1,3}) ft with ([a-z ]+)", self.body.reach):
            if any(singular(word.strip()) in printed.name for word in what.split(" and ")):
                feet = int(far)
        return f"reach {max(feet, 5)} ft"

    def _range(self, printed: _Printed, own: str) -> str:
        weapon, rocks = printed.weapon, self.specials.get("rock throwing")
        stated = re.search(r"(increment of) (\d{1,4}) ft", own) or re.search(
            r"(?:range of|within|up to)() (\d{1,4}) ft", own
        )
        if stated and not stated[1]:
            return f"range {stated[2]} ft"
        thrown = re.match(r"\d{1,4}", rocks.aside) if rocks and printed.name == "rock" else None
        increment = int(stated[2]) if stated else int(thrown[0]) if thrown else weapon.increment
        if not increment:
            return "range 30 ft"
        return f"range {increment}/{increment * (5 if 'thrown' in weapon.tags or stated else 10)} ft"


def _printed(before: str, found: re.Match[str], is_ranged: bool) -> _Printed:
    counted = re.fullmatch(r"(?:(\d\d?) ?x? )?(.*)", re.sub(r" ?[(\[][^()]*[)\]]", "", before).strip(" :"))
    assert counted
    count, name, qualities = max(int(counted[1] or 1), 1), counted[2], []
    while quality := _QUALITY.match(name):
        qualities.append(quality[0].strip(" ."))
        name = name[quality.end() :]
    bonuses = [int(one) for one in re.findall(r"[+-]?\d+", (found["bonuses"] or "").replace(" ", ""))]
    if bonuses == bonuses[:1] * count:
        bonuses = bonuses[:1]
    name = re.sub(r"[+|/]", " ", singular(name) if count > 1 else name)[-60:].strip()
    name = name or ("ranged attack" if is_ranged else "melee attack")
    return _Printed(name, qualities, count, bonuses, "touch" in (found["manner"] or ""), is_ranged, found["hit"] or "")


def _critical(threat: re.Match[str]) -> str:
    lowest, multiple = int(threat[1] or 20), threat[2] or threat[3] or threat[4] or "2"
    return f"{lowest}-20/x{multiple}" if 2 <= lowest < 20 else f"x{multiple}" * (multiple != "2")


def _names(attacks: list[Fields]) -> list[str]:
    """Of several with one name, the best in melee keeps it."""
    names = [""] * len(attacks)
    ranks = [("range" in one["reach"], -one.get("attack", 0), "off-hand" in one.get("tags", ())) for one in attacks]
    for index in sorted(range(len(attacks)), key=ranks.__getitem__):
        attack = attacks[index]
        marks = [tag for tag in ("secondary", "off-hand") if tag in attack.get("tags", ())]
        others = (*["thrown"] * ranks[index][0], *marks, "second", *map(str, range(3, len(attacks) + 3)))
        choices = (attack["name"], *(f"{attack['name']} ({mark})" for mark in others))
        names[index] = next(name for name in choices if name not in names)
    return names
