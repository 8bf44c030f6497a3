"""The server's peak memory with each Universal VTT map in a folder. It needs Linux, for /proc.

    python benchmarks/map_memory.py FOLDER

A fresh server takes the upload, places a sneaker and a guard, and serves the GM's picture and overlay and a phone's
drawing and tiles.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from ambuscade.files.uvtt import read_map
from ambuscade.model.square import Square

TARGET_MB = 400
SCENE = "creatures: [{name: Wren, side: party}, {base: Guard}]"


def play_on(data: bytes, gm: httpx.Client, phone: httpx.Client) -> None:
    map = read_map(data).map
    gm.post("/map/file", content=data).raise_for_status()
    for line in (f"place Wren {Square(map.width // 2, map.height // 2)}", "place Guard A1", "infiltrate", "next"):
        gm.post("/api/commands", json={"line": line}).raise_for_status()
    for path in ("/", "/map/drawing", "/map/exposure?creature=1", *[f"/map/picture/{map.picture}"] * bool(map.picture)):
        gm.get(path).raise_for_status()
    tiling = phone.get("/map/drawing").json()["tiling"]
    for column, row, _ in tiling["tiles"] if tiling else ():
        phone.get(f"/map/tile/{column}/{row}").raise_for_status()


def peak_megabytes(path: Path, folder: Path) -> float:
    scene = folder / "scene.yaml"
    scene.write_text(SCENE, encoding="utf-8")
    options = ["--port", "0", "--no-browser", "--json", "--campaign", str(folder / f"{path.stem}.db")]
    command = [sys.executable, "-m", "ambuscade", "serve", str(scene), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            ready = json.loads(server.stdout.readline())
            gm, phone = (
                httpx.Client(
                    base_url=ready["url"], headers={"Authorization": f"Bearer {key}"}, trust_env=False, timeout=120
                )
                for key in (ready["gm_key"], ready["seats"]["Wren"])
            )
            play_on(path.read_bytes(), gm, phone)
            status = Path(f"/proc/{server.pid}/status").read_text(encoding="utf-8")
            return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
        finally:
            server.terminate()


if __name__ == "__main__":
    maps = sorted(Path(sys.argv[1]).glob("*vtt")) if len(sys.argv) == 2 else []
    if not maps:
        sys.exit("Name a folder that holds Universal VTT maps.")
    peaks = []
    with TemporaryDirectory() as name:
        for path in maps:
            peaks.append(peak_megabytes(path, Path(name)))
            print(f"{path.name}: {peaks[-1]:.0f} MB (target {TARGET_MB})", flush=True)
    sys.exit(0 if max(peaks) < TARGET_MB else 1)
