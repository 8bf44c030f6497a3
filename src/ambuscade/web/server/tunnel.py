"""A Cloudflare quick tunnel, run with the `cloudflared` that the GM has installed."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from threading import Thread

from ambuscade.model.errors import Refusal
from ambuscade.model.words import one_line
from ambuscade.web.server.public import PublicAddress

# A program that was started with a double click may not have these on its PATH.
USUAL_PLACES = (
    "cloudflared",
    "/opt/homebrew/bin/cloudflared",
    "/usr/local/bin/cloudflared",
    f"{os.environ.get('PROGRAMFILES(X86)')}/cloudflared/cloudflared.exe",
)
# When it fails, it names the service that it asked, at api.trycloudflare.com.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")


def cloudflared() -> str | None:
    return next(filter(None, map(shutil.which, USUAL_PLACES)), None)


class Tunnel:
    """It has neither an `address` nor a `fault` while it starts. `changed` is called from another thread."""

    def __init__(self, local_url: str, changed: Callable[[], object]) -> None:
        program = cloudflared()
        if not program:
            raise Refusal("cloudflared is not installed on this computer.")
        self.address: PublicAddress | None = None
        self.fault: str | None = None
        try:
            self._process = subprocess.Popen(
                [program, "tunnel", "--no-autoupdate", "--url", local_url],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise Refusal(f"cloudflared could not be started: {error.strerror}.") from None
        Thread(target=self._follow, args=[changed], daemon=True).start()

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def _follow(self, changed: Callable[[], object]) -> None:
        last_words = ""
        with self._process:
            for line in self._process.stdout or ():
                last_words = one_line(line)[:300] or last_words
                if not self.address and (found := _ADDRESS.search(line)):
                    self.address = PublicAddress.read(found[0])
                    changed()
        self.address, self.fault = None, last_words or "It gave no reason."
        changed()


class Internet:
    """How players far away reach the table, if they can. It is closed until the GM opens it."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self.tunnel: Tunnel | None = None
        self._given: PublicAddress | None = None
        self._changed = changed

    @property
    def address(self) -> PublicAddress | None:
        tunnel = self.tunnel
        return tunnel.address if tunnel else self._given

    def use(self, address: PublicAddress) -> None:
        """The GM runs a tunnel or proxy there."""
        self.close()
        self._given = address

    def open_tunnel(self, local_url: str) -> None:
        if not self.tunnel or self.tunnel.fault:
            self.tunnel, self._given = Tunnel(local_url, self._changed), None

    def close(self) -> None:
        tunnel, self.tunnel, self._given = self.tunnel, None, None
        if tunnel:
            tunnel.stop()
