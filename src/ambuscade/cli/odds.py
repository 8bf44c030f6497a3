"""`ambuscade odds`, `rehearse` and `difficulty`."""

import json as json_text
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from ambuscade.cli.shared import CampaignOption, Switch, plain_console, scratch_table

if TYPE_CHECKING:
    from threading import Event

    from ambuscade.analysis.surprise import Odds
    from ambuscade.model.encounter import Encounter
    from ambuscade.rules.scene.experience import Difficulty


def odds(
    scene: str | None = None, /, *, side: str = "party", json: Switch = False, campaign: CampaignOption = None
) -> None:
    """Show the odds of surprise, what would help, and how the rules compare.

    Parameters
    ----------
    scene
        A scene file, or an example's name. The default is the current encounter.
    side
        The side that sneaks.
    json
        Print JSON, for scripts.
    """
    from ambuscade.analysis.advice import what_would_help
    from ambuscade.analysis.comparing import compare_rules
    from ambuscade.analysis.surprise import surprise_odds
    from ambuscade.cli.charts import advice_chart, comparison_chart, surprise_charts
    from ambuscade.model.words import slug

    encounter, side = _encounter(scene, campaign), slug(side)
    found = surprise_odds(encounter, side)
    if json:
        helps = [{"label": h.label, "gain": h.gain, **_odds(h.odds)} for h in what_would_help(encounter, side)]
        _print_json({**_odds(found), "help": helps, "rules": compare_rules(encounter, side)})
        return
    console = plain_console()
    console.print(surprise_charts(encounter, found))
    console.print(advice_chart(found, what_would_help(encounter, side)))
    console.print(comparison_chart(side, compare_rules(encounter, side)))


def rehearse(
    scene: str | None = None,
    /,
    *,
    fight: Switch = False,
    start: str | None = None,
    group: str | None = None,
    alone: Switch = False,
    sample: Switch = False,
    goal: str | None = None,
    style: Literal["careful", "careless"] = "careful",
    runs: int = 1000,
    rounds: int | None = None,
    side: str = "party",
    seed: Annotated[int, Parameter(help="Another number gives other dice.")] = 0,
    json: Switch = False,
    campaign: CampaignOption = None,
) -> None:
    """Play an infiltration or a fight many times, and show how it tends to go.

    Parameters
    ----------
    scene
        A scene file, or an example's name. The default is the current encounter.
    fight
        Rehearse the fight, from each way of starting it. Without this, the infiltration is rehearsed.
    start
        Only this way to start the fight: open, surprise, ambush or ambushed.
    group
        The group of a dungeon that the fight begins with. The default is the nearest.
    alone
        No other group comes to the fight.
    sample
        Also print one of the fights, to read.
    goal
        The square that the sneakers make for. The default is the scene's goal.
    style
        Careful sneakers hide, keep to the shadows and wait for patrols. Careless ones walk straight in.
    runs
        How many times to play it. Ctrl+C stops early, and shows the runs so far.
    rounds
        The most rounds in one infiltration: 30, or 5 without a map.
    side
        The side that sneaks.
    json
        Print JSON, for scripts.
    """
    from ambuscade.model.errors import BadInput

    for_a_fight = {"--start": start, "--group": group, "--alone": alone, "--sample": sample}
    for_stealth = {"--goal": goal, "--rounds": rounds, "--style": style != "careful", "--side": side != "party"}
    if wrong := [flag for flag, given in (for_stealth if fight else for_a_fight).items() if given]:
        raise BadInput(f"`{wrong[0]}` is for {'an infiltration: leave out' if fight else 'a fight: add'} `--fight`.")
    encounter = _encounter(scene, campaign)
    if fight:
        from ambuscade.analysis.fights.rehearsal import rehearse_fight
        from ambuscade.cli.charts import fight_charts

        with _progress(runs) as (done, cancel):
            fights = rehearse_fight(
                encounter,
                [start.casefold()] if start else [],
                group=group,
                alone=alone,
                runs=runs,
                seed=seed,
                progress=lambda so_far: done(so_far.runs),
                cancel=cancel,
            )
        if json:
            _print_json(fights)
        else:
            plain_console().print(fight_charts(encounter, fights, with_sample=sample))
        return

    from ambuscade.analysis import rehearsal
    from ambuscade.cli.charts import rehearsal_charts
    from ambuscade.model.words import slug

    with _progress(runs) as (done, cancel):
        result = rehearsal.rehearse(
            encounter,
            goal,
            side=slug(side),
            style=style,
            runs=runs,
            rounds=rounds,
            seed=seed,
            progress=done,
            cancel=cancel,
        )
    if json:
        _print_json(result)
    else:
        plain_console().print(rehearsal_charts(encounter, style, result))


@contextmanager
def _progress(runs: int) -> "Iterator[tuple[Callable[[int], None], Event]]":
    """Gives what moves a bar in the terminal on, and an event that Ctrl+C sets."""
    import signal
    from threading import Event

    from rich.progress import Progress

    cancel, errors = Event(), plain_console(stderr=True)
    usual = signal.signal(signal.SIGINT, lambda *_: cancel.set())
    try:
        with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
            task = bar.add_task("Rehearsing", total=runs)
            yield lambda done: bar.update(task, completed=done), cancel
    finally:
        signal.signal(signal.SIGINT, usual)


def difficulty(scene: str | None = None, /, *, json: Switch = False, campaign: CampaignOption = None) -> None:
    """Show the foes' XP, and how hard that is for the party. A dungeon is also rated group by group.

    Parameters
    ----------
    scene
        A scene file, or an example's name. The default is the current encounter.
    json
        Print JSON, for scripts.
    """
    from ambuscade.rules.dungeon.groups import groups_in
    from ambuscade.rules.scene.experience import difficulty_of
    from ambuscade.wording.difficulty import difficulty_words, left_out

    encounter = _encounter(scene, campaign)
    whole, groups = difficulty_of(encounter), {name: difficulty_of(encounter, name) for name in groups_in(encounter)}
    if json:
        by_group = {"groups": {name: _difficulty(one) for name, one in groups.items()}} if groups else {}
        _print_json(_difficulty(whole) | by_group)
        return
    lines = [f"{'All at once: ' * bool(groups)}{difficulty_words(whole)}"]
    lines += [f"  {name}: {difficulty_words(one)}" for name, one in groups.items()]
    plain_console().print("\n".join(filter(None, (*lines, left_out(whole)))))


def _difficulty(found: "Difficulty") -> dict[str, Any]:
    gaps = {"unrated": found.unrated, "without_level": found.without_level}
    return {"xp": found.xp, "rating": found.rating and found.rating.word, **{k: v for k, v in gaps.items() if v}}


def _encounter(scene: str | None, campaign: CampaignOption) -> "Encounter":
    from ambuscade.model.errors import BadInput

    with scratch_table(scene, campaign) as table:
        if not table.has_encounter:
            raise BadInput("No encounter is open. Name a scene file or an example, such as `manor`.")
        for notice in table.notices:
            plain_console(stderr=True).print(notice)
        return table.encounter


def _odds(found: "Odds") -> dict[str, Any]:
    intervals = {} if found.exact else {"intervals": [[one.low, one.high] for one in found.intervals]}
    return {"exact": found.exact, "surprised": found.surprised, "count": found.count, **intervals}


def _print_json(value: object) -> None:
    """Fractions and squares are written as text, and everything else by its fields."""
    from fractions import Fraction

    from ambuscade.model.square import Square

    def plain(item: Any) -> Any:
        if isinstance(item, Fraction | Square):
            return str(item)
        if isinstance(item, list | tuple):
            return [plain(part) for part in item]
        fields = item if isinstance(item, dict) else getattr(item, "__dict__", None)
        return item if fields is None else {name: plain(field) for name, field in fields.items()}

    print(json_text.dumps(plain(value)))
