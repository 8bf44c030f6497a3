"""The six abilities, and the sizes of creatures."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from ambuscade.model.words import slug

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITY_NAMES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
PATHFINDER_SAVES: dict[str, Ability] = {"fortitude": "con", "fort": "con", "reflex": "dex", "ref": "dex", "will": "wis"}
ABILITIES_BY_NAME: dict[str, Ability] = {
    **{name: short for short, long in ABILITY_NAMES.items() for name in (short, long.casefold())},
    **PATHFINDER_SAVES,
}

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)


def _ability(value: Any) -> Any:
    return ABILITIES_BY_NAME.get(slug(value), value) if isinstance(value, str) else value


NamedAbility = Annotated[Ability, BeforeValidator(_ability)]


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


def sizes_apart(size: Size, other: Size) -> int:
    """Positive if `size` is the larger."""
    return SIZES.index(size) - SIZES.index(other)
