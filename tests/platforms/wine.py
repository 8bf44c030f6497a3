"""Windows' own Python under Wine, on a drive C: that is made afresh."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

from playing import ROOT

PYTHON, WHEELS = ROOT / ".platforms" / "windows", ROOT / ".platforms" / "wheels"
PROJECT = ("run.py", "Ambuscade.bat", "pyproject.toml", "constraints.txt", "README.md", "LICENSE", "NOTICE.md")
PATIENCE = 120


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """`folder` holds a copy of the project, as a GM with an accent and a space in their name has unzipped it."""

    def __init__(self, home):
        self.prefix, shims = home / "prefix", home / "shims"
        self.folder = self.prefix / "drive_c" / "José Álvarez" / "Ambuscade"
        _link_random_numbers(shims)
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # Wine's own C library lacks functions that numpy calls.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
            "WINEPATH": ";".join(map(windows_path, (PYTHON, PYTHON / "Library" / "bin"))),
            "PIP_CONFIG_FILE": "nul",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": windows_path(WHEELS),
        }
        self.prefix.mkdir()
        self.switch_on()
        shutil.copy(shims / "bcryptprimitives.dll", self.prefix / "drive_c" / "windows" / "system32")
        shutil.copytree(ROOT / "src", self.folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
        for name in PROJECT:
            shutil.copy(ROOT / name, self.folder)

    def switch_on(self):
        # Wine's services would otherwise start with the first program, and hold its output open.
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "wineboot", "--init")

    def switch_off(self):
        """Ends every program on this drive at once, as a power cut would."""
        self._quietly("wineserver", "--kill", check=False)
        self._quietly("wineserver", "--wait")

    def _quietly(self, *command, check=True):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self._environment, timeout=PATIENCE, check=check, **nowhere)

    def run(self, *command, typed="", status=0):
        done = subprocess.run(
            ["wine", *command],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=self.folder,
            env=self._environment,
            timeout=PATIENCE,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def ambuscade(self, *arguments, **options):
        return self.run("python", "run.py", *arguments, **options)

    def play(self, *arguments, lines=()):
        """The state after the last line."""
        done = self.ambuscade("play", "--json", *arguments, typed="".join(f"{line}\r\n" for line in lines))
        return json.loads(done.stdout.splitlines()[-1])["state"]

    @contextmanager
    def serving(self, *arguments):
        """Gives what `serve --json` prints. It ends with a power cut."""
        command = ["wine", "python", "run.py", "serve", "--json", "--no-browser", "--port", "0", *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=self.folder, env=self._environment, **pipes) as server:
            try:
                yield json.loads(server.stdout.readline())
            finally:
                self.switch_off()
            assert server.stdout.read() == b""
        self.switch_on()


def _link_random_numbers(folder):
    """pydantic asks for random numbers from a library that Wine 8 lacks. This one passes the call on."""
    folder.mkdir()
    (folder / "exports.def").write_text("LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    command = ["ld", "-m", "i386pep", "-shared", "-e", "0", "-o", "bcryptprimitives.dll", "exports.def"]
    subprocess.run(command, cwd=folder, check=True)
