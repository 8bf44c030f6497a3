"""The options that several subcommands take, and the table that they open."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter
from platformdirs import user_data_path

if TYPE_CHECKING:
    from rich.console import Console

    from ambuscade.table import Table

# The model's own `RulesId` would load pydantic, which `--help` can do without.
RulesOption = Literal["dnd2014", "dnd2024", "pf1"]
Switch = Annotated[bool, Parameter(negative=(), show_default=False)]
SeedOption = Annotated[int | None, Parameter(help="A number that makes the dice repeatable.")]
CampaignOption = Annotated[
    Path | None,
    Parameter(help="The campaign's file. The default is in your data folder.", env_var="AMBUSCADE_CAMPAIGN"),
]


def campaign_path(campaign: Path | None) -> Path:
    return (campaign or user_data_path("Ambuscade", appauthor=False) / "campaign.db").expanduser()


def open_table(scene: str | None, campaign: Path | None, seed: int | None = None) -> "Table":
    from ambuscade.table import Table

    return Table.open(scene, campaign=campaign_path(campaign), seed=seed)


def scratch_table(scene: str | None, campaign: Path | None) -> "Table":
    """A table on a copy of the campaign, which may be open elsewhere or not exist yet."""
    from ambuscade.table import Table

    return Table.open(scene, campaign=campaign_path(campaign), save=False)


def plain_console(stderr: bool = False) -> "Console":
    """One that takes a creature's name for text, whatever is in it."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)
