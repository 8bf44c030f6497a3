import base64
import struct
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from map_making import points, red_and_blue, saved, uvtt
from PIL import ExifTags, Image

from ambuscade.formats import pictures
from ambuscade.formats.uvtt import NeedsWidth, read_map
from ambuscade.geometry.ground import ground_of
from ambuscade.model import limits
from ambuscade.model.battlemap import Lamp
from ambuscade.model.errors import BadInput
from ambuscade.model.square import Square

REAL_MAPS = sorted((Path(__file__).parents[3] / "shared" / "data" / "maps").glob("*.dd2vtt"))


def is_red(picture, across, down):
    image = Image.open(BytesIO(picture))
    red, _, blue = image.getpixel((int(image.width * across), int(image.height * down)))
    return red > 200 and blue < 60


def test_a_cropped_export_is_moved_to_its_origin_and_clipped():
    walls = [points((0, 12), (30, 12)), points((0, 0), (5, 5)), points((11, 11), (11, 11))]
    lights = [{"position": place, "range": 8} for place in points((12.5, 11.5), (2, 2))]
    map = read_map(uvtt(origin=(10, 10), line_of_sight=walls, lights=lights)).map
    assert map.walls == ((0, 2, 6, 2),)
    assert map.lamps == (Lamp(2.5, 1.5, 20, 40),)


def test_a_hairline_gap_does_not_leak():
    walls = [points((3, 0), (3, 1.47)), points((3, 1.53), (3, 4))]
    file = read_map(uvtt(line_of_sight=walls))
    assert not ground_of(file.map, file.fixtures, False).sees(Square(0, 1), Square(5, 1))


def test_doubled_doors_become_one_and_an_open_portal_is_an_open_door():
    portals = [
        {"bounds": points((3, 1), (3, 2)), "closed": True},
        {"bounds": points((3.05, 2), (3.05, 1)), "closed": True},
        {"bounds": points((1, 3), (2, 3)), "closed": False},
    ]
    file = read_map(uvtt(portals=portals))
    assert file.map.doors == ((3, 1, 3, 2), (1, 3, 2, 3))
    assert file.fixtures.open == {(1, 3, 2, 3)}


def test_objects_are_the_walls_of_a_file_that_has_none():
    table = [points((1, 1), (2, 1))]
    assert read_map(uvtt(objects_line_of_sight=table)).map.walls == ((1, 1, 2, 1),)
    furnished = read_map(uvtt(objects_line_of_sight=table, line_of_sight=[points((4, 0), (4, 4))])).map
    assert (furnished.walls, furnished.objects) == (((4, 0, 4, 4),), ((1, 1, 2, 1),))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_saved_again_by_an_editor_opens(encoding):
    assert read_map(("\n" + uvtt().decode()).encode(encoding)).map.width == 6


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_the_picture_is_kept_under_its_hash_and_is_stable(format):
    file = read_map(uvtt(image=base64.b64encode(saved(red_and_blue(), format)).decode()))
    assert file.map.picture == pictures.key_of(file.picture)
    assert is_red(file.picture, 0.25, 0.5)
    assert not is_red(file.picture, 0.75, 0.5)
    assert read_map(uvtt(image=base64.b64encode(file.picture).decode())).picture == file.picture


def test_a_plain_picture_needs_its_width_and_keeps_its_shape():
    picture = saved(red_and_blue((120, 70)))
    with pytest.raises(NeedsWidth) as asked:
        read_map(picture)
    assert asked.value.pixels == (120, 70)
    file = read_map(picture, 6)
    assert (file.map.width, file.map.height, file.map.walls) == (6, 4, ())
    assert is_red(file.picture, 0.25, 0.8)
    assert not is_red(file.picture, 0.25, 0.97)


@pytest.mark.parametrize("format", ["JPEG", "WEBP"])
def test_a_photograph_is_turned_the_right_way_up(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    file = read_map(saved(red_and_blue(), format, exif=exif), 4)
    assert file.map.height == 6
    assert is_red(file.picture, 0.9, 0.25)


def absurd_png(side):
    png = saved(red_and_blue())
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


BAD_FILES = {
    "empty": (b"", "not a map"),
    "other json": (b'{"name": "Goblin"}', "not a map"),
    "truncated": (uvtt()[:-9], "cut short"),
    "nested": (b'{"a":' + b"[" * 100_000, "damaged"),
    "too wide": (uvtt(size=(201, 4)), "201 by 4"),
    "no size": (uvtt(size=(0, 4)), "0 by 4"),
    "not a number": (uvtt(line_of_sight=[points((0, 0), (float("nan"), 1))]), "line_of_sight"),
    "not a list": (uvtt(portals=3), "portals"),
    "no range": (uvtt(lights=[{"position": {"x": 1, "y": 1}}]), "`range` is missing"),
    "not base64": (uvtt(image=7), "base64"),
    "not a picture": (uvtt(image="AAAA"), "picture cannot be read"),
    "truncated png": (saved(red_and_blue())[:-60], "cut short"),
    "truncated jpeg": (saved(red_and_blue(), "JPEG")[:-100], "cut short"),
    "truncated webp": (saved(red_and_blue(), "WEBP")[:-30], "cut short"),
    "huge picture": (absurd_png(13_000), "million pixels"),
    "absurd picture": (absurd_png(100_000), "million pixels"),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(fault):
    data, cause = BAD_FILES[fault]
    with pytest.raises(BadInput, match=cause):
        read_map(data, 6)


def test_too_many_walls_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "WALLS", 2)
    with pytest.raises(BadInput, match="over 2 wall segments"):
        read_map(uvtt(line_of_sight=[points((0, 0), (1, 1), (2, 0), (3, 1))]))


def test_the_players_copy_is_smaller_and_holds_only_what_is_shown():
    shown = np.zeros((4, 6), bool)
    shown[:, :1] = True
    original = red_and_blue((384, 256))
    altered = original.copy()
    altered.paste("green", (256, 0, 384, 256))
    one, other = (pictures.SharedPicture(pictures.fitted(saved(image), 6, 4), 6, 4) for image in (original, altered))
    assert pictures.ExploredPicture(one, ~shown).fingerprint != pictures.ExploredPicture(other, ~shown).fingerprint
    one, other = pictures.ExploredPicture(one, shown), pictures.ExploredPicture(other, shown)
    assert (one.tile(0, 0), one.fingerprint, one.tiling()) == (other.tile(0, 0), other.fingerprint, other.tiling())
    assert one.tile(1, 0) is None
    assert is_red(one.tile(0, 0), 0.2, 0.5)
    assert not is_red(one.tile(0, 0), 0.45, 0.5)
    assert Image.open(BytesIO(one.tile(0, 0))).width < 384


@pytest.mark.skipif(not REAL_MAPS, reason="the sample maps are not beside this checkout")
@pytest.mark.parametrize("path", REAL_MAPS, ids=lambda path: path.stem)
def test_a_real_map_opens_and_each_of_its_doors_can_be_walked_through(path):
    file = read_map(path.read_bytes())
    map, ground = file.map, ground_of(file.map, file.fixtures, False)
    ends = np.reshape(map.walls, (-1, 2))
    assert ((ends >= -0.01) & (ends <= (map.width + 0.01, map.height + 0.01))).all()
    squares = [Square(x, y) for x in range(map.width) for y in range(map.height)]
    crossed = {door for a in squares for b in ground.neighbours(a) for door in ground.doors_between(a, b)}
    assert crossed == set(map.doors)
