"""One creature of our own in each tool's format. Each call gives a fresh copy."""


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "restriction": "", **more}


def worn(name, armor_type, armor_class, stealth_check=1):
    definition = {"name": name, "armorTypeId": armor_type, "armorClass": armor_class, "stealthCheck": stealth_check}
    return {"equipped": True, "definition": definition}


def dndbeyond():
    def stats(*values):
        return [{"id": number, "value": value} for number, value in enumerate(values, 1)]

    dagger = {"name": "Dagger", "type": "Dagger", "attackType": 1, "categoryId": 1, "damageType": "Piercing"}
    dagger |= {"damage": {"diceString": "1d4"}, "properties": [{"name": "Finesse"}]}
    features = [
        {"id": 1, "name": "Cunning Action", "requiredLevel": 2, "description": "<p>Quick <b>feet</b>.</p>"},
        {"id": 2, "name": "Reliable Talent", "requiredLevel": 11, "description": "<p>Never slips.</p>"},
    ]
    return {
        "name": "Wren",
        "stats": stats(8, 16, 14, 10, 12, 13),
        "bonusStats": stats(*[None] * 6),
        "overrideStats": stats(*[None] * 6),
        "baseHitPoints": 28,
        "overrideHitPoints": None,
        "race": {"fullName": "Wood Elf", "weightSpeeds": {"normal": {"walk": 35}}},
        "classes": [
            {"level": 5, "definition": {"name": "Rogue"}, "classFeatures": [{"definition": one} for one in features]}
        ],
        "inventory": [worn("Studded Leather", 1, 12), {"equipped": True, "definition": dagger}],
        "feats": [],
        "modifiers": {
            "race": [modifier("bonus", "dexterity-score", 2), modifier("set-base", "darkvision", 60)],
            "class": [modifier("expertise", "stealth"), modifier("proficiency", "simple-weapons")],
            "background": [modifier("proficiency", "perception"), modifier("proficiency", "stealth")],
            "feat": [],
            "item": [],
        },
    }


def five_etools():
    return {
        "name": "Fen Lurker",
        "source": "Ours",
        "size": ["M"],
        "type": {"type": "humanoid", "tags": ["fenfolk"]},
        "ac": [{"ac": 16, "from": ["{@item scale mail|phb}"]}],
        "hp": {"average": 27, "formula": "5d8 + 5"},
        "speed": {"walk": 25, "swim": {"number": 40, "condition": "in fresh water"}},
        **{"str": 13, "dex": 14, "con": 12, "int": 8, "wis": 13, "cha": 7},
        "skill": {"stealth": "+6", "perception": "+3"},
        "senses": ["darkvision 60 ft."],
        "passive": 13,
        "cr": "1/2",
        "trait": [{"name": "Keen Hearing", "entries": ["It hears a reed bend."]}],
        "action": [
            {"name": "Gaff", "entries": ["{@atk mw} {@hit 4} to hit. {@h}5 ({@damage 1d6 + 2}) piercing damage."]},
            {"name": "Mud {@recharge 5}", "entries": ["A {@dc 11} Dexterity save, or it is {@condition blinded}."]},
        ],
    }


def improved_initiative():
    return {
        "Name": "Fen Lurker",
        "HP": {"Value": 27, "Notes": "(5d8+5)"},
        "AC": {"Value": 16, "Notes": "(scale mail)"},
        "InitiativeModifier": 1,
        "Speed": ["25 ft.", "swim 40 ft."],
        "Abilities": {"Str": 13, "Dex": 14, "Con": 12, "Int": 8, "Wis": 13, "Cha": 7},
        "Skills": [{"Name": "Stealth", "Modifier": 6}, {"Name": "Perception", "Modifier": 3}],
        "Senses": ["darkvision 60 ft.", "passive Perception 13"],
        "Challenge": "1/2",
        "Player": "",
        "Traits": [{"Name": "Keen Hearing", "Content": "It hears a *reed* bend."}],
        "Actions": [{"Name": "Gaff", "Content": "+4 to hit. Hit: 5 (1d6 + 2) piercing damage."}],
    }


def open5e_v1():
    return {
        "name": "Fen Lurker",
        **{"strength": 13, "dexterity": 14, "constitution": 12, "intelligence": 8, "wisdom": 13, "charisma": 7},
        "armor_class": 16,
        "armor_desc": "scale mail",
        "hit_points": 27,
        "speed": {"walk": 25, "swim": 40},
        "skills": {"stealth": 6, "perception": 3},
        "senses": "darkvision 60 ft., passive Perception 13",
        "challenge_rating": "1/2",
        "special_abilities": [{"name": "Keen Hearing", "desc": "It hears a reed bend."}],
        "actions": [{"name": "Gaff", "desc": "+4 to hit. Hit: 5 (1d6 + 2) piercing damage."}],
        "reactions": None,
    }


def open5e_v2():
    old = open5e_v1()
    abilities = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
    return {
        **{key: old[key] for key in ("name", "armor_class", "hit_points", "actions")},
        "ability_scores": {ability: old[ability] for ability in abilities},
        "armor_detail": "scale mail",
        "initiative_bonus": 5,
        "speed": {"unit": "feet", "walk": 25.0, "swim": 40.0},
        "speed_all": {"unit": "feet", "walk": 25.0, "swim": 40.0, "climb": 12.5},
        "skill_bonuses": old["skills"],
        "passive_perception": 13,
        "darkvision_range": 60.0,
        "challenge_rating": 0.5,
        "traits": old["special_abilities"],
    }


def foundry_npc():
    scores = {"str": 13, "dex": 14, "con": 12, "int": 8, "wis": 13, "cha": 7}
    armor = {"equipped": True, "armor": {"type": "medium", "value": 14, "dex": 2}, "stealth": True}
    gaff = {"actionType": "mwak", "ability": "dex", "damage": {"parts": [["1d6 + @mod", "piercing"]]}}
    return {
        "name": "Fen Lurker",
        "type": "npc",
        "system": {
            "abilities": {ability: {"value": score} for ability, score in scores.items()},
            "attributes": {
                "ac": {"calc": "default"},
                "hp": {"value": 3, "max": 27},
                "init": {"bonus": ""},
                "movement": {"walk": 25, "swim": 40, "units": "ft"},
                "senses": {"darkvision": 60},
            },
            "details": {"cr": 0.5},
            "skills": {"ste": {"value": 2}, "prc": {"value": 1}},
        },
        "items": [
            {"name": "Scale Mail", "type": "equipment", "system": armor},
            {
                "name": "Keen Hearing",
                "type": "feat",
                "system": {"description": {"value": "<p>It hears a reed bend.</p>"}},
            },
            {"name": "Gaff", "type": "weapon", "system": gaff},
        ],
    }


def foundry_character():
    actor = foundry_npc() | {"name": "Borin", "type": "character"}
    actor["system"]["attributes"] |= {"hp": {"value": 3, "max": None}, "movement": {"walk": None}, "senses": {}}
    gains = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 4, "4": "avg", "5": "avg"}}
    race = {"movement": {"walk": 25}, "senses": {"ranges": {"darkvision": 120}}}
    actor["items"] += [
        {"name": "Fighter", "type": "class", "system": {"levels": 5, "hitDice": "d10", "advancement": [gains]}},
        {"name": "Dwarf", "type": "race", "system": race},
    ]
    return actor


LURKERS = (five_etools, improved_initiative, open5e_v1, open5e_v2, foundry_npc)
EVERY = (*LURKERS, foundry_character, dndbeyond)
