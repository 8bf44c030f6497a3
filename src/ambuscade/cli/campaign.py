"""The subcommands that list what there is, and that copy things out of a campaign or put it back."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ambuscade.cli import as_invoked
from ambuscade.cli.shared import CampaignOption, campaign_path, plain_console, scratch_table

if TYPE_CHECKING:
    from ambuscade.table import Table

Exportable = Literal["scene", "log", "party", "template"]


def examples() -> None:
    """List the scenes that come with Ambuscade."""
    from ambuscade.formats.examples import examples as shipped

    rows = [(example.name, example.rules, example.title) for example in shipped()]
    _list(("Name", "Rules", "Scene"), rows, "Open one with `ambuscade serve NAME` or `ambuscade play NAME`.")


def encounters(*, campaign: CampaignOption = None) -> None:
    """List the campaign's encounters, the last played first."""
    from ambuscade.storage.log import stage

    with _copy_of(campaign) as table:
        rows = [
            (
                str(one.id),
                one.name + " (current)" * one.is_current,
                one.rules,
                stage(one.phase, one.round),
                _when(one.played),
            )
            for one in table.encounters()
        ]
    advice = "Resume one with `ambuscade play --encounter NUMBER`." if rows else "There are no encounters yet."
    _list(("Number", "Encounter", "Rules", "Stands at", "Last played"), rows, advice)


def export(
    what: Exportable, file: Path | None = None, /, *, encounter: int | None = None, campaign: CampaignOption = None
) -> None:
    """Save an encounter as a scene file, or its log, or the party. No file is overwritten.

    Parameters
    ----------
    what
        scene: YAML, zipped with the map's picture if it has one. log: the rulings, as Markdown.
        party: a spreadsheet (CSV). template: a blank spreadsheet to fill in and import.
    file
        The file to make, or a folder to make it in. The default is this folder.
    encounter
        Its number in `ambuscade encounters`. The default is the current one.
    """
    from ambuscade.model.errors import BadInput

    name, data = _exported(what, encounter, campaign)
    target = _target(file, name)
    if name.endswith(".zip") and target.suffix.casefold() != ".zip":
        target = target.with_suffix(".zip")
    made = False
    try:
        with target.open("xb") as opened:
            made = True
            opened.write(data)
    except FileExistsError:
        raise BadInput(f"{target} already exists. Name another file: `ambuscade export {what} FILE`.") from None
    except OSError as error:
        if made:
            target.unlink()
        raise BadInput(f"{target} could not be saved: {error.strerror}.") from None
    plain_console().print(f"Saved {target}", soft_wrap=True)


def backup(file: Path | None = None, /, *, campaign: CampaignOption = None) -> None:
    """Copy the whole campaign to a new file. It can be open meanwhile.

    Parameters
    ----------
    file
        The file to make, or a folder to make it in. The default is this folder.
    """
    with _copy_of(campaign) as table:
        name = f"{campaign_path(campaign).stem}-{datetime.now():%Y-%m-%d-%H%M%S}.db"
        target = table.campaign.back_up(_target(file, name))
    plain_console().print(f"Saved {target}", soft_wrap=True)


def restore(backup: str | None = None, /, *, campaign: CampaignOption = None) -> None:
    """List the campaign's backups, or go back to one. What it replaces is set aside, not deleted.

    Parameters
    ----------
    backup
        A number from the list, or a backup's file.
    """
    from ambuscade.storage import backups

    path = campaign_path(campaign).resolve()
    numbered = {str(number): file for number, file in enumerate(backups.backups_of(path), 1)}
    if backup is None:
        rows = [
            (number, f"{_when(backups.made_at(file))} {backups.described(file)}".strip(), file.name)
            for number, file in numbered.items()
        ]
        advice = "Go back to one with `ambuscade restore NUMBER`." if rows else f"{path} has no backups beside it."
        _list(("Number", "Made", "File"), rows, advice)
        return
    aside = backups.restore(path, numbered.get(backup) or Path(backup).expanduser())
    plain_console().print(f"Restored {path}" + (f"\nWhat was there is now {aside}" if aside else ""), soft_wrap=True)


def _copy_of(campaign: Path | None) -> "Table":
    from ambuscade.model.errors import BadInput

    if not campaign_path(campaign).exists():
        raise BadInput(f"There is no campaign at {campaign_path(campaign)}. One is made when you first play.")
    return scratch_table(None, campaign)


def _exported(what: Exportable, encounter: int | None, campaign: Path | None) -> tuple[str, bytes]:
    from ambuscade.formats.party_sheet import party_csv, party_template
    from ambuscade.formats.scene.writing import file_stem

    if what == "template":
        return "party-template.csv", party_template()
    with _copy_of(campaign) as table:
        if what == "party":
            return "party.csv", party_csv(member.sheet for member in table.campaign.party())
        if encounter is not None:
            table.resume(encounter)
        if what == "log":
            return f"{file_stem(table.encounter)}.md", table.log_as_markdown().encode()
        scene = table.export()
        return scene.name, scene.data


def _target(file: Path | None, name: str) -> Path:
    place = (file or Path()).expanduser()
    return place / name if place.is_dir() else place


def _when(moment: datetime) -> str:
    return f"{moment:%a %d %b %Y, %H:%M}"


def _list(headers: Sequence[str], rows: Iterable[Sequence[str]], advice: str) -> None:
    from rich.table import Column, Table

    table = Table(*(Column(header, overflow="fold") for header in headers), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console = plain_console()
    if table.rows:
        console.print(table, "")
    console.print(as_invoked(advice), style="dim", soft_wrap=True)
