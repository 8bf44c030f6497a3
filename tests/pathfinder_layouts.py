"""A plain Pathfinder stat block, written again as each kind of source gives it."""

import csv
import io
import re
import textwrap

import yaml

HEADINGS = ("DEFENSE", "OFFENSE", "STATISTICS", "ECOLOGY", "SPECIAL ABILITIES")
LABEL = (
    r"Init|Senses|Aura|AC|hp|Fort|Ref|Will|Defensive Abilities|DR|Immune|Resist|SR|Weaknesses|Speed|Melee|Ranged|Space"
    r"|Reach|Special Attacks|Spell-Like Abilities|(?:Sorcerer )?Spells (?:Known|Prepared)|Str|Dex|Con|Int|Wis|Cha"
    r"|Base Atk|CMB|CMD|Feats|Skills|Racial Modifiers|Languages|SQ|Gear|Environment|Organization|XP"
)
STORY = "They hunt by night, and Speed is all that they respect. Few who meet one care to talk about it."


def typeset(text):
    text = re.sub(r"(?<=[ (\d])-(?=\d)", "–", text)
    return re.sub(r"(?m)^(Constant|At [Ww]ill|\d\S*(?: \([^()]*\))?)-", r"\1—", text)


def pdf(text, width=52):
    name, rest = text.split(" CR ", 1)
    lines = [name.upper(), *f"CR {typeset(rest)}".replace("fl", "ﬂ").replace("fi", "ﬁ").splitlines()]
    return "\n".join(part for line in lines for part in textwrap.wrap(line, width, break_on_hyphens=False))


def marked(text, heading, bold, between):
    def line(text):
        if text in HEADINGS:
            return heading.format(text.title())
        if " (Ex) " in text:
            name, _, rest = text.partition(" (Ex) ")
            return f"{bold.format(f'{name} (Ex)')} {rest}"
        return re.sub(rf"(?:^|(?<=[;,] ))({LABEL})(?= )(?![^(]*\))", lambda label: bold.format(label[1]), text)

    name, *rest = typeset(text).splitlines()
    return between.join([heading.format(name), *map(line, rest)])


def markdown(text):
    links = marked(text, "### {}", "**{}**", "\n\n")
    return links.replace("flat-footed ", "_[[conditions/Flat-Footed|flat-footed]]_ ")


def adventure(text):
    return f"## The next room\n\n{STORY}\n\n{marked(text, '### {}', '**{}**', '  ' + chr(10))}\n\n{STORY}"


def web_page(text):
    return "<p>" + marked(text, "<h3>{}</h3>", "<b>{}</b>", "</p>\n<p>") + "</p>"


def one_line(text):
    return " ".join(typeset(text).splitlines())


def hero_lab(text):
    rule = "-" * 20
    text = re.sub(rf"(?m)^({'|'.join(HEADINGS)})$", lambda heading: f"{rule}\n{heading[1].title()}\n{rule}", text)
    text = re.sub(r"(?m)^(?:Melee|Ranged) .*", lambda line: line[0].replace(") or ", ") or\n   "), text)
    footer = "Hero Lab and the Hero Lab logo are Registered Trademarks of LWD Technology, Inc."
    return f"{text.replace(' CR ', chr(9) + 'CR ', 1)}\n\n{footer}".replace("\n", "\r\n")


LAYOUTS = {
    "pdf": pdf,
    "wide pdf": lambda text: pdf(text, 75),
    "markdown": markdown,
    "adventure": adventure,
    "web page": web_page,
    "one line": one_line,
    "hero lab": hero_lab,
}


def labelled(text):
    """Each line's value by its label, with the lists of spells and the special abilities."""
    figures, _, abilities = text.partition("\nSPECIAL ABILITIES\n")
    name, challenge = figures.splitlines()[0].split(" CR ")
    alignment, size, kind = re.search(r"(?m)^(.*?) (\w+) ([a-z ]+(?:\(.*\))?)\nInit", figures).groups()
    said = {"Name": name, "CR": challenge, "Alignment": alignment, "Size": size, "Type": kind}
    said["Level"] = "".join(re.findall(r"\n(?!XP)[A-Za-z ()]+ (\d+)(?=\n)", figures.partition("\nInit")[0]))
    body = re.sub(rf"(?m)^({'|'.join(HEADINGS)})\n", "", figures[figures.index("\nInit") :])
    parts = re.split(rf"(?:\n|[;,] )({LABEL}) (?![^(\n]*\))", body)
    return said | dict(zip(parts[1::2], parts[2::2], strict=True)), abilities.splitlines()


def spreadsheet(texts):
    rows = [said | {"Special Abilities": " ".join(abilities)} for said, abilities in map(labelled, texts)]
    rows = [{label.removeprefix("Sorcerer "): value for label, value in row.items()} for row in rows]
    file = io.StringIO()
    writer = csv.DictWriter(file, list(dict.fromkeys(label for row in rows for label in row)))
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


def obsidian(text):
    """With the keys of the Basic Pathfinder 1e Layout."""
    said, abilities = labelled(text)
    keys = {"CR": "Monster_CR", "Init": "INI", "Weaknesses": "weak", "SQ": "special_qualities", "Base Atk": "BAB"}
    fields = {"layout": "Basic Pathfinder 1e Layout"}
    scores = [said.pop(score) for score in ("Str", "Dex", "Con", "Int", "Wis", "Cha")]
    fields["pf1e_stats"] = [int(score) if score.isdigit() else "None" for score in scores]
    fields["saves"] = ", ".join(f"{save} {said.pop(save)}" for save in ("Fort", "Ref", "Will"))
    for label, value in said.items():
        if "Spell" in label:
            lead, *lines = value.splitlines()
            lists = [dict(zip(("name", "desc"), line.split("-", 1), strict=False)) for line in lines if "-" in line]
            value = [{"name": None, "desc": lead}, *lists]
        fields[keys.get(label, label.removeprefix("Sorcerer ").lower().replace(" ", "_"))] = value
    fields["special_abilities"] = [
        {"name": f"{name} (Ex)", "desc": words} for name, words in (one.split(" (Ex) ", 1) for one in abilities)
    ]
    return f"```statblock\n{yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=10_000)}```"
