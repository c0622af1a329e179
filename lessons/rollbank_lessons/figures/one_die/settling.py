"""One Toss Up die, and each colour's share of the rolls so far."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import param
from bokeh.models import ColumnDataSource, CustomJSTickFormatter, HoverTool, NoOverlap, Range1d
from bokeh.plotting import figure

from rollbank import TossUp
from rollbank_lessons.figures.trials import COLOURS, Trials
from rollbank_lessons.kit import Chart, Colours, numbers

RULES = TossUp()
EXACT = {
    colour: Fraction(RULES.sides.count(symbol), len(RULES.sides))
    for symbol, colour in COLOURS.items()
}
MARKERS = {"green": "circle", "yellow": "triangle", "red": "x"}
RECENT = 12
THINNING = 40
"""A roll is plotted when it is 1/40 further along than the last, which is every roll at first."""

Tally = tuple[int, ...]


class Shares(Chart):
    """A line for each colour, on an axis where each step is ten times as many rolls."""

    def __init__(self) -> None:
        super().__init__("Each colour's share so far", "Rolls so far", "Share of rolls", 300)
        self.history: Sequence[Tally] = ()

    def show(self, history: Sequence[Tally], exact: bool) -> None:
        self.history = history
        rolls = [sum(tally) for tally in history]
        data: dict[str, Sequence[Any]] = {"rolls": rolls}
        for place, colour in enumerate(EXACT):
            data[colour] = [tally[place] / n for tally, n in zip(history, rolls, strict=True)]
        self.legend = {"Exact chance": "exact mark"} if exact else {}
        text = "Three lines will show the share of green, yellow and red as you roll."
        if history:
            shares = ", ".join(f"{name} {numbers.percent(data[name][-1])}" for name in EXACT)
            text = f"After {numbers.plural(rolls[-1], 'roll')}: {shares}."
        self.update(data, text)
        if self.plot is not None:
            self._dress(self.plot)

    def _dress(self, plot: figure) -> None:
        """Fit the axis, move the lines' tips, and show or hide the exact chances."""
        plot.x_range.end = 1.6 * max([10, *self.data["rolls"]])
        self._tips.data = {name: column[-1:] for name, column in self.data.items()}
        self._exact.visible = bool(self.legend)

    def rows(self) -> Sequence[Sequence[object]]:
        names = [colour.capitalize() for colour in EXACT]
        kinds = "{} share", "{}, exact chance", "{}s"
        shares = zip(*self.data.values(), strict=True)
        exact = [chance if self.legend else None for chance in EXACT.values()]
        return [
            ["Rolls", *(kind.format(name) for kind in kinds for name in names)],
            *([*share, *exact, *tally] for share, tally in zip(shares, self.history, strict=True)),
        ]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(
            colours, True, x_axis_type="log", x_range=Range1d(0.85, 13), y_range=(-0.04, 1.04)
        )
        plot.xaxis.ticker = [10**power for power in range(8)]
        plot.xaxis.formatter = CustomJSTickFormatter(code="return tick.toLocaleString('en')")
        plot.xaxis.update(major_label_text_font_size="12px", major_label_policy=NoOverlap())
        self._tips = ColumnDataSource(syncable=False)
        self._exact = plot.hspan(
            y=list(map(float, EXACT.values())),
            line_color=colours.exact,
            line_width=2,
            line_dash=[8, 5],
        )
        self._dress(plot)
        for name, marker in MARKERS.items():
            style = {"color": getattr(colours, name), "line_width": 3}
            line = plot.line("rolls", name, source=source, line_join="round", **style)
            plot.scatter("rolls", name, source=self._tips, marker=marker, size=11, **style)
        tips = [(name.capitalize(), f"@{name}{{0.0%}}") for name in EXACT]
        plot.add_tools(
            HoverTool(renderers=[line], tooltips=[("Rolls", "@rolls{0,0}"), *tips], mode="vline")
        )
        return plot


class Settling(Trials):
    template = "settling.html"
    chances = EXACT

    exact = param.Boolean(False, doc="Whether the exact chances are shown.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Shares()
        self.clear()

    def forget(self) -> None:
        super().forget()
        self.tally: Tally = (0,) * len(EXACT)
        self.history: list[Tally] = []
        self.recent = ""

    def attempt(self, times: int) -> None:
        rolls = self.simulate(RULES, times, 1)
        running = np.cumsum(rolls.counts, 0, np.int64) + self.tally
        due = sum(self.history[-1]) if self.history else 0
        while (due := due + 1 + due // THINNING) <= self.trials + times:
            self.history.append(tuple(running[due - self.trials - 1].tolist()))
        self.tally = tuple(running[-1].tolist())
        newest = "".join(rolls.dice(row) for row in range(max(0, times - RECENT), times))
        self.recent = (self.recent + newest)[-RECENT:]

    @param.depends("exact", watch=True)
    def replot(self) -> None:
        behind = self.history and self.history[-1] != self.tally
        self.chart.show([*self.history, self.tally] if behind else self.history, self.exact)
