"""Fox looks one roll ahead and Squirrel to the end of the turn: their running averages."""

from typing import Any

import numpy as np
from bokeh.models import ColumnDataSource, HoverTool, NumeralTickFormatter, Range1d
from bokeh.plotting import figure

from rollbank import MostPoints, OneAhead, simulate_turns, turn_odds
from rollbank_lessons.figures.roll_or_bank.outcomes import RULES
from rollbank_lessons.kit import Chart, Colours, Figure, action

BOTS = (OneAhead(), MostPoints())
MOST_TURNS = 100_000


class RunningAverages(Chart):
    def __init__(self) -> None:
        super().__init__("Average points a turn, so far", "Turns played", "Points a turn")
        self.legend = {"Fox": "violet", "Squirrel": "green", "Exact": "exact mark"}

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(
            colours, x_axis_type="log", x_range=Range1d(0.9, 1.6 * MOST_TURNS), y_range=(-1, 31)
        )
        plot.xaxis.formatter = NumeralTickFormatter(format="0a")
        for bot, colour, marker in zip(
            BOTS, (colours.violet, colours.green), ("square", "circle"), strict=True
        ):
            plot.line("Turns", f"{bot.name}, exact", source=source, color=colours.exact, width=2)
            plot.line("Turns", bot.name, source=source, color=colour, width=2.5)
            dots = plot.scatter("Turns", bot.name, source=source, color=colour, marker=marker)
        tips = [("Turns", "@Turns{0,0}"), *((bot.name, f"@{bot.name}{{0.00}}") for bot in BOTS)]
        plot.add_tools(HoverTool(renderers=[dots], tooltips=tips, mode="vline"))
        return plot


class LongRun(Figure):
    template = "long_run.html"
    bots = BOTS

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = RunningAverages()
        self.clear()

    @property
    def turns(self) -> int:
        return int(self.points.shape[1])

    @property
    def can_play(self) -> bool:
        return self.turns < MOST_TURNS

    @action
    def clear(self) -> None:
        self.points = np.zeros((len(BOTS), 0), np.int64)
        self.exact: list[float] = []
        names = [bot.name + ending for bot in BOTS for ending in ("", ", exact")]
        self.chart.update(
            {name: [] for name in ("Turns", *names)},
            "Each bot's average will be drawn here as it plays.",
        )

    @action
    def play(self, turns: int) -> None:
        turns = min(turns, MOST_TURNS - self.turns)
        if not turns:
            return
        self.exact = self.exact or [turn_odds(RULES, bot).mean for bot in BOTS]
        more = [simulate_turns(RULES, bot, turns, self.rng.getrandbits(32)) for bot in BOTS]
        self.points = np.hstack([self.points, more])
        marks = sorted({round(mark) for mark in np.geomspace(1, self.turns, 50).tolist()})
        data: dict[str, list[float]] = {"Turns": list(marks)}
        for bot, sums, exact in zip(BOTS, self.points.cumsum(1), self.exact, strict=True):
            data[bot.name] = [int(sums[mark - 1]) / mark for mark in marks]
            data[f"{bot.name}, exact"] = [exact] * len(marks)
        said = (
            f"{bot.name} averages {data[bot.name][-1]:.2f}, against an exact {exact:.2f}."
            for bot, exact in zip(BOTS, self.exact, strict=True)
        )
        self.chart.update(data, " ".join(said))
