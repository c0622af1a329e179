"""What stands under every picture of data: its numbers as a table, and as a CSV file."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import isnan

from markupsafe import Markup

from rollbank_lessons.kit import numbers, templates

Rows = Sequence[Sequence[object]]
"""Headings, then data. None is a value that is not known, or not yet revealed."""

TABLE_ROWS = 200
"""The table shows this many rows; the CSV file has them all."""


def chart_foot(
    title: str, rows: Rows | None, toggle: str, download: str, arg: object = None
) -> Markup:
    """Buttons that call the actions `toggle` and `download`, over the table if there are `rows`."""
    headings, *data = rows or [()]
    shown = [list(map(_cell, row, map(str, headings))) for row in data[:TABLE_ROWS]]
    return templates.render(
        "rollbank_lessons/kit/chart_foot.html",
        title=title,
        headings=headings,
        rows=None if rows is None else shown,
        more=len(data) - len(shown),
        toggle=toggle,
        download=download,
        arg=arg,
    )


def csv_name(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-") + ".csv"


def _cell(value: object, heading: str) -> object:
    if not isinstance(value, float | Fraction):
        return numbers.number(value) if isinstance(value, int) else "" if value is None else value
    if isnan(value):
        return ""
    if 0 <= value <= 1:
        if isinstance(value, Fraction) or "chance" in heading.lower():
            return numbers.chance(value)
        if "share" in heading.lower():
            return numbers.percent(value)
    return numbers.number(value, 4).rstrip("0").rstrip(".")
