"""A Multiattack, or any action that is made of others, in the notation of `Action.makes`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ambuscade.formats.importers.prose.spells import SPELL, spell_name
from ambuscade.formats.importers.prose.text import sentences

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MARK = re.compile(r"§(\d+)§")
_CAST = re.compile(rf"(?:Spellcasting to cast|\bcasts(?: the)?) ((?:{SPELL}(?:, or |, | or )?)+)")
_SWAP = re.compile(r"\breplace\b|in place of|instead of")
_OTHERWISE = re.compile(r",? or (?=(?:it )?(?:makes|uses|make) |(?:one|two|three|four|\d)\b(?! of))")
_STEPS = re.compile(r"(?:,? and|,|;) (?=(?:it |if it can, )?(?:can use|uses?|makes?|casts?|an?|\d)\b)")
_MOST_NAMES = 60


@dataclass
class Step:
    times: int
    names: list[str]

    def __str__(self) -> str:
        # The notation has room for one level, after the last name.
        names = sorted(dict.fromkeys(self.names), key=lambda name: name.endswith(")"))
        return f"{self.times} " * (self.times > 1) + "/".join(names)


def reference_in(text: str, actions: list[str]) -> str:
    """What an action such as "The dragon makes a tail attack" stands for. Only its first sentence can say."""
    first = re.split(r"\. |, (?:requiring|using the same|but)", text.rpartition("Response: ")[2])[0]
    verb = re.search(r"\b(?:makes|uses|casts)\b", first)
    return _routine(*_marked(first[verb.start() :], _spellings(actions)), {}) if verb else ""


def routine_in(text: str, reaches: Mapping[str, str | None]) -> str:
    """`reaches` has the creature's other actions by name: the reach of an attack, or else None."""
    spellings = _spellings(list(reaches))
    # "One with its stinger" is the Tail Stinger.
    short = {spelling.rpartition(" ")[2]: name for spelling, name in spellings.items()}
    return _routine(*_marked(re.sub(r" if it used [^.]*", "", text), short | spellings), reaches)


def _spellings(actions: list[str]) -> dict[str, str]:
    return {name.partition(" (")[0].lower().removesuffix("s").strip(): name for name in actions[_MOST_NAMES::-1]}


def _routine(marked: str, names: list[str], reaches: Mapping[str, str | None]) -> str:
    routines: list[list[Step]] = []
    for sentence in sentences(marked)[:6]:
        main, _, swap = sentence.partition(", each of which")
        if routines and _SWAP.search(main):
            routines += _swapped(routines, main, names)
            continue
        if re.match(r"if ", main) and routines and "can also" not in main:
            continue
        is_other = bool(re.match(r"or |alternatively|in \w+ form", main)) or not routines
        for index, option in enumerate(_options(main)):
            steps = _steps(option, names, reaches)
            if index or is_other:
                routines.append(steps)
            else:
                routines[-1] += steps
        routines += _swapped(routines, f"replace any attack with {swap}", names) if swap else []
    return " | ".join(dict.fromkeys(" + ".join(map(str, steps)) for steps in routines if steps))[:500]


def _marked(text: str, spellings: dict[str, str]) -> tuple[str, list[str]]:
    """The text in lower case, with digits for numbers and a mark for each action or spell that it names."""
    names: list[str] = []

    def mark(name: str) -> str:
        names.append(name)
        return f"§{len(names) - 1}§"

    def spells(cast: re.Match[str]) -> str:
        return "uses " + " or ".join(mark(spell_name(spell[0], level=True)) for spell in re.finditer(SPELL, cast[1]))

    text = _CAST.sub(spells, text.replace("§", "")).lower()
    # "The claw makes two attacks" names no attack.
    text = re.sub(r"(?:^|(?<=\. ))the [\w' -]{1,40}? (?=makes|can |uses|moves)", "", text)
    if spellings := {spelling: name for spelling, name in spellings.items() if spelling not in ("", "attack")}:
        pattern = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        text = re.sub(rf"(?<![\w§])({pattern})(?:e?s)?(?![\w§])", lambda found: mark(spellings[found[1]]), text)
    return re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS.index(word[1]) + 1), text), names


def _options(sentence: str) -> list[str]:
    """Without the total that stands before a list, as in "three attacks: one with..."."""
    listed = re.sub(r"(?:either )?\d (?:melee )?attacks ?[:-] ?", "", sentence)
    return _OTHERWISE.split(re.sub(r"^if [^,]*, ", "", listed))


def _steps(option: str, names: list[str], reaches: Mapping[str, str | None]) -> list[Step]:
    steps = []
    for words in _STEPS.split(option.partition(", only 1 of")[0].replace(", if it can,", "")):
        chosen = [names[int(index)] for index in _MARK.findall(words)]
        count = re.search(r"\b(\d\d?) (?!ft)", _MARK.sub("x", words))
        if not chosen and count and "attack" in words:
            way = "reach" if "melee" in words else "range" if "ranged" in words else ""
            chosen = [name for name, reach in reaches.items() if reach is not None and way in (reach or "reach")]
        if chosen:
            steps.append(Step(2 if "twice" in words else int(count[1]) if count else 1, chosen))
    return steps


def _swapped(routines: list[list[Step]], sentence: str, names: list[str]) -> list[list[Step]]:
    """Adds the choice to the routines, and gives any new ones that it calls for."""
    before, after = _SWAP.split(sentence, 1)
    old, _, new = after.partition(" with ") if "replace" in sentence else (after, "", before)
    replaced, choices = ([names[int(index)] for index in _MARK.findall(part)] for part in (old, new))
    count = re.search(r"\b(\d) ", _MARK.sub("x", old))
    added = []
    for steps in routines if choices else ():
        attacks = [step for step in steps if set(step.names) & set(replaced)] if replaced else steps
        every = re.search(r"\b(?:any|each)\b", old)
        for step in attacks if every or replaced else sorted(attacks, key=lambda one: -one.times)[:1]:
            times, at = int(count[1]) if count else 1, steps.index(step)
            rest = [Step(step.times - times, step.names)] * (step.times > times)
            if every:
                step.names = [*step.names, *choices]
            elif times > 1:
                added.append([*steps[:at], *rest, Step(1, choices), *steps[at + 1 :]])
            else:
                steps[at : at + 1] = [*rest, Step(1, [*step.names, *choices])]
    return added
