import pytest

from ambuscade.formats.text import decode
from ambuscade.model.errors import BadInput

WESTERN = ["Søren", "Zoë", "Éowyn d’Arc", "Ælfric", "Þór", "é", "Ann", "–1"]
SHAPES = ["{}", "Name;Init\r\n{};+1\r\n", "a,b\n" * 3000 + "{},1\n" + "c,d\n" * 300]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_and_long_files_come_back_as_they_were_written(encoding):
    for word in WESTERN if encoding == "cp1252" else [*WESTERN, "−1", "李", "✨", "Иван"]:
        for shape in SHAPES:
            assert decode(shape.format(word).encode(encoding)) == shape.format(word)


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\x81\x8d\x90"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(BadInput, match="not a text file"):
        decode(data)
