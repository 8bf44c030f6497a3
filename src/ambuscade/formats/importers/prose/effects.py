"""What a hit or a failed save leaves on its target: conditions, how long they last and what ends them."""

import re
from dataclasses import dataclass, field

from ambuscade.formats.importers.prose.damage import DAMAGE, damage_in, part_of
from ambuscade.formats.importers.prose.modifiers import circumstances_in, feature_in
from ambuscade.formats.importers.prose.text import AMOUNT, CONDITIONS, Fields, amount_of, given, sentences, types_in
from ambuscade.model.setting import ROUNDS_IN

_CONDITION = "|".join(CONDITIONS)
_GAINED = re.compile(
    r"(?:\bhas the|give it the|\bbe(?:come)?|becomes|\bis(?: also| instead)?|falls?|knocked) (?:magically |knocked )?"
    rf"((?:(?:{_CONDITION})(?:, and |, | and )?)+)|\) and (restrained)|breathe, is (restrained)"
)
_LABELS = {
    "swallowed": r"\b(?:is|be)(?: also)? swallowed|\bswallows (?:the|a) ",
    "engulfed": r"\bis engulfed|\bengulfs a ",
    "possessed": r"\b(?:is|be) possessed",
    "cursed": r"\b(?:is|be) (?:magically )?cursed",
    "diseased": r"\b(?:is|become) diseased|contract a disease",
    "burning": r"starts burning|\bit ignites",
    "infernal wound": r"(?:receives|due to) an infernal wound",
    "attached": r"attaches to (?:it|the target)\b(?!'s)",
    "exhaustion": r"gains (?:1|one) (?:exhaustion level|level of exhaustion)",
}
_IF = re.compile(r"(?:, and |^)if ([^,]{1,200}), ")
_ANY_TARGET = re.compile(r"(?:the )?target is (?:an? )?(?:\w+ or smaller|creature|humanoid|non-)|it is \w+ or smaller")
_FAILS_BY = re.compile(r"fails? (?:the saving throw )?by (\d\d?) or more")
_DEPENDENT = re.compile(r"while |until th|an? (?:\w+ed) (?:creature|target)|the (?:\w+ed) (?:creature|target)|in addit")
_ASIDE = re.compile(
    r"when(?:ever)? |each time|otherwise|every 24|a (?:humanoid|creature reduced|target that)|after 1 m"
)
_UNTIL = re.compile(r"(?:until|before) the (start|end) of (its|this|the [\w' -]{1,30}?'s) (?:next )?turn")
_FOR = re.compile(r"(?<!no effect )(?<!next )(?:for|lasts|after) (\d\d?|\dd\d\d?) (round|minute|hour|day)")
_REPEATS = re.compile(
    r"repeats? the sav\w+(?: throw)? (?:at the (end|start)|on each)|(end) of [\w ]{1,20} turns?, the \w+ repeats"
)
_WORSE = re.compile(
    rf"(?:second failure:?|on a failure,) [\w ]{{1,25}} ({_CONDITION})|becoming (petrified) on a failure"
)
_ESCAPE = re.compile(r"escape dc (\d\d?)|dc (\d\d?) strength(?: \(athletics\))? check")
_TICK = re.compile(r"at the (start|end) of each of [\w' -]{1,30} turns")
_ITS_OWN = re.compile(r", (?:and )?the (?!target|creature|next|\w+ed )[\w' -]{1,30} (?:can|has)\b[^.]*")
_BURNING = "1d4 fire"


@dataclass
class Consequence:
    """`riders` hold what comes only in some circumstance, or to some kinds of creature."""

    damage: str = ""
    effects: list[Fields] = field(default_factory=list)
    riders: list[Fields] = field(default_factory=list)
    push: int = 0
    lowers_max_hp: bool = False


def limits_in(text: str) -> Fields:
    """Whom the words `a Large or smaller creature other than an elf` leave out."""
    size = re.search(r"(tiny|small|medium|large|huge) or smaller", text)
    spared = re.search(r"(?:other than|isn't|aren't|non-)([\w ]{1,40})", text)
    spares = types_in(re.split(r" in | within ", spared[1])[0]) if spared else []
    only = re.search(r"\b(?:is a|one|each|every|any) ((?:(?:humanoid|beast|giant|undead)(?: or | and )?)+)", text)
    return given(up_to_size=size and size[1], spares=spares, only=only and types_in(only[1]))


def consequence_in(text: str, label: str) -> Consequence:
    """`text` is in lower case. `label` names an effect that has no name of its own."""
    found = Consequence()
    worse = _WORSE.search(text) if "repeat" in text else None
    certain: list[str] = []
    skipping = False
    for sentence in sentences(text[: worse.start()] if worse else text):
        proviso = _IF.search(sentence)
        if proviso and proviso.start():
            certain.append(sentence[: proviso.start()] + ".")
        rest = sentence[proviso.end() :] if proviso else sentence
        if not proviso:
            skipping = skipping and bool(_DEPENDENT.match(sentence))
            certain += [] if skipping or _ASIDE.match(sentence) else [sentence]
        elif by := _FAILS_BY.search(proviso[1]):
            found.effects += [{"name": name, "fails_by": int(by[1])} for name in _worse_conditions(rest)]
            skipping = True
        elif "target is" in proviso[1] and "charged" in circumstances_in(proviso[1]):
            charge = given(damage=damage_in(rest).notation, effects=_names(rest))
            found.riders.append({"when": ["charged"], **charge, **given(up_to_size=_size(proviso[1]))})
        elif not (skipping := not _is_sure(proviso[1])):
            certain.append(f"[{proviso[1]}] {rest}" if _names(rest) else rest)
    _add_effects(found, " ".join(certain), text, label)
    if worse and found.effects:
        found.effects[0].pop("until", None)
        found.effects[0] |= {"worsens_to": worse[1] or worse[2], "repeat_save": "end"}
    return found


def _is_sure(proviso: str) -> bool:
    """Whether it asks only for a size or a type, which the rules can check."""
    more = re.search(r"advantage|grappled|hit points|flammable object that isn't|target can't", proviso)
    is_creature = proviso.startswith("the target is a creature or")
    return proviso == "the attack hits" or is_creature or (bool(_ANY_TARGET.match(proviso)) and not more)


def _size(text: str) -> str | None:
    return limits_in(text).get("up_to_size")


def _worse_conditions(text: str) -> list[str]:
    return [name for name in CONDITIONS if name in text and name not in ("poisoned", "frightened")]


def _names(text: str) -> list[str]:
    """Labels first: `swallowed` is what makes its bearer blinded and restrained."""
    labels = [label for label, pattern in _LABELS.items() if re.search(pattern, text)]
    text = re.sub(rf"\b(?:if|unless|until|or) the [\w' -]{{1,30}} is (?:{_CONDITION})", "", text)
    gained = re.findall(_CONDITION, " ".join("".join(groups) for groups in _GAINED.findall(text)))
    return list(dict.fromkeys([*labels, *gained]))


def _add_effects(found: Consequence, certain: str, whole: str, label: str) -> None:
    plain = re.sub(r"\[[^\]]*\] ", "", certain)
    damage = damage_in(next((one for one in sentences(plain) if not _TICK.search(one) or _is_dealt_first(one)), ""))
    found.damage = damage.notation
    found.lowers_max_hp = bool(re.search(r"hit point maximum (?:is )?(?:reduced|decreases) by an amount", plain))
    if pushed := re.search(r"(?:pushed|pushes the target|flung) (?:up (?:to )?)?(\d{1,3}) ft", plain):
        found.push = int(pushed[1])
    names, feature, tick = _names(plain), feature_in(_ITS_OWN.sub("", plain)), _tick(plain)
    limits = limits_in(" ".join(re.findall(r"\[[^\]]*\]|target is grappled[^.]* if it is a[^.]*", certain)))
    limits.pop("only", None)
    lasting = [name for name in names if name not in ("prone", "exhaustion")]
    timing = _timing(plain, whole)
    for worse in found.effects:
        worse |= {key: timing[key] for key in ("rounds", "until", "ends_on") if key in timing}
        timing.pop("ends_on", None)
    if not lasting and (feature or tick):
        lasting = [label]
    # Conditions that hang on another, or end by one save, are one effect, so that they end together.
    together = bool(timing.keys() & {"repeat_save", "escape_dc"}) or any(map(_DEPENDENT.match, sentences(plain)))
    groups = [lasting] if lasting and (together or lasting[0] in _LABELS) else [[name] for name in lasting]
    effects = []
    for index, group in enumerate(groups):
        extras = feature if index == 0 else {}
        includes = [name for name in group if name in CONDITIONS]
        gives = given(includes=includes) | extras if extras or len(group) > 1 else None
        effects.append({"name": group[0], **given(gives=gives), **timing, **limits, **(tick if index == 0 else {})})
        if group[0] == "burning":
            effects[-1].setdefault("damage", _BURNING)
    found.effects[:0] = [*effects, *({"name": name, **limits} for name in names if name not in lasting)]


def _is_dealt_first(sentence: str) -> bool:
    return bool(DAMAGE.match(sentence.strip().rpartition("or take ")[2]))


def _tick(text: str) -> Fields:
    for sentence in sentences(text):
        if when := _TICK.search(sentence):
            taken = re.search(r"\btakes (?=\d)", sentence)
            damage = taken and DAMAGE.finditer(sentence, taken.end())
            lost = re.search(rf"\bloses? {AMOUNT} hit points", sentence)
            if notation := " + ".join(map(part_of, damage or ())) or (lost and amount_of(lost)):
                return given(damage=notation, ticks_at=when[1] == "end" and "end")
    return {}


def _timing(text: str, whole: str) -> Fields:
    text = re.sub(r"[^.]*(?:immune to|can't take this action)[^.]*", "", text)
    until, repeats, escape = _UNTIL.search(text), _REPEATS.search(whole), _ESCAPE.search(text)
    lasts = _FOR.search(text) or re.search(r"after (1) (minute), it succeeds", whole)
    until = None if until and lasts and lasts.re is _FOR and lasts.start() < until.start() else until
    edge = until and f"{'target' if re.match('its|the (?:target|creature)', until[2]) else 'source'}-{until[1]}"
    rounds = lasts and (int(lasts[1]) * ROUNDS_IN[lasts[2]] if lasts[1].isdigit() else lasts[2] == "round" and lasts[1])
    endings = {
        "damage": r"(?:ends|wakes|until)[\w ]{0,40} takes (?:any )?damage",
        "shake": r"action to (?:wake|shake)",
    }
    return given(
        until=edge,
        rounds=not until and rounds and str(rounds),
        repeat_save=repeats and (repeats[1] or repeats[2] or "end"),
        save_on_damage=bool(
            re.search(r"whenever [\w ]{1,20} takes damage[^.]*repeat|repeats the save whenever", whole)
        ),
        escape_dc=escape and int(escape[1] or escape[2]),
        ends_on=[ending for ending, pattern in endings.items() if re.search(pattern, text)],
    )
