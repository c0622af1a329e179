"""A file or pasted text as rows of cells, however a spreadsheet saved it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rollbank_lessons.kit import Upload
from rollbank_lessons.kit.spreadsheet import FORMULA_STARTS
from rollbank_site.classroom.alphabets import Reading, readings
from rollbank_site.errors import InputError

MOST_BYTES = 1_000_000
MOST_ROWS = 5_000
MOST_COLUMNS = 250
TOO_BIG = "That is over the limit of 1 MB. Save just the names or tallies, as CSV."
_DELIMITERS = "\t;,"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_RULED = re.compile(r"|```\w*|[-=_]{3,}")
"""A row that is blank, or only marks the edge of a table."""
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")


class Row(NamedTuple):
    number: int
    """As a spreadsheet numbers it, blank rows included."""
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def fault(self, cause: str) -> InputError:
        return InputError(f"Row {self.number}: {cause}")

    def check_width(self, header: "Row") -> None:
        if any(self.cells[len(header.cells) :]):
            raise self.fault("this has more cells than there are headings. Is there a stray comma?")


def contents(upload: Upload) -> bytes:
    if upload.data is None:
        unread = "It could not be read. Choose it again, with no more than 500 files at once."
        raise InputError(TOO_BIG if upload.size > MOST_BYTES else unread)
    return upload.data


def ways_to_read(data: bytes) -> list[Reading]:
    """The encodings that a file may be in, likeliest first. There are none for Unicode."""
    return readings(data) if _unicode(data) is None else []


def decode(data: bytes, encoding: str = "") -> str:
    """A file's text. If it isn't Unicode, it is read in `encoding`, or else the likeliest one."""
    if data.startswith(_WORKBOOKS):
        raise InputError("That is a workbook. Save it as CSV, or copy its cells and paste them.")
    text = _unicode(data)
    seen = data.decode("latin-1") if text is None else text
    if "\0" in seen.rstrip("\0") or seen.startswith(("%PDF", "{\\rtf")):
        raise InputError("That is not a plain text file. Save it as CSV, or paste its text.")
    return data.decode(encoding or readings(data)[0].encoding, "replace") if text is None else text


def read_rows(source: bytes | str) -> list[Row]:
    """The rows that hold anything, with each cell trimmed."""
    if len(source) > MOST_BYTES:
        raise InputError(TOO_BIG)
    text = _UNSEEN.sub("", source if isinstance(source, str) else decode(source))
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text))
    text = re.sub(r"(?i)\Asep=.\n", "\n", text).rstrip(_DELIMITERS + " \n")
    if text.count("\n") >= MOST_ROWS:
        raise InputError(f"That is over the limit of {MOST_ROWS:,} rows.")
    rows, number, delimiter = [], 0, _delimiter(text)
    stray_quote = _has_stray_quote(text, delimiter)
    try:
        for number, cells in enumerate(_split(text, delimiter), 1):
            if any(cells[MOST_COLUMNS:]):
                raise Row(number, ()).fault(f"that is over the limit of {MOST_COLUMNS} columns.")
            row = Row(number, tuple(map(_tidy, cells[:MOST_COLUMNS])))
            if sum(cell.count("\n") for cell in cells) > 1 and (len(cells) == 1 or stray_quote):
                raise row.fault('a quotation mark (") opens here and takes in the rows below.')
            if not _RULED.fullmatch("".join(row.cells)):
                rows.append(row)
    except csv.Error:
        raise Row(number + 1, ()).fault("this is too long to be a name or a tally.") from None
    return rows


def plain(cell: str) -> str:
    """A cell as it is compared with a heading: lower case, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", cell.casefold()).replace("_", " ")
    return " ".join(re.sub(r"[^\w\s]", "", letters).split())


def _unicode(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data[:200].count(0) * 3 > len(data[:200]):
        mark = codecs.BOM_UTF16_LE if data[0] else codecs.BOM_UTF16_BE
        return (mark + data).decode("utf-16", "replace")
    try:
        return data.decode("utf-8", "replace" if data.startswith(codecs.BOM_UTF8) else "strict")
    except UnicodeDecodeError:
        return None


def _split(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _has_stray_quote(text: str, delimiter: str) -> bool:
    try:
        list(_split(text, delimiter, strict=True))
    except csv.Error:
        return True
    return False


def _delimiter(text: str) -> str:
    """The one found on most lines. A comma comes last, since names and numbers hold commas too."""
    lines = re.sub(r'"[^"\n]*"', "", text[:20_000]).splitlines()
    return max(
        _DELIMITERS, key=lambda mark: sum(mark in line for line in lines) * (2 - (mark == ","))
    )


def _tidy(cell: str) -> str:
    cell = " ".join(cell.split())
    guarded = cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS)
    return cell[1:] if guarded else cell
