"""A spell's note. Its part in square brackets only describes what the clauses carry out."""

import re

_CARRIED_OUT = re.compile(r"\[(.*?)\]")


def whole_note(note: str) -> str:
    return _CARRIED_OUT.sub(r"\1", note)


def left_to_the_gm(note: str) -> str:
    return _CARRIED_OUT.sub("", note).strip()
