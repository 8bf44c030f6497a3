"""`ambuscade import`."""

import json as json_text
from collections.abc import Iterable, Mapping
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from ambuscade.cli.bestiary import as_json, figures_table
from ambuscade.cli.shared import CampaignOption, RulesOption, Switch, open_table, plain_console, scratch_table

if TYPE_CHECKING:
    from ambuscade.formats.importers import Corrections, Imported

Several = Annotated[tuple[str, ...], Parameter(negative=(), show_default=False)]


def import_files(
    *files: Path,
    dry_run: Switch = False,
    column: Several = (),
    set_: Annotated[Several, Parameter(name="--set")] = (),
    rules: RulesOption = "dnd2014",
    campaign: CampaignOption = None,
    json: Switch = False,
) -> None:
    """Add characters and monsters to the campaign, from spreadsheets or other tools' files.

    Parameters
    ----------
    files
        CSV, TSV, xlsx or ods, or JSON from D&D Beyond, Foundry, Improved Initiative, 5etools or Open5e.
    dry_run
        Show what would be read, and save nothing.
    column
        Say what a spreadsheet's column holds, as in "Sneakiness=stealth" or "Level=ignore".
    set_
        Correct a value, as in "Wren:hp=27" or "Rex:side=foes".
    rules
        The rule set, for a file that does not name its edition.
    json
        Print JSON, for scripts.
    """
    from ambuscade.model.errors import BadInput
    from ambuscade.storage.importing import save

    if not files:
        raise BadInput("name a file to import, as in `ambuscade import party.csv`")
    corrections = _corrections(column, set_)
    read = {path: _read(path, rules, corrections) for path in _matching(files)}
    if unused := corrections.unused_by(read.values()):
        raise BadInput(f"`{unused[0]}`: there is no such column or creature to correct")
    found = [one for imported in read.values() for one in imported.creatures]
    with (scratch_table if dry_run else open_table)(None, campaign) as table:
        statuses = {change.found.sheet.name: change.status for change in save(table.campaign, found)}
    if json:
        _print_json(list(read.values()))
    else:
        for path, imported in read.items():
            _show(path, imported, statuses)
        print("Nothing was saved." if dry_run else "Saved.")


def _matching(files: Iterable[Path]) -> list[Path]:
    """Windows' shells leave wildcards to the program. A name that exists is taken as it is."""
    found: list[Path] = []
    for path in files:
        matches = [] if path.exists() else sorted(glob(str(path).replace("[", "[[]")))  # noqa: PTH207
        found += [Path(match) for match in matches] or [path]
    return found


def _corrections(columns: tuple[str, ...], settings: tuple[str, ...]) -> "Corrections":
    from ambuscade.formats.importers import Corrections
    from ambuscade.model.errors import BadInput

    if not all("=" in column for column in columns):
        raise BadInput('write --column as "HEADER=FIELD", as in "Sneakiness=stealth"')
    values: dict[str, dict[str, str]] = {}
    for setting in settings:
        target, equals, value = setting.partition("=")
        name, _, field = target.rpartition(":")
        if not (name and equals):
            raise BadInput('write --set as "NAME:FIELD=VALUE", as in "Wren:hp=27"')
        values.setdefault(name, {})[field] = value
    return Corrections({header: field for header, _, field in (one.rpartition("=") for one in columns)}, values)


def _read(path: Path, rules: RulesOption, corrections: "Corrections") -> "Imported":
    from ambuscade.formats.importers import UnknownColumns, read_creatures
    from ambuscade.model import limits
    from ambuscade.model.errors import BadInput
    from ambuscade.model.words import one_line

    shown = one_line(str(path))
    try:
        with path.open("rb") as file:
            imported = read_creatures(file.read(limits.CREATURE_FILE_BYTES + 1), rules, corrections)
    except OSError as error:
        raise BadInput(f"{shown} cannot be read: {error.strerror}") from None
    except UnknownColumns as error:
        raise BadInput(f'{shown}: {error}. Or say what a column holds: --column "HEADER=stealth"') from None
    except BadInput as error:
        raise BadInput(f"{shown}: {error}") from None
    faults = [f"{one.key}: {one.reason}" for one in imported.skipped]
    if not imported.creatures:
        raise BadInput("\n  ".join([f"{shown}: no creature in it can be used", *faults[:10]]))
    for fault in faults:
        plain_console(stderr=True).print(f"{shown}: skipped {fault}", style="yellow", soft_wrap=True)
    return imported


def _print_json(read: list["Imported"]) -> None:
    found = [one for imported in read for one in imported.creatures]
    report = {
        "creatures": [as_json(one.sheet) | {"side": "party" if one.player else "foes"} for one in found],
        "assumed": [note for imported in read for note in imported.assumed],
        "ignored": [note for imported in read for note in imported.ignored],
        "skipped": [f"{one.key}: {one.reason}" for imported in read for one in imported.skipped],
    }
    print(json_text.dumps(report))


def _show(path: Path, imported: "Imported", statuses: Mapping[str, str]) -> None:
    from ambuscade.model.words import counted, one_line

    console = plain_console()
    console.print(f"{one_line(path.name)}: {imported.source}, {counted(len(imported.creatures), 'creature')}\n")
    rows = []
    for one in imported.creatures:
        remarks = ["party" if one.player else "foe", statuses.get(one.sheet.name, ""), *one.sheet.features]
        rows.append((one.sheet, ", ".join(filter(None, remarks))))
    console.print(figures_table(rows, "Notes"), "")
    for label, notes in (("Assumed", imported.assumed), ("Ignored", imported.ignored)):
        for note in notes:
            console.print(f"{label}: {note}", style="dim")
