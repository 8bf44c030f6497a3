"""An action that calls for a roll: an attack, a saving throw, or an attack that brings one."""

import re

from ambuscade.formats.importers.prose.aim import aim_in, attack_reach
from ambuscade.formats.importers.prose.damage import Variant, damage_in
from ambuscade.formats.importers.prose.effects import Consequence, consequence_in, limits_in
from ambuscade.formats.importers.prose.modifiers import circumstances_in
from ambuscade.formats.importers.prose.text import ABILITY, CONDITIONS, Fields, given
from ambuscade.model.damage import DAMAGE_TYPES

_ATTACK = re.compile(r"attack(?: roll)?:? ?([+-] ?\d{1,2})\b|([+-]\d{1,2}) to hit(?! with spell)")
_SAVE = re.compile(
    rf"\bdc ?(\d\d?) {ABILITY}\b(?! ?\(| check| and)(?: or \w+(?= sav))?(?: sav\w+(?: throw)?)?(?! at the end of that)"
    rf"|\b{ABILITY} sav(?:ing throw|e):? ?\(?dc ?(\d\d?)\b(?! plus)"
)
_HEADER = re.compile(r".{0,260}?\bhit: ?|(?:(?!damage)[^.]){0,200}\. ")
_ITS_OWN_WOES = re.compile(r"if the [\w' -]{1,30} (?:takes \d+ damage or more|dies,)")
# Notes typed by hand say "1d6+2 piercing", or just "Hit: 5 (1d6+2)".
_CURT = re.compile(
    rf"(?:\d\)?) (?:{'|'.join(DAMAGE_TYPES)})(?![a-z]| (?:or \w+ )?damage)|hit[:,] [\d d()+-]{{0,20}}[\d)](?=\.|$)"
)
_FAILURE = re.compile(r"(?:first )?failure:|first failure |on a fail(?:ure|ed save),")
_SUCCESS = re.compile(r"(?<!or )success:|on a successful save, (?!or)|if the saving throw is successful")
_HALF = re.compile(
    r"half as much|half (?:the )?(?:\w+ )?damage|\bhalf on (?:an? )?(?:success|save|pass)|\bfor half\b|\bhalves\b"
)


def rolls_in(text: str, label: str) -> tuple[Fields, list[Variant]]:
    """An `Action`'s fields, and the damage that depends on something that the rules cannot judge."""
    text = _CURT.sub(r"\g<0> damage", _ITS_OWN_WOES.split(text)[0])
    if attack := _ATTACK.search(text):
        return _attack(text, attack, label)
    return (_save(text, save, label) if (save := _SAVE.search(text)) else {}), []


def _attack(text: str, attack: re.Match[str], label: str) -> tuple[Fields, list[Variant]]:
    rest = text[attack.end() :]
    header = match[0] if (match := _HEADER.match(rest)) else ""
    body = rest[len(header) :]
    save = None if "finishes a long rest, it is subjected" in body else _SAVE.search(body)
    # The clause that brings the save may limit it: "If the target is a humanoid, it must succeed on...".
    split = _clause_start(body, save.start()) if save else len(body)
    hit = consequence_in(body[:split].partition("whenever the")[0], label)
    fields = {"attack": int((attack[1] or attack[2]).replace(" ", ""))}
    more = given(reach=attack_reach(rest), spell_attack="spell attack" in text[: attack.end()])
    if edge := re.search(r"\(with advantage ([^)]*)\)", header):
        when = circumstances_in(edge[1])
        more |= given(gives=when and {"modifiers": [{"on": "attack", "advantage": True, "when": when}]})
    variants = damage_in(body[:split]).variants
    for variant in variants:
        if when := circumstances_in(variant.proviso):
            hit.riders.append(given(when=when, damage=variant.damage, instead=variant.instead))
    if save:
        _add_rider(hit, more, body[split : save.start()], save, _failure(body, save, label))
    return fields | more | _outcome(hit, text), [one for one in variants if not circumstances_in(one.proviso)]


def _clause_start(text: str, save: int) -> int:
    before = re.sub(r"(?<=following)( effect| saving throw)\. $", "", text[:save])
    return max((mark.start() for mark in re.finditer(r"(?<=\.) |,? and (?:the target|it|must)\b", before)), default=0)


def _add_rider(hit: Consequence, more: Fields, clause: str, save: re.Match[str], failed: Consequence) -> None:
    if not (failed.damage or failed.effects or failed.lowers_max_hp or failed.push or not hit.effects):
        return
    limits = limits_in(clause)
    spared = given(spares=limits.pop("spares", None))
    effects = [effect | spared for effect in failed.effects]
    if failed.damage or failed.lowers_max_hp or hit.effects or "only" in limits:
        harm = given(damage=failed.damage, effects=effects, lowers_max_hp=failed.lowers_max_hp)
        hit.riders.append(_dc(save) | limits | harm | (_on_save(save) if failed.damage else {}))
    else:
        hit.effects, hit.push = [effect | limits for effect in effects], failed.push
        more |= _dc(save)


def _save(text: str, save: re.Match[str], label: str) -> Fields:
    failure = _FAILURE.search(text, save.end())
    aimed = text[: failure.start() if failure and save[3] else save.start()]
    failed = _failure(text, save, label)
    if size := limits_in(aimed).get("up_to_size"):
        failed.effects = [{"up_to_size": size} | effect for effect in failed.effects]
    return _dc(save) | aim_in(aimed) | _outcome(failed, text) | (_on_save(save) if failed.damage else {})


def _dc(save: re.Match[str]) -> Fields:
    return {"dc": int(save[1] or save[4]), "save": save[2] or save[3]}


def _on_save(save: re.Match[str]) -> Fields:
    return {"on_save": "half" if _HALF.search(save.string, save.end()) else "none"}


def _failure(text: str, save: re.Match[str], label: str) -> Consequence:
    """What follows from failing: in the rest of the sentence, or under its own heading."""
    rest = text[save.end() :]
    heading, stop = _FAILURE.search(rest), rest.find(". ")
    goes_on = re.search(r"\b(?:or|taking|is|takes?)\b", rest[: stop if stop >= 0 else None].partition("(")[0])
    if heading and (save[3] or not goes_on):
        rest = rest[heading.end() :].strip()
    either = rest.partition("failure or success:")[2]
    rest = _SUCCESS.split(rest.partition("failure or success:")[0])[0]
    rest = re.sub(r"failure by (\d\d?) or more:", r"if it fails by \1 or more,", rest)
    rest = re.sub(r"^if [^.]*\. (?:otherwise,|it otherwise)", "", rest)
    rest = re.sub(rf"^,? or (?={'|'.join(CONDITIONS)})", "be ", rest)
    failed = consequence_in(rest, label)
    failed.lowers_max_hp |= "hit point maximum decreases" in either
    return failed


def _outcome(outcome: Consequence, text: str) -> Fields:
    riders = [*outcome.riders, *[{"lowers_max_hp": True}] * outcome.lowers_max_hp]
    drains = "regains hit points equal to" in text and "all"
    return given(
        damage=outcome.damage, effects=outcome.effects[:10], riders=riders[:10], push=outcome.push, drains=drains
    )
