"""What dropped files of creatures would bring, with the GM's corrections."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field

from ambuscade.formats.importers import Corrections, Found, Imported, UnknownColumns, read_creatures
from ambuscade.formats.importers.imported import TextLine
from ambuscade.model.errors import BadInput
from ambuscade.model.fields import Strict
from ambuscade.model.options import RulesId
from ambuscade.web.prepare.files.uploads import Upload


class Corrected(Strict):
    """The GM's changes to one file. `values` and `left_out` go by a creature's key."""

    columns: dict[str, str] = Field(default_factory=dict)
    values: dict[str, dict[str, str]] = Field(default_factory=dict)
    side: Literal["", "party", "foes"] = ""
    left_out: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Preview:
    name: str
    corrected: Corrected
    imported: Imported
    error: str = ""

    @property
    def chosen(self) -> list[Found]:
        return [one for one in self.imported.creatures if one.key not in self.corrected.left_out]

    def lines_by_key(self) -> dict[str, list[TextLine]]:
        """A pasted text's lines, by the creature that they are part of. The rest are under an empty key."""
        lines: dict[str, list[TextLine]] = {}
        for line in self.imported.lines:
            if line.text.strip() and (line.key or not line.used):
                lines.setdefault(line.key, []).append(line)
        return lines


def preview_of(file: Upload, rules: RulesId, corrected: Corrected) -> Preview:
    """A file that cannot be read spoils no other."""
    try:
        imported = read_creatures(file.data, rules, Corrections(corrected.columns, corrected.values))
    except BadInput as error:
        columns = error.columns if isinstance(error, UnknownColumns) else ()
        return Preview(file.name, corrected, Imported("", columns=columns), str(error))
    creatures = tuple(
        replace(one, player=corrected.side == "party")
        if corrected.side and "side" not in corrected.values.get(one.key, {})
        else one
        for one in imported.creatures
    )
    return Preview(file.name, corrected, replace(imported, creatures=creatures))
