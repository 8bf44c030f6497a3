"""`ambuscade serve`, which is also what plain `ambuscade` does."""

from typing import Annotated

from cyclopts import Parameter, validators

from ambuscade.cli.shared import CampaignOption, SeedOption, Switch, open_table, plain_console


def serve(
    scene: str | None = None,
    /,
    *,
    port: Annotated[int | None, Parameter(validator=validators.Number(gte=0, lte=65535))] = None,
    lan: Switch = False,
    no_browser: Switch = False,
    json: Switch = False,
    campaign: CampaignOption = None,
    seed: SeedOption = None,
) -> None:
    """Open the table in the browser.

    Parameters
    ----------
    scene
        A scene file or an example's name, to open as a new encounter. Without one, the last encounter resumes.
    port
        The port to listen on; 0 picks a free one.
    lan
        Let the players' phones join over the local network.
    no_browser
        Print the address, and open nothing.
    json
        Print one line of JSON when the table is ready, for scripts.
    """
    from ambuscade.web import server

    with open_table(scene, campaign, seed) as table:
        for notice in table.notices:
            plain_console(stderr=True).print(notice)
        server.serve(table, port=port, lan=lan, browser=not no_browser, as_json=json)
