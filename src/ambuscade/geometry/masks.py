"""Sets of squares: as an array of [row, column], as the bits of one integer, and as text."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.square import Square

Mask = NDArray[np.bool_]


def pack(mask: Mask) -> str:
    """One bit for each square, in hexadecimal."""
    return np.packbits(mask, axis=None, bitorder="little").tobytes().hex()


def unpack(text: str, width: int, height: int) -> Mask:
    return from_bytes(bytes.fromhex(text) or b"\0", width, height)


def from_bits(bits: int, width: int, height: int) -> Mask:
    return from_bytes(bits.to_bytes(width * height // 8 + 1, "little"), width, height)


def from_bytes(bits: bytes, width: int, height: int) -> Mask:
    squares = np.unpackbits(np.frombuffer(bits, np.uint8), count=width * height, bitorder="little")
    return squares.view(np.bool_).reshape(height, width)


def to_bits(mask: Mask) -> int:
    """Square (x, y) is bit y * width + x."""
    return int.from_bytes(np.packbits(mask, axis=None, bitorder="little").tobytes(), "little")


def bits_of(squares: Iterable[Square], width: int) -> int:
    return sum(1 << y * width + x for x, y in set(squares))


def mask_of(squares: Iterable[Square], width: int, height: int) -> Mask:
    mask = np.zeros((height, width), np.bool_)
    mask.flat[[y * width + x for x, y in squares]] = True
    return mask


def squares_in(mask: Mask) -> list[Square]:
    return [Square(x, y) for y, x in np.argwhere(mask).tolist()]


def grown(mask: Mask) -> Mask:
    """The squares, and those beside them, diagonals included."""
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return wide
