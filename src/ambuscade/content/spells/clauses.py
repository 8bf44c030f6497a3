"""The clauses of a spell's `does` line, such as `sphere 20; save dex half; damage 8d6 fire; up 1d6`."""

from ambuscade.model.spell import SpellArea

SHAPES = ("sphere", "cube", "square", "cone", "line", "cylinder", "emanation", "wall")

CLAUSES = {
    **dict.fromkeys(SHAPES, "Its area in feet. `line 60x10` gives a width."),
    "spans": "A shape and size to publish, where that is not the area struck.",
    "reach": "How far it strikes, where its range is self.",
    "targets": "How many, or `any`. The default without an area is one.",
    "rays": "How many times it strikes.",
    "affects": "`foes` or `allies`: whom its area catches.",
    "only": "The types of creature that it works on.",
    "not": "The types of creature that it spares.",
    "melee": "A melee spell attack.",
    "ranged": "A ranged spell attack.",
    "half-on-miss": "A miss does half.",
    "save": "An ability, then `half` or `full` (Pathfinder's `partial`) if a save leaves that much damage.",
    "dc": "A DC of its own.",
    "damage": "Typed parts. `+mod` adds the casting modifier.",
    "later save": "A save that the GM calls for afterwards.",
    "later damage": "Damage that the GM deals afterwards.",
    "noted": "Damage that only the note explains.",
    "heal": "Dice, or `all`.",
    "temp": "Temporary hit points.",
    "drains": "The caster regains half of the damage, or gains all of it as `temporary` hit points.",
    "pool": "Dice for the hit points that it overcomes, weakest first.",
    "under": "The most hit points that a target may have.",
    "kills": "Its targets die.",
    "cures": "Conditions that it ends, `dying` and `dead` among them.",
    "up": "What a higher slot adds: dice, `1d8 per 2`, `target`, `ray` or `5 ft`. Cantrips grow by themselves.",
    "gives": "Conditions, or a feature that the rule set knows.",
    "with": "Modifiers, as lasting.py reads them.",
    "marks": "A label that only keeps the time.",
    "quarry": "Damage that the caster's hits on the target add.",
    "burns": "Damage in each of the target's turns.",
    "burns-up": "What a higher slot adds to that.",
    "burns-at": "`end`, if that is not as the turn starts.",
    "mends": "Hit points regained in each of the target's turns.",
    "on-self": "The effect goes on the caster.",
    "lasts": "How long its effect or zone stays, if not for its duration.",
    "until": "`start` or `end` of the caster's next turn, or with `target` of the target's.",
    "ends": "What ends the effect: `save`, `save-when-hurt`, `damage`, `attack`, `cast`, `shake`.",
    "once": "The effect ends with the first roll that it bears on.",
    "worsens": "The condition that a second failed save brings.",
    "escape": "An action and a check against the DC end the effect.",
    "zone": "The area lasts: any of `fog`, `haze`, `darkness`, `gloom`, `silence`, `light`, `dim` and `difficult`.",
    "strikes": "When the zone strikes: any of `enter`, `start` and `end`.",
    "waits": "The zone does not strike as it appears.",
    "carried": "The zone moves with the target.",
    "summon": "A count, and creatures to choose from.",
    "own-initiative": "Those summoned roll their own.",
    "again": "`action`, `bonus`, `move` or `free`: what repeats it while it lasts.",
    "trigger": "What offers it as a reaction.",
    "push": "Feet.",
    "teleport": "Feet.",
    "noise": "How far it is heard, in feet.",
    "unlocks": "It unlocks a door.",
    "dispels": "It ends spells. Pathfinder says how many.",
    "images": "How many mirror images, and `before-the-roll`, `on-a-hit` or `by-lot`.",
    "retorts": "Damage to whoever hits the target in melee.",
    "bolsters": "The target gains the casting modifier in temporary hit points in each turn.",
    "leaves": "What follows the effect.",
    "sheds": "The bright and the whole radius of the light that the target sheds.",
    "hinders": "The types of creature that save at disadvantage.",
    "dooms": "The types of creature that always fail the save.",
    "caster-too": "The caster has the effect as well.",
    "tags": "Words that the rules know it by, such as `missile` or `sleep`.",
    # The rest are Pathfinder's. There `melee` and `ranged` are touch attacks, and a `pool` is of Hit Dice.
    "attack": "An attack against full AC: `bab` or a number, to which the casting modifier is added.",
    "grapples": "Its own CMB.",
    "critical": "Its threat range.",
    "hd": "The most Hit Dice that a target may have.",
    "around": "Its sphere is centred on the caster.",
    "more": "Damage that a failed `partial` save adds.",
    "then": "A second save, on which its effects hang.",
    "also": "Further conditions, each with its own time: `blinded for 1d4`.",
    "saved": "Likewise, for those who pass the save.",
    "always": "Modifiers that come whatever the save.",
    "weakens": "A score, and dice for the penalty to it.",
    "cure": "Saves in a row that end a poison, whose `burns` comes only with a failed one.",
    "hostile": "Spell resistance counts, though it has no attack, save or damage.",
}

Clauses = dict[str, str]


def read_clauses(line: str) -> Clauses:
    """What follows each clause's word. Raises `ValueError` for a word that is unknown or repeated."""
    clauses: Clauses = {}
    for clause in filter(None, line.split("; ")):
        words = clause.split()
        length = 2 if words[0] == "later" else 1
        word = " ".join(words[:length])
        if word not in CLAUSES or word in clauses:
            raise ValueError(f"`{clause}` is unknown or repeated in `{line}`")
        clauses[word] = " ".join(words[length:])
    return clauses


def area_in(clauses: Clauses) -> SpellArea | None:
    return next((SpellArea(shape, int(clauses[shape].partition("x")[0])) for shape in SHAPES if shape in clauses), None)
