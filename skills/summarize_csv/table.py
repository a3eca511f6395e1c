"""Reads CSV text into columns."""

import csv
import io
import re
from dataclasses import dataclass
from decimal import Decimal

# A leading zero marks a code, such as a postcode, and not an amount.
NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?")
SWAP_MARKS = str.maketrans(",.", ".,")


@dataclass
class Column:
    name: str
    cells: list[str]
    # One for each cell, if all that are filled in are numbers.
    numbers: list[Decimal | None] | None


def read_numbers(cells: list[str], decimal_comma: bool) -> list[Decimal | None] | None:
    written = [cell.translate(SWAP_MARKS) for cell in cells] if decimal_comma else cells
    if not any(written) or not all(NUMBER.fullmatch(cell) for cell in written if cell):
        return None
    return [Decimal(cell.replace(",", "")) if cell else None for cell in written]


def read_columns(text: str, decimal_comma: bool) -> list[Column]:
    """Raises `csv.Error` for what is no table."""
    text = text.lstrip("\ufeff\r\n")
    first_line = re.sub(r'"[^"]*"', "", text[:10_000]).partition("\n")[0]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=first_line.count), strict=True)
    names = [name.strip() for name in next(reader, [])]
    # A spreadsheet also saves the empty columns that were once touched.
    while names and not names[-1]:
        names.pop()
    if len(set(names)) < len(names):
        raise csv.Error("two columns have the same name")
    rows = []
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells[len(names) :]):
            raise csv.Error(f"line {reader.line_num} has more cells than the header")
        if any(cells):
            rows.append(cells + [""] * (len(names) - len(cells)))
    if not rows:
        raise csv.Error("it has no rows under its header")
    columns = ([row[index] for row in rows] for index in range(len(names)))
    return [Column(name, cells, read_numbers(cells, decimal_comma)) for name, cells in zip(names, columns, strict=True)]
