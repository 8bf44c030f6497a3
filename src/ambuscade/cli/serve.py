"""`ambuscade serve`, which is also what plain `ambuscade` does."""

from json import dumps
from threading import Thread
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from ambuscade.cli.shared import CampaignOption, SeedOption, Switch, open_table, plain_console

if TYPE_CHECKING:
    from ambuscade.web.server.serving import Ready


def serve(
    scene: str | None = None,
    /,
    *,
    port: Annotated[int | None, Parameter(validator=validators.Number(gte=0, lte=65535))] = None,
    lan: Switch = False,
    public_url: str | None = None,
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
    public_url
        The HTTPS address of your tunnel or proxy, at which players can join over the internet.
    no_browser
        Print the address, and open nothing.
    json
        Print one line of JSON when the table is ready, for scripts.
    """
    from ambuscade.web.server import serving
    from ambuscade.web.server.public import PublicAddress

    public = None if public_url is None else PublicAddress.read(public_url)
    with open_table(scene, campaign, seed) as table:
        for notice in table.notices:
            plain_console(stderr=True).print(notice)
        serving.serve(
            table, port=port, lan=lan, public=public, ready=lambda ready: _announce(ready, json, not no_browser)
        )


def _announce(ready: "Ready", as_json: bool, opens_browser: bool) -> None:
    import webbrowser

    if as_json:
        print(dumps({"url": ready.url, "gm_key": ready.gm_key, "seats": ready.seats}), flush=True)
    else:
        reach = f"Phones can reach it at {ready.lan_url}" if ready.lan_url else "Only this computer can reach it"
        if ready.public_url:
            reach = f"Players can reach it at {ready.public_url}, once your tunnel or proxy leads to {ready.url}"
        print(f"The table is ready. Your link, for the GM alone:\n\n    {ready.gm_link}\n")
        print(f"{reach}. The Players button invites the others.")
        print("Leave this window open while you play. Ctrl+C stops; the game is always saved.", flush=True)
    if opens_browser:
        # Opening may not return until the browser closes.
        Thread(target=webbrowser.open, args=[ready.gm_link], daemon=True).start()
