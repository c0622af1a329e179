"""Tables and dice for a cell to show, on the site and in JupyterLab."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from markupsafe import Markup

from rollbank_lessons.kit import Chart, Figure, die, numbers, templates
from rollbank_lessons.kit.styles import stylesheet

MOST_ROWS = 200
MOST_DICE = 200
_COLOURS = {"G": "green", "Y": "yellow", "R": "red"}


class Shown:
    """Something that a cell shows as HTML."""

    def __init__(self, html: Markup) -> None:
        self._html = html

    def __html__(self) -> Markup:
        return self._html

    def _repr_html_(self) -> str:
        """JupyterLab has none of our styles, so they come along, fenced in by `@scope`."""
        styles = stylesheet(("rollbank_lessons.kit", "rollbank_lessons.learning"))
        scoped = styles.replace(":root", ":scope")
        body = f'<div class="live" style="background: var(--card)">{self._html}</div>'
        return f"<div><style>@scope {{{scoped}}}</style>{body}</div>"


class ChartCard(Figure):
    """Lets a bare `Chart` be a cell's last value."""

    template = "chart_card.html"

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self.chart = chart


def faces(dice: Iterable[int | str] | int) -> list[int | str]:
    """The faces in "33314", "GGYR", [3, 1] or ["green", "red"]."""
    if isinstance(dice, int):
        dice = str(dice)
    if isinstance(dice, str):
        dice = [dice] if dice in (*_COLOURS.values(), "blank") else dice.replace(" ", "").upper()
    return [
        face if isinstance(face, str) and len(face) > 1 else _face(str(face))
        for face in islice(dice, MOST_DICE)
    ]


def _face(letter: str) -> int | str:
    return int(letter) if letter.isdecimal() else _COLOURS.get(letter, letter)


def inline_dice(dice: Iterable[int | str] | int) -> Markup:
    """Dice the size of words."""
    return Markup('<span class="inline-dice">{}</span>').format(
        Markup("").join(map(die, faces(dice)))
    )


def show_dice(dice: Iterable[int | str] | int) -> Shown:
    """A row of dice: `show_dice("33314")`, `show_dice("GGYR")`, `show_dice(["green", "red"])`."""
    drawn = Markup("").join(map(die, faces(dice)))
    return Shown(Markup('<div class="dice left shown-dice">{}</div>').format(drawn))


def table(rows: Mapping[Any, Any] | Iterable[Iterable[Any]], headings: Sequence[str] = ()) -> Shown:
    """A table of a dictionary or of rows. A Fraction between 0 and 1 is read out as a chance."""
    given = rows.items() if isinstance(rows, Mapping) else rows
    cells = [[_cell(value) for value in row] for row in islice(given, MOST_ROWS + 1)]
    return Shown(
        templates.render(
            "rollbank_lessons/learning/table.html",
            headings=headings,
            rows=cells[:MOST_ROWS],
            cut=len(cells) > MOST_ROWS,
        )
    )


def chances_table(chances: Mapping[int, Fraction | float]) -> Shown:
    return table({key: numbers.chance(each) for key, each in chances.items()}, ["Value", "Chance"])


def read_out(value: Fraction) -> str:
    """5/36 = 13.9%, about 1 in 7; or 25/3, about 8.33."""
    if 0 < value < 1:
        return numbers.chance(value)
    about = f", about {numbers.number(value, 2)}" if value.denominator > 1 else ""
    return numbers.fraction(value) + about


def written(value: object) -> str:
    """A value as a learner would write it: 1,200 or 5/36 or 13.24."""
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int | Fraction):
        return numbers.fraction(value)
    if isinstance(value, float):
        return f"{value:.4g}" if not abs(value) >= 100 else numbers.number(value, 1)
    return str(value)


def _cell(value: object) -> object:
    if isinstance(value, Fraction) and value.denominator > 1:
        return numbers.chance(value) if 0 < value < 1 else numbers.number(value, 2)
    return value if hasattr(value, "__html__") else written(value)
