"""A creature written out as text, in each layout that game masters paste."""

import re
import textwrap

from ambuscade.model.abilities import ability_modifier
from ambuscade.model.sheet import ABILITY_FIELDS

HEADINGS = {
    "trait": "Traits",
    "action": "Actions",
    "bonus": "Bonus Actions",
    "reaction": "Reactions",
    "legendary": "Legendary Actions",
}
PREAMBLES = {
    2014: "It has 3 legendary actions to spend between other turns, and gets them back as its own begins.",
    2024: "Legendary Action Uses: 3. It spends them between other turns.",
}


def defences(listed, remark):
    plain = [kind for kind in listed if not kind.startswith("nonmagical")]
    mundane = [kind.split()[1] for kind in listed if kind not in plain]
    metal = re.search(r"unless (\w+)", " ".join(listed))
    rider = f"{', '.join(mundane)} from nonmagical attacks{f' that are not {metal[1]}' if metal else ''}"
    return "; ".join(filter(None, (", ".join(plain), mundane and rider, remark)))


def figures(sheet, armor, edition):
    """The labelled lines above the scores, and those below."""
    remarks = dict(re.findall(r"(\w+): ([^.]*)", sheet.defenses))
    speed = ", ".join([f"{sheet.speed} ft.", *(f"{move} {feet} ft." for move, feet in sheet.speeds.items())])
    senses = ("blindsight", "darkvision", "tremorsense", "truesight")
    senses = [f"{sense} {getattr(sheet, sense)} ft." for sense in senses if getattr(sheet, sense)]
    if any(action.name == "Devil's Sight" and not action.text for action in sheet.actions):
        senses[-1] += " (unimpeded by magical Darkness)"
    ruled = {"stealth": "dex", "perception": "wis", "insight": "wis", "deception": "cha", "performance": "cha"}
    skills = {skill: getattr(sheet, skill) for skill in ruled}
    skills = {skill: bonus for skill, bonus in skills.items() if bonus != ability_modifier(sheet.score(ruled[skill]))}
    skills = ", ".join(
        f"{skill.replace('_', ' ').title()} {bonus:+}" for skill, bonus in (sheet.skills | skills).items()
    )
    hp = f"{sheet.hp} ({sheet.hit_dice.replace('+', ' + ').replace('-', ' − ')})"
    vulnerable = defences(sheet.vulnerabilities, remarks.get("Vulnerable"))
    resistant = defences(sheet.resistances, remarks.get("Resistant"))
    immune, conditions = defences(sheet.immunities, remarks.get("Immune")), ", ".join(sheet.condition_immunities)
    passive, initiative = f"passive Perception {sheet.passive_perception}", f"{sheet.initiative:+}"
    if edition == 2024:
        above = {"AC": f"{sheet.ac} Initiative {initiative} ({10 + sheet.initiative})", "HP": hp, "Speed": speed}
        below = {"Skills": skills, "Vulnerabilities": vulnerable, "Resistances": resistant}
        below |= {"Immunities": "; ".join(filter(None, (immune, conditions))), "Gear": armor}
        below |= {"Senses": "; ".join(filter(None, (", ".join(senses), passive))), "Languages": "None"}
        below |= {"CR": f"{sheet.challenge} (XP 1,100; PB +2)"}
    else:
        above = {"Armor Class": f"{sheet.ac} ({armor})".removesuffix(" ()"), "Hit Points": hp, "Speed": speed}
        above |= {"Initiative": initiative * (sheet.initiative != ability_modifier(sheet.dex))}
        below = {"Saving Throws": ", ".join(f"{ability.title()} {bonus:+}" for ability, bonus in sheet.saves.items())}
        below |= {"Skills": skills, "Damage Vulnerabilities": vulnerable, "Damage Resistances": resistant}
        below |= {"Damage Immunities": immune, "Condition Immunities": conditions}
        below |= {"Senses": ", ".join([*senses, passive]), "Languages": "—", "Challenge": f"{sheet.challenge} (450 XP)"}
    return ([(label, value) for label, value in lines.items() if value] for lines in (above, below))


def scores(sheet):
    return {
        ability: (sheet.score(ability), f"{ability_modifier(sheet.score(ability)):+}", f"{sheet.save_bonus(ability):+}")
        for ability in ABILITY_FIELDS
    }


def body(entries, edition, heading, entry):
    lines = []
    for kind, title in HEADINGS.items():
        listed = [entry(one.name, one.text.replace("\n\n", "\n")) for one in entries if one.kind == kind]
        if listed and (kind != "trait" or edition == 2024):
            lines += [heading(title), *[PREAMBLES[edition]] * (kind == "legendary")]
        lines += listed
    return lines


def plain(sheet, entries, armor="", edition=2014, in_a_column=False):
    above, below = figures(sheet, armor, edition)
    six = scores(sheet)
    if edition == 2024:
        cells = [f"{ability.title()} {' '.join(map(str, row))}".replace("-", "−") for ability, row in six.items()]
        table = ["MOD SAVE MOD SAVE MOD SAVE", " ".join(cells[:3]), " ".join(cells[3:])]
    elif in_a_column:
        table = [part for ability, (score, mod, _) in six.items() for part in (ability.upper(), f"{score} ({mod})")]
    else:
        table = [" ".join(six).upper(), " ".join(f"{score} ({mod})" for score, mod, _ in six.values())]
    rest = body(entries, edition, str, lambda name, text: f"{name}. {re.sub(r'(?m)^[-* ]+|[*_]', '', text)}")
    lines = [sheet.name, f"{sheet.type}, unaligned", *map(" ".join, above), *table, *map(" ".join, below), *rest]
    return "\n".join(lines)


def from_a_pdf(*creature, **how):
    """Narrow lines, ligatures and minus signs."""
    lines = plain(*creature, **how).replace("fi", "ﬁ").replace("fl", "ﬂ").split("\n")
    return "\n".join(part for line in lines for part in textwrap.wrap(line, 52))


def markdown(sheet, entries, armor="", edition=2014, label="**{}** {}", gap="\n\n"):
    above, below = figures(sheet, armor, edition)
    six = scores(sheet)
    if edition == 2024:
        rows = [f"|{ability.title()}|{'|'.join(map(str, row))}|" for ability, row in six.items()]
        table = "\n".join(["|   |   | MOD | SAVE |", "|:--|:-:|:---:|:----:|", *rows])
    else:
        row = " | ".join(f"{score} ({mod})" for score, mod, _ in six.values())
        table = f"| {' | '.join(six).upper()} |\n{'|:---:' * 6}|\n| {row} |"
    above, below = ([label.format(*line) for line in lines] for lines in (above, below))
    rest = body(entries, edition, "### {}".format, "***{}.*** {}".format)
    return gap.join(
        [f"## {sheet.name}", f"*{sheet.type}, unaligned*", "___", *above, "___", table, "___", *below, *rest]
    )


def homebrewery(*creature, **how):
    return "{{monster,frame,wide\n" + markdown(*creature, **how, label="**{}** :: {}", gap="\n:\n") + "\n}}\n\\page"


def gm_binder(*creature, **how):
    return "___\n" + textwrap.indent(markdown(*creature, **how, label="- **{}** {}"), "> ", lambda _: True)


LAYOUTS = {
    "plain 2014": (plain, {}),
    "plain 2024": (plain, {"edition": 2024}),
    "PDF 2014": (from_a_pdf, {"in_a_column": True}),
    "PDF 2024": (from_a_pdf, {"edition": 2024}),
    "Markdown 2014": (markdown, {}),
    "Homebrewery 2024": (homebrewery, {"edition": 2024}),
    "GM Binder 2014": (gm_binder, {}),
}
