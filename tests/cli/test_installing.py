"""Ambuscade as a user gets it: installed into an empty environment, away from this folder."""

import json
import os
import shutil
import subprocess
import sys
import venv
from contextlib import contextmanager

import pytest
from playing import ROOT

PROJECT = ("pyproject.toml", "README.md", "LICENSE", "NOTICE.md", ".gitignore")


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(autouse=True)
def away_from_the_source(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in PROJECT:
        shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(source, folder):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, source)
    return next(folder.glob("*.whl"))


def as_git_url(source, _):
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], ["commit", "-m", "Ambuscade"]):
        call(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@contextmanager
def serving(program, folder):
    command = [program, "serve", "manor", "--json", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.terminate()


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_once_installed_it_runs_the_demo_in_the_browser(package, source, tmp_path, browser):
    venv.create(tmp_path / "empty", symlinks=os.name != "nt")
    programs = tmp_path / "empty" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "empty", "install", "--no-compile")
    call(*pip, "--constraint", ROOT / "constraints.txt", package(source, tmp_path))
    with serving(programs / "ambuscade", tmp_path) as ready:
        key = {"Authorization": f"Bearer {ready['gm_key']}"}
        with browser.new_context(extra_http_headers=key) as context:
            page, faults = context.new_page(), []
            page.on("pageerror", lambda error: faults.append(error))
            page.on("response", lambda response: response.status < 400 or faults.append(response.url))
            page.goto(ready["url"])
            page.locator("battle-map").wait_for()
            with page.expect_response("**/api/commands*"):
                page.keyboard.press("Space")
            assert page.request.get(f"{ready['url']}/api/state").json()["state"]["phase"] == "stealth"
            assert not faults
