"""Sets Ambuscade up in a private folder beside this file, and runs it.

    python3 run.py              the table, in the browser
    python3 run.py play manor   any other command; `python3 run.py --help` lists them
    python3 run.py --test       the tests; what follows is handed to pytest

Only the first run needs the internet.
"""

# There is no "#!" line: some versions of Windows' `py` follow it to the Store's stand-in for Python.

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SOURCE = ROOT / "src"
PINS = ROOT / "constraints.txt"

# What the tests run: its Debian package, and the names that it goes by.
PROGRAMS = {
    "chromium": (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        f"{os.environ.get('PROGRAMFILES')}/Google/Chrome/Application/chrome.exe",
    ),
    "nodejs": ("node",),
    "git": ("git",),
}


# For the test of playing online, which is skipped on other systems if they are missing.
PROXY = {"haproxy": ("haproxy", "/usr/sbin/haproxy"), "openssl": ("openssl",)}


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    """Its output goes to standard error, which leaves standard output to the product's JSON."""
    return subprocess.call([str(word) for word in command], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def is_debian() -> bool:
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text("utf-8").splitlines()


def install_on_debian(*packages: str) -> bool:
    if not is_debian():
        return False
    sudo = () if os.geteuid() == 0 else ("sudo",)
    if sudo and not shutil.which("sudo"):
        return False
    say(f"Installing {' and '.join(packages)} with apt-get.")
    apt = (*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    succeeds(*apt, "update")
    return succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)


def make_environment() -> None:
    """One that was cut off half made, or whose Python has since been removed, is made again."""
    if PYTHON.exists() and succeeds(PYTHON, "-c", "import importlib.util as u, sys; sys.exit(not u.find_spec('pip'))"):
        return
    if not importlib.util.find_spec("ensurepip") and not install_on_debian("python3-venv"):
        sys.exit("This Python comes without its venv module. Install the package python3-venv, and try again.")
    try:
        venv.create(HOME, clear=True, symlinks=os.name != "nt", with_pip=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"{HOME} could not be made: {error}\nMove this folder to a place that you can write to.")


def set_up(extras: str) -> None:
    """Does nothing, and needs no network, unless the folder has moved or what it depends on has changed."""
    recipe = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()).hexdigest()
    stamp = HOME / f"ready{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == recipe:
        return
    say(f"Setting Ambuscade up in {HOME}. This takes a minute, once.")
    make_environment()
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f"{ROOT}{extras}")
    # A Python that is newer than the pinned versions has no ready-made builds of them.
    pinned = ("--constraint", PINS, "--only-binary", ":all:", "--quiet", "--quiet")
    if not succeeds(*pip, *pinned) and not succeeds(*pip, "--prefer-binary"):
        sys.exit("Ambuscade could not be set up. The first run needs the internet: check that, and try again.")
    shorten_source_path()
    for ready in (stamp, HOME / "ready"):
        ready.write_text(recipe, "utf-8")


def shorten_source_path() -> None:
    """pip notes the source's whole path in UTF-8. Windows reads it in another encoding, and may then fail to start."""
    for note in HOME.glob("**/site-packages/*ambuscade*.pth"):
        note.write_text(os.path.relpath(SOURCE, note.parent), "ascii")


def find_programs() -> None:
    needed = PROGRAMS | PROXY if is_debian() else PROGRAMS
    missing = [package for package, names in needed.items() if not any(map(shutil.which, names))]
    if missing and not install_on_debian(*missing):
        sys.exit(f"The tests need {' and '.join(missing)}. Install that, and try again.")


def hand_over(*arguments: str) -> int:
    command = [str(PYTHON), "-P", "-m", *arguments]
    # The product does not count on pip's note of its source, which iCloud hides from Python.
    os.environ["PYTHONPATH"] = str(SOURCE)
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl+C reaches both, and is the product's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        sys.exit(f"Ambuscade needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org.")
    if arguments[:1] != ["--test"]:
        set_up("")
        os.environ["AMBUSCADE_COMMAND"] = f"{'py' if os.name == 'nt' else 'python3'} {Path(__file__).name}"
        return hand_over("ambuscade", *arguments)
    set_up("[test]")
    find_programs()
    os.chdir(ROOT)
    return hand_over("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
