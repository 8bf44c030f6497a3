"""A map's picture: fitted to the grid once, as it comes in, and cut into masked tiles for the players."""

import base64
import hashlib
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TypedDict

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ambuscade.geometry.masks import Mask, grown
from ambuscade.model import limits
from ambuscade.model.errors import BadInput

TILE = 8
"""The side of a tile, in squares."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_BACKDROP = (16, 17, 22)
_KEPT_PIXELS, _KEPT_PER_SQUARE = 16_000_000, 128
_SHARED_PIXELS, _SHARED_PER_SQUARE = 6_000_000, 64
_WEBP_PIXELS = 80_000_000
_TOKEN_PIXELS = 128


class NotAPicture(BadInput):
    pass


def key_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()


def size_of(data: bytes) -> tuple[int, int]:
    """In pixels, the right way up."""
    with _opened(data) as image:
        return (image.height, image.width) if _is_on_its_side(image) else image.size


def fitted(
    data: bytes, width: int, height: int, *, keep_shape: bool = False, crop: tuple[int, int, int, int] | None = None
) -> bytes:
    """A JPEG with a whole number of pixels to each square. With `keep_shape` it is padded below, not stretched."""
    with _opened(data) as source:
        across, down = (source.height, source.width) if _is_on_its_side(source) else source.size
        if crop:
            across, down = crop[2] - crop[0], crop[3] - crop[1]
        per_square = max(1, min(round(across / width), _KEPT_PER_SQUARE, math.isqrt(_KEPT_PIXELS // (width * height))))
        size = width * per_square, height * per_square
        if source.format == "JPEG" and source.mode == "RGB" and source.size == size and not (crop or source.getexif()):
            source.load()
            return data
        scaled = (size[0], max(1, round(down * size[0] / across))) if keep_shape else size
        if not crop:
            source.draft(None, (max(scaled),) * 2)
        image = _decoded(source)
        if image.mode not in ("RGB", "RGBA", "RGBX"):
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        ImageOps.exif_transpose(image, in_place=True)
        image = _shrunk(image.crop(crop) if crop else image, scaled)
    canvas = Image.new("RGB", size, _BACKDROP)
    canvas.paste(image, mask=image if image.mode == "RGBA" else None)
    return _jpeg(canvas, quality=86)


def token_picture(data: bytes) -> str:
    """The middle of a picture, small enough to be kept on a creature's sheet, as a data URL."""
    with _opened(data) as source:
        source.draft(None, (2 * _TOKEN_PIXELS,) * 2)
        upright = ImageOps.exif_transpose(source).convert("RGBA")
    saved = BytesIO()
    # A face is nearer the top of a portrait than its middle.
    ImageOps.fit(upright, (_TOKEN_PIXELS,) * 2, centering=(0.5, 0.25)).save(saved, "WEBP", quality=75, alpha_quality=60)
    return f"data:image/webp;base64,{base64.b64encode(saved.getvalue()).decode()}"


class SharedPicture:
    """A smaller copy for the players. `side` is the pixels to a square, and `colours` each square's average."""

    def __init__(self, picture: bytes, width: int, height: int) -> None:
        with _opened(picture) as source:
            most = min(_SHARED_PER_SQUARE, math.isqrt(_SHARED_PIXELS // (width * height)))
            self.side = max(1, min(most, source.width * 3 // (4 * width)))
            size = width * self.side, height * self.side
            source.draft("RGB", size)
            self.image = source.convert("RGB").resize(size, Image.Resampling.HAMMING)
        self.colours = np.asarray(self.image.reduce(self.side))


class Tiling(TypedDict):
    squares: int
    pixels: int
    """To a square."""
    tiles: list[tuple[int, int, str]]
    """The column, row and fingerprint of each tile that shows anything."""


class ExploredPicture:
    """The explored squares and those beside them, where the walls are painted. Nothing here depends on the rest."""

    def __init__(self, shared: SharedPicture, explored: Mask) -> None:
        self._shared = shared
        self._shown = grown(explored)

    @property
    def fingerprint(self) -> str:
        return self._fingerprint(np.s_[:, :])

    def tiling(self) -> Tiling:
        tiles = [(column, row, self._fingerprint(_tile_at(column, row))) for column, row in self._tiles()]
        return Tiling(squares=TILE, pixels=self._shared.side, tiles=tiles)

    def tile(self, column: int, row: int) -> bytes | None:
        if (column, row) not in self._tiles():
            return None
        side = self._shared.side
        mask = Image.fromarray(self._shown[_tile_at(column, row)].repeat(side, axis=0).repeat(side, axis=1))
        left, top = column * TILE * side, row * TILE * side
        tile = Image.new("RGB", mask.size, _BACKDROP)
        tile.paste(self._shared.image.crop((left, top, left + mask.width, top + mask.height)), mask=mask)
        return _jpeg(tile, quality=80)

    def _tiles(self) -> list[tuple[int, int]]:
        rows, columns = self._shown.nonzero()
        return sorted(set(zip((columns // TILE).tolist(), (rows // TILE).tolist(), strict=True)))

    def _fingerprint(self, part: tuple[slice, slice]) -> str:
        shown = self._shown[part]
        return hashlib.blake2b(shown.tobytes() + self._shared.colours[part][shown].tobytes(), digest_size=6).hexdigest()


def _tile_at(column: int, row: int) -> tuple[slice, slice]:
    return np.s_[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(data), formats=_FORMATS)
        with image:
            most = _WEBP_PIXELS if image.format == "WEBP" else limits.PICTURE_PIXELS
            if image.width * image.height > most:
                raise _too_large(most)
            yield image
    except Image.DecompressionBombError:
        raise _too_large(limits.PICTURE_PIXELS) from None
    except UnidentifiedImageError:
        raise NotAPicture("The picture cannot be read. Use a PNG, JPEG or WebP file.") from None
    except (OSError, EOFError, SyntaxError, ValueError):
        raise BadInput("The picture is damaged or cut short. Export or download it again.") from None


def _too_large(most: int) -> BadInput:
    return BadInput(f"The picture has over {most // 1_000_000} million pixels. Export it at a lower resolution.")


def _is_on_its_side(image: Image.Image) -> bool:
    # Asking a PNG for its orientation would decode the whole of it.
    return "exif" in image.info and image.getexif().get(ExifTags.Base.Orientation, 1) in (5, 6, 7, 8)


def _decoded(image: Image.Image) -> Image.Image:
    """Pillow holds four copies of a WebP picture while it loads one. Taking the decoder's own frame makes it three."""
    decoder = getattr(image, "_decoder", None)
    if decoder is None or "exif" in image.info:
        return image
    frame, _ = decoder.get_next()
    vars(image).pop("_decoder")
    mode = "RGBA" if image.mode == "RGBA" else "RGBX"
    return Image.frombuffer(mode, image.size, frame, "raw", mode, 0, 1)


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """In strips, since resizing the whole takes a second copy of it."""
    result = Image.new(image.mode, size)
    scale = image.height / size[1]
    for top in range(0, size[1], 256):
        rows = min(256, size[1] - top)
        first, last = top * scale, min((top + rows) * scale, image.height)
        start = max(0, int(first - 2 * scale))
        strip = image.crop((0, start, image.width, min(image.height, math.ceil(last + 2 * scale))))
        box = (0, first - start, image.width, last - start)
        result.paste(strip.resize((size[0], rows), Image.Resampling.HAMMING, box), (0, top))
    return result


def _jpeg(image: Image.Image, quality: int) -> bytes:
    saved = BytesIO()
    image.save(saved, "JPEG", quality=quality)
    return saved.getvalue()
