"""Tiny map files and pictures."""

import json
from io import BytesIO

from PIL import Image


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(size=(6, 4), origin=(0, 0), **fields):
    resolution = {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 10}
    return json.dumps({"format": 0.3, "resolution": resolution, "image": "", **fields}).encode()


def saved(image, format="PNG", **how):
    file = BytesIO()
    image.save(file, format, **how)
    return file.getvalue()


def red_and_blue(size=(120, 80)):
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    return image
