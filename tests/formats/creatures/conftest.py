import json

import pytest

from ambuscade.formats.importers import read_creatures


@pytest.fixture
def read():
    """Imports text, bytes, or else a value as JSON."""

    def read(content, **more):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        return read_creatures(text.encode() if isinstance(text, str) else text, **more)

    return read


@pytest.fixture
def check(read):
    """Asserts some of the figures of a file's only creature, and returns its sheet."""

    def check(content, rules="dnd2014", **figures):
        imported = read(content, rules=rules)
        assert not imported.skipped
        (found,) = imported.creatures
        assert {field: getattr(found.sheet, field) for field in figures} == figures
        return found.sheet

    return check
