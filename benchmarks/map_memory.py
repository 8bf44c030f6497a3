"""The server's peak memory with a large map, and what a phone is sent of its picture. It needs Linux, for /proc.

A fresh server takes the upload, places a sneaker and a guard, and serves the GM's picture and overlay and a phone's
drawing and tiles. The baseline is the same server before the upload.
"""

import json
import re
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import httpx
from generated_map import generated_map
from PIL import Image
from target import Target

from ambuscade.formats.uvtt import read_map
from ambuscade.model.square import Square

SIDE, PIXELS_PER_SQUARE = 60, 80
SCENE = "creatures: [{name: Wren, side: party}, {base: Guard}]"


def generated_file() -> bytes:
    """A picture of 23 million pixels, in WebP, which takes the most memory to read."""
    picture = BytesIO()
    Image.effect_noise((600, 600), 60).resize((SIDE * PIXELS_PER_SQUARE,) * 2).convert("RGB").save(
        picture, "WEBP", method=0
    )
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": SIDE, "y": SIDE}, "pixels_per_grid": PIXELS_PER_SQUARE}
    walls = [[{"x": x1, "y": y1}, {"x": x2, "y": y2}] for x1, y1, x2, y2 in generated_map().walls]
    image = b64encode(picture.getvalue()).decode()
    return json.dumps({"format": 0.3, "resolution": size, "line_of_sight": walls, "image": image}).encode()


def play_on(data: bytes, gm: httpx.Client, phone: httpx.Client) -> int:
    """Returns the bytes of picture that the phone was sent."""
    map = read_map(data).map
    gm.post("/map/file", content=data).raise_for_status()
    for line in (f"place Wren {Square(map.width // 2, map.height // 2)}", "place Guard A1", "infiltrate", "next"):
        gm.post("/api/commands", json={"line": line}).raise_for_status()
    for path in ("/", "/map/drawing", "/map/exposure?creature=1", *[f"/map/picture/{map.picture}"] * bool(map.picture)):
        gm.get(path).raise_for_status()
    tiling = phone.get("/map/drawing").json()["tiling"]
    tiles = tiling["tiles"] if tiling else ()
    return sum(len(phone.get(f"/map/tile/{column}/{row}").raise_for_status().content) for column, row, _ in tiles)


def peak_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text(encoding="utf-8")
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def measure(folder: Path, file: Path | None) -> Iterator[Target]:
    if sys.platform != "linux":
        print("Not measured: it needs Linux.")
        return
    data = file.read_bytes() if file else generated_file()
    scene = folder / "scene.yaml"
    scene.write_text(SCENE, encoding="utf-8")
    options = ["--port", "0", "--no-browser", "--json", "--campaign", str(folder / "campaign.db")]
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
            gm.get("/").raise_for_status()
            before = peak_megabytes(server.pid)
            sent = play_on(data, gm, phone)
            peak = peak_megabytes(server.pid)
        finally:
            server.terminate()
    detail = f"{peak / before:.1f} times the {before:.0f} MB without a map; a phone got {sent / 1000:.0f} kB of picture"
    yield Target(f"The server with {file.name if file else 'a large map'}", peak, "at most", 400, detail, "MB")
