"""Spelling out every field of a saved value, so that a later change of default cannot alter an old game.

Each format's records are listed in a file beside this one, which tests/storage/saved_format.py writes.
"""

import json
from pathlib import Path
from typing import Any


class Spelling:
    def __init__(self, saved_format: int) -> None:
        self._records = json.loads(Path(__file__).with_name(f"format_{saved_format}.json").read_text("utf-8"))

    def defaults(self, kind: str) -> dict[str, Any]:
        return dict(self._records[kind]["defaults"])

    def field(self, kind: str, name: str, value: Any) -> Any:
        held = self._records[kind]["holds"].get(name)
        return self.whole(held, value) if held else value

    def whole(self, kind: str, value: Any) -> Any:
        """With the fields that it lacks, and without any that are gone. `[Roll]` is a list, and `{Roll}` a mapping."""
        if value is None:
            return None
        if kind.startswith("["):
            return [self.whole(kind[1:-1], item) for item in value]
        if kind.startswith("{"):
            return {key: self.whole(kind[1:-1], item) for key, item in value.items()}
        record = self._records[kind]
        given = {name: self.field(kind, name, item) for name, item in value.items()}
        fields = record["defaults"] | given
        return {name: fields[name] for name in (*record["needs"], *record["defaults"]) if name in fields}
