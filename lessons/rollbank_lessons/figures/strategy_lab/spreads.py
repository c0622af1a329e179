"""Two totals to bank at, and the turns that each gives, back to back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import param
from bokeh.models import ColumnDataSource, CustomJSTickFormatter, HoverTool
from bokeh.plotting import figure
from bokeh.transform import factor_cmap

from rollbank import Distribution, TossUp, simulate_turns, turn_odds
from rollbank_lessons.kit import Chart, Colours, Figure, action, numbers

RULES = TossUp()
HIGHEST = 40
"""The highest total to bank at that the lab's sliders offer."""


@cache
def exact_turn(bank_at: int) -> Distribution[float]:
    return turn_odds(RULES, bank_at)


@dataclass
class Trial:
    """One strategy, and the turns that it has played."""

    name: str
    bank_at: int
    seen: Counter[int] = field(default_factory=Counter)
    latest: list[int] = field(default_factory=list)

    @property
    def exact(self) -> Distribution[float]:
        return exact_turn(self.bank_at)

    @property
    def average(self) -> float:
        return sum(points * times for points, times in self.seen.items()) / self.seen.total()


class Spreads(Chart):
    """One strategy's bars rise from the axis, and the other's hang from it."""

    def __init__(self) -> None:
        super().__init__("What a turn banks", "Points banked (0 is a bust)", "Share of turns", 340)
        self.legend = {"What happened": "observed", "Exact chance": "exact mark"}
        self._trials: Sequence[Trial] = ()
        self._bands: ColumnDataSource | None = None

    def show(self, trials: Sequence[Trial]) -> None:
        self._trials = trials
        rows = self.rows()[1:]
        signs = [1 if row[0] == trials[0].name else -1 for row in rows]
        data = {
            "points": [row[2] for row in rows],
            "observed": [sign * row[3] for sign, row in zip(signs, rows, strict=True)],
            "exact": [sign * row[4] for sign, row in zip(signs, rows, strict=True)],
            "side": signs,
            "name": [row[0] for row in rows],
            "share": [numbers.percent(row[3]) for row in rows],
            "chance": [numbers.chance(row[4]) for row in rows],
        }
        said = (
            f"{trial.name} averages {trial.exact.mean:.1f} points with a spread of "
            f"{trial.exact.spread:.1f}, and busts in {numbers.percent(trial.exact.chance(0))} "
            "of turns."
            for trial in trials
        )
        self.update(data, " ".join(said))
        if self._bands is not None:
            self._bands.data = self._band_data()

    def rows(self) -> Sequence[Sequence[Any]]:
        return [
            ["Strategy", "Banks at", "Points", "Observed share", "Exact chance"],
            *(
                [each.name, each.bank_at, points, each.seen[points] / (each.seen.total() or 1), p]
                for each in self._trials
                for points, p in each.exact.items()
            ),
        ]

    def _band_data(self) -> dict[str, list[Any]]:
        turns = [trial.exact for trial in self._trials]
        return {
            "mean": [turn.mean for turn in turns],
            "low": [turn.mean - turn.spread for turn in turns],
            "high": [turn.mean + turn.spread for turn in turns],
            "y": [0.9, -0.9],
            "name": [trial.name for trial in self._trials],
        }

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(colours, x_range=(-6, 50), y_range=(-1.02, 1.02))
        plot.yaxis.formatter = CustomJSTickFormatter(code="return Math.abs(tick * 100) + '%'")
        self._bands = ColumnDataSource(self._band_data(), syncable=False)
        tone = factor_cmap("name", [colours.violet, colours.green], self._bands.data["name"])
        bands = {"source": self._bands, "color": tone}
        plot.quad(left="low", right="high", top="y", bottom=0, alpha=0.12, **bands)
        plot.segment("low", "y", "high", "y", line_width=4, line_cap="round", **bands)
        plot.scatter("mean", "y", marker="diamond", size=20, **bands)
        font = {"text_font": colours.font, "text_font_style": "bold", "text_font_size": "15px"}
        plot.text(49, "y", "name", text_align="right", text_baseline="middle", **font, **bands)
        plot.hspan(y=[0], color=colours.muted)
        bars = {"x": "points", "source": source}
        reach = plot.vbar(top="side", width=1, alpha=0, **bars)
        plot.vbar(top="exact", width=1, color=colours.exact, alpha=0.25, line_color=None, **bars)
        plot.vbar(top="observed", width=0.7, color=colours.observed, line_color=None, **bars)
        plot.vbar(top="exact", bottom="exact", width=1, color=colours.exact, line_width=3, **bars)
        tips = [("Turn", "@name banks @points"), ("Happened", "@share"), ("Exact", "@chance")]
        plot.add_tools(HoverTool(renderers=[reach], tooltips=tips))
        return plot


class TwoStrategies(Figure):
    template = "spreads.html"
    highest = HIGHEST

    violet = param.Integer(8, bounds=(1, HIGHEST))
    green = param.Integer(27, bounds=(1, HIGHEST))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Spreads()
        self.clear()

    @property
    def turns(self) -> int:
        return self.trials[0].seen.total()

    @action
    @param.depends("violet", "green", watch=True)
    def clear(self) -> None:
        self.trials = (Trial("Violet", self.violet), Trial("Green", self.green))
        self.chart.show(self.trials)

    @action
    def play(self, turns: int) -> None:
        for trial in self.trials:
            points = simulate_turns(RULES, trial.bank_at, turns, self.rng.getrandbits(32)).tolist()
            trial.seen.update(points)
            trial.latest = (trial.latest + points)[-12:]
        self.chart.show(self.trials)
