"""run.py and the launchers, in a folder whose name is not plain."""

import os
import runpy
import shutil
import subprocess
import sys
import venv

import pytest
from playing import ROOT


@pytest.fixture
def folder(tmp_path):
    """A copy of run.py, beside a product that prints its arguments and an environment that pip has not touched."""
    folder = tmp_path / "José Álvarez"
    (folder / "src" / "ambuscade").mkdir(parents=True)
    (folder / "src" / "ambuscade" / "__main__.py").write_text("import sys; print('table', *sys.argv[1:])")
    for name in ("run.py", "Ambuscade.command"):
        shutil.copy(ROOT / name, folder)
    venv.create(folder / ".venv", symlinks=os.name != "nt")
    return folder


def printed(*command, **options):
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(command, capture_output=True, text=True, env=plain, check=True, **options).stdout.strip()


def test_the_product_starts_without_pips_note_of_its_source(folder):
    start = "import run; raise SystemExit(run.hand_over('ambuscade', 'manor'))"
    assert printed(sys.executable, "-c", start, cwd=folder) == "table manor"


def test_that_note_reads_the_same_in_every_encoding(folder):
    run = runpy.run_path(str(folder / "run.py"))
    note = next(folder.glob(".venv/**/site-packages")) / "_editable_impl_ambuscade.pth"
    note.write_text(str(folder / "src"), "utf-8")
    run["shorten_source_path"]()
    assert note.read_bytes().isascii()
    assert printed(run["PYTHON"], "-m", "ambuscade") == "table"


@pytest.mark.skipif(os.name == "nt", reason="It is a shell script.")
def test_the_mac_launcher_runs_the_script_beside_it(folder):
    (folder / "run.py").write_text("import sys; print(sys.version_info >= (3, 11), *sys.argv[1:])")
    assert printed(folder / "Ambuscade.command", "play", cwd=folder.parent) == "True play"
