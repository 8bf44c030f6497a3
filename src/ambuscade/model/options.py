"""The table's options. Each is declared once, here: forms, help and the manual are made from this."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, Field, WithJsonSchema, field_validator

from ambuscade.model.fields import AnyCase, Feet, Positive, Strict, validated, whole_number
from ambuscade.model.words import listed

RULES_IDS = ["dnd2014", "dnd2024", "pf1"]
"""Registering another rule set adds its id."""


def _known_rules(rules: str) -> str:
    if rules not in RULES_IDS:
        raise ValueError(f"`{rules}` is not a choice; use {listed(RULES_IDS, 'or')}")
    return rules


RulesId = Annotated[str, AfterValidator(_known_rules), WithJsonSchema({"enum": RULES_IDS, "type": "string"})]


def _option(default: Any, topic: str, title: str, description: str) -> Any:
    return Field(default, title=title, description=description, json_schema_extra={"topic": topic})


class Options(Strict):
    player_dice: Annotated[Literal["app", "ask"], AnyCase] = _option(
        "app", "Dice", "Players' dice", "Roll for the players, or wait for them to roll their own."
    )
    apply: Annotated[Literal["ask", "auto"], AnyCase] = _option(
        "ask", "Dice", "Apply results", "Wait for your word before damage and effects land, or let them land at once."
    )
    stealth_check: Annotated[Literal["individual", "group"], AnyCase] = _option(
        "individual", "Surprise", "Stealth check", "In a group check, all are hidden if at least half pass."
    )
    stealth_ties: Annotated[Literal["observer", "hider"], AnyCase] = _option(
        "observer", "Surprise", "Stealth ties", "Who wins when Stealth equals Perception."
    )
    stack_penalties: bool = _option(
        False, "Surprise", "Stack penalties", "Disadvantages on passive Perception add up, at -5 apiece."
    )
    skip_surprised: bool = _option(
        False, "Surprise", "Skip the surprised", "Pass a turn that is lost to surprise without stopping."
    )
    rehide: Annotated[Literal["auto", "active", "passive"], AnyCase] = _option(
        "auto", "Surprise", "Hiding in a fight", "Opponents roll Perception, or use passive scores (auto: in 2024)."
    )
    ties: Annotated[Literal["auto", "dex", "modifier", "rolloff", "players", "monsters"], AnyCase] = _option(
        "auto", "Initiative", "Ties", "What settles a tie before a roll-off (auto: dex, or modifier in Pathfinder)."
    )
    identical: Annotated[Literal["squads", "together", "separate"], AnyCase] = _option(
        "squads",
        "Initiative",
        "Identical creatures",
        "Whether they share initiative in squads, all together, or not at all.",
    )
    squad_size: Positive = _option(3, "Initiative", "Squad size", "The most creatures in one squad.")
    late_joiners: Annotated[Literal["auto", "next-round", "bottom", "immediate"], AnyCase] = _option(
        "auto", "Initiative", "Late joiners", "When a newcomer enters the order (auto: as suits the fight's start)."
    )
    renumber: bool = _option(
        False, "Initiative", "Same numbers as the players", "Your Goblin 3 is renamed Goblin 1 if they see it first."
    )
    ambush_needs: Annotated[Literal["any", "all"], AnyCase] = _option(
        "any", "Ambush", "Targets surprised", "An ambush needs any one target to be surprised, or all of them."
    )
    ambush_rolls: Annotated[Literal["before", "after"], AnyCase] = _option(
        "before", "Ambush", "The others roll", "Everyone else rolls initiative before the ambushers act, or after."
    )
    still: Annotated[Literal["roll", "keep"], AnyCase] = _option(
        "roll", "Stealth Initiative", "Keeping still", "A sneaker who does nothing rolls again, or keeps its total."
    )
    steps_per_round: Annotated[Literal["any", "one"], AnyCase] = _option(
        "any", "Stealth Initiative", "Steps in a round", "How far failed checks can move one watcher in a round."
    )
    calm_after: Literal["never"] | Positive = _option(
        "never", "Stealth Initiative", "Calm after", "Quiet rounds before a watcher takes one step back, or never."
    )
    keep_initiative: bool = _option(
        True, "Stealth Initiative", "Keep initiative", "A fight that breaks out keeps the infiltration's rolls."
    )
    take_20: bool = _option(
        True, "Pathfinder", "Initiator takes 20", "The initiative die of whoever begins the fight counts as 20."
    )
    perception_distance: bool = _option(
        False,
        "Pathfinder",
        "Distance hinders Perception",
        "On a map, against Stealth: -1 for each 10 ft, -5 through a closed door and -10 asleep.",
    )
    facing: bool = _option(True, "Map", "Facing", "A watcher sees only what is in front of it or beside it.")
    plain_view: Annotated[Literal["fail", "roll", "aware"], AnyCase] = _option(
        "fail", "Map", "Plain view", "In bright light without cover, Stealth fails, is rolled, or is found at once."
    )
    earshot: Feet = _option(30, "Map", "Earshot", "How many feet sneaking and speech carry.")
    shout_range: Feet = _option(120, "Map", "Shout range", "How many feet calls and loud noises carry.")
    fight_range: Feet = _option(
        90, "Dungeon", "A fight carries", "How many feet off a group hears a fight. A closed door counts as 30."
    )
    players_move: bool = _option(
        True, "Dungeon", "Players move", "While exploring, players can move their own tokens. Off, it is paused."
    )
    tactics: bool = _option(
        False, "Monsters", "Propose monsters' turns", "Space carries out the turn that is proposed for a monster."
    )
    morale: bool = _option(False, "Monsters", "Morale", "The beaten flee, and fetch the nearest group.")

    @field_validator("calm_after", mode="before")
    @classmethod
    def _never_or_rounds(cls, value: Any) -> Any:
        if str(value).strip().casefold() == "never":
            return "never"
        if whole_number(value) < 1:
            raise ValueError("give a number of rounds, 1 or more, or `never`")
        return value

    def changed(self, values: Mapping[str, Any]) -> "Options":
        """Raises `BadField`."""
        return validated(Options, {**dict(self), **values})

    @classmethod
    def choices(cls, option: str) -> tuple[str, ...]:
        """The words that an option takes; none if it takes a number."""
        kind = cls.model_fields[option].annotation
        if kind is bool:
            return ("true", "false")
        return get_args(kind) if get_origin(kind) is Literal else ()

    @classmethod
    def topic(cls, option: str) -> str:
        extra = cls.model_fields[option].json_schema_extra
        return str(extra["topic"]) if isinstance(extra, dict) else ""


PRESETS: dict[str, dict[str, Any]] = {
    "forgiving": {"still": "keep", "steps_per_round": "one", "calm_after": 3},
    "harsh": {"still": "roll", "steps_per_round": "any", "calm_after": "never"},
}
