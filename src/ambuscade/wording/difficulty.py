"""How hard an encounter is, the same in the terminal and on the page for preparing."""

from ambuscade.model.words import listed
from ambuscade.rules.scene.experience import Difficulty


def difficulty_words(found: Difficulty) -> str:
    """Such as "450 XP: hard"."""
    return f"{found.xp:,} XP{f': {found.rating.word}' if found.rating else ''}"


def left_out(found: Difficulty) -> str:
    """What the figure does not count, or nothing."""
    unrated = f"Not counted, with no challenge: {listed(found.unrated, most=4)}." * bool(found.unrated)
    what = "Counted at the party's average level" if found.rating else "For a rating, give a level to"
    return f"{unrated} {f'{what}: {listed(found.without_level, most=4)}.' * bool(found.without_level)}".strip()
