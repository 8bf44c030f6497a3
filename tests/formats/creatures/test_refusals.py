import io
import json
import zipfile
from contextlib import suppress
from random import Random

import creature_samples as samples
import openpyxl
import pytest

from ambuscade.model import limits
from ambuscade.model.errors import BadInput

ODDITIES = [
    None,
    True,
    -1,
    0,
    1e308,
    10**30,
    float("nan"),
    "",
    "x",
    "-",
    "1/0",
    "@prof",
    "\ud800",
    [],
    [[]],
    {},
    [None],
]
SHEET = b'Name,HP,AC,Dex,Init,Speed,Senses,Saves\nWren,27 (5d8),15,18,+4,30 ft.,darkvision 60,"Dex +5"\nBo,9,,8,-1,,,\n'


def workbook(far_cell="B2"):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "HP"])
    book.active["A2"], book.active[far_cell] = "Wren", 27
    book.save(file)
    return file.getvalue()


def zip_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/workbook.xml", b" " * (limits.CREATURE_FILE_BYTES + 1))
    return file.getvalue()


REFUSED = {
    "is empty": lambda: " \n",
    "a PDF": lambda: b"%PDF-1.7",
    "a picture": lambda: b"\x89PNG\r\n",
    "a web page": lambda: "<!doctype html>\n<html><body></body></html>",
    "a map": lambda: {"resolution": {"map_size": {}}},
    "make the character public": lambda: {"success": False, "data": None},
    "holds no creature": lambda: {"spell": []},
    "no creatures are here": lambda: "Dear diary\nnothing happened\n",
    "stops short": lambda: json.dumps(samples.dndbeyond())[:300],
    "broken at line 1": lambda: '{"name": "Wren",}',
    "never closed": lambda: 'Name,HP\n"Wren,27\nBo,9\n',
    "not a whole xlsx": lambda: workbook()[:-200],
    "20 MB at most": lambda: b"x" * (limits.CREATURE_FILE_BYTES + 1),
    "nests too deeply": lambda: "[" * 200_000,
    "10,000 rows": lambda: "Name,HP\n" + "A,1\n" * 200_000,
    "1,000,000 cells": lambda: workbook("XFD9000"),
    "once it is unpacked": zip_bomb,
    "5,000 creatures at most": lambda: [[{"name": "A", "str": 1, "dex": 1}] * 4000] * 2,
    "more than 5,000 entries": lambda: [{"name": "A", "str": 1, "dex": 1}] * 5001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(read, cause):
    with pytest.raises(BadInput, match=cause):
        read(REFUSED[cause]())


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("sample", samples.EVERY)
def test_odd_values_anywhere_in_a_file_raise_nothing_else(read, sample):
    random, accepted = Random(1), 0
    for _ in range(120):
        root = sample()
        for holder, key in random.sample(list(places(root)), 3):
            holder[key] = random.choice(ODDITIES)
        with suppress(BadInput):
            accepted += len(read(root).creatures)
    assert accepted > 10


@pytest.mark.parametrize("whole", [SHEET, workbook()], ids=["csv", "xlsx"])
def test_damaged_sheets_raise_nothing_else(read, whole):
    random, refused = Random(1), 0
    for _ in range(200):
        data = bytearray(whole)
        for _ in range(3):
            at = random.randrange(len(data))
            data[at : at + random.randrange(4)] = random.choices(b'",;\t\n\r\0+-(/9\xff', k=random.randrange(4))
        try:
            read(bytes(data))
        except BadInput:
            refused += 1
    assert refused
