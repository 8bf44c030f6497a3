"""Bytes into text, as editors and spreadsheet programs save it."""

import re

from charset_normalizer import from_bytes

from ambuscade.model.errors import BadInput

LIKE_A_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
"""Text that starts so is exported behind an apostrophe, which a spreadsheet program takes to mean "text"."""


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16 and Western Windows text. Raises `BadInput`."""
    # Its guesses from how natural the text looks garble names and minus signs, so it is given nothing to guess from.
    best = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=10,
        language_threshold=2,
        preemptive_behaviour=False,
    ).best()
    if best is None or "\0" in (text := str(best)):
        raise BadInput("this is not a text file; save it as UTF-8 and try again")
    return text
