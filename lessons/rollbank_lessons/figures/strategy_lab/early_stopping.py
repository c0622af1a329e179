"""Tournaments between equal bots: the more often you check, the more false winners you find."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import ceil
from random import Random
from statistics import NormalDist
from typing import Any

import numpy as np
import param
from bokeh.models import ColumnDataSource, HoverTool, NumeralTickFormatter
from bokeh.plotting import figure
from numpy.typing import NDArray

from rollbank_lessons.figures.resumable import Resumable
from rollbank_lessons.kit import Chart, Colours, action
from rollbank_lessons.kit.data_table import Rows

TOURNAMENTS, GAMES = 100, 2000
GAPS = {"At the end": GAMES, "Every 500": 500, "Every 50": 50, "Every game": 1}
"""The choices of when to check, each with the number of games between two checks."""
DRAWN_EVERY = 25
"""A tournament's line has a point after each this many games."""
WINNING_LEAD = NormalDist().inv_cdf(0.975) * np.sqrt(np.arange(GAMES + 1))
"""By games played, the lead above which the 95% error band does not contain 50%."""


@cache
def false_winner_chance(gap: int) -> float:
    """The exact chance that equal bots seem unequal at some check, `gap` games after the last."""
    between_checks = _chances_of_wins(gap)
    # By number of wins, from `fewest` up: the chance of being there with no winner named.
    undecided, fewest = np.ones(1), 0
    for games in range(gap, GAMES + 1, gap):
        undecided = np.convolve(undecided, between_checks)
        least_undecided = max(ceil((games - WINNING_LEAD[games]) / 2), fewest)
        undecided = undecided[least_undecided - fewest : games - least_undecided - fewest + 1]
        fewest = least_undecided
    return float(1 - undecided.sum())


def _chances_of_wins(games: int) -> NDArray[np.float64]:
    """The chance of each number of wins, from 0 to `games`, for one of two equal bots."""
    ways = accumulate(
        range(games), lambda ways, wins: ways * (games - wins) // (wins + 1), initial=1
    )
    total = 2**games
    return np.array([each / total for each in ways])


def stopping_game(leads: NDArray[np.int64], gap: int) -> int | None:
    """The game at which a check first names a winner. `leads[n]` is the lead after n games."""
    checks = np.flatnonzero(abs(leads[::gap]) > WINNING_LEAD[::gap])
    return int(checks[0]) * gap if checks.size else None


@lru_cache(maxsize=1)
def _leads_from(seed: int) -> list[NDArray[np.int64]]:
    flips = np.frombuffer(Random(seed).randbytes(TOURNAMENTS * GAMES), np.uint8) % 2
    results = np.where(flips, 1, -1).reshape(TOURNAMENTS, GAMES)
    return list(np.pad(results.cumsum(axis=1), ((0, 0), (1, 0))))


class LeadLines(Chart):
    """One line for each tournament. A line that was stopped with a winner is red."""

    def __init__(self) -> None:
        super().__init__("Equal bots, 100 tournaments", "Games played", "Wins minus losses", 300)
        self.legend = {"No winner": "observed", "False winner": "red"}
        self.counts: list[tuple[str, int, float]] = []

    def show(self, leads: Sequence[NDArray[np.int64]], gap: int, description: str) -> None:
        stops = [stopping_game(each, gap) for each in leads]
        ends = [stop or GAMES for stop in stops]
        games = [[*range(0, end, DRAWN_EVERY), end] for end in ends]
        lines = [each[drawn].tolist() for each, drawn in zip(leads, games, strict=True)]
        data: dict[str, Sequence[Any]] = {
            "games": games,
            "leads": lines,
            "end": ends,
            "lead": [line[-1] for line in lines],
            "stopped": [1 if stop else 0 for stop in stops],
            "stopped alpha": [0.55 if stop else 0 for stop in stops],
            "unstopped alpha": [0 if stop else 0.25 for stop in stops],
        }
        self.update(data, description)

    def rows(self) -> Rows:
        return [("When you check", "Count of false winners", "Exact chance"), *self.counts]

    def build(self, source: ColumnDataSource, colours: Colours) -> figure:
        plot = self.blank_plot(colours, x_range=(-20, GAMES * 1.06), y_range=(-150, 150))
        plot.xaxis.formatter = NumeralTickFormatter(format="0,0")
        plot.xaxis.ticker = list(range(0, GAMES + 1, 500))
        plot.multi_line(
            "games", "leads", source=source, color=colours.observed, alpha="unstopped alpha"
        )
        plot.multi_line("games", "leads", source=source, color=colours.red, alpha="stopped alpha")
        games = np.arange(0, GAMES + 1, 5)
        for limit in (WINNING_LEAD[games], -WINNING_LEAD[games]):
            plot.line(games, limit, color=colours.ink, line_dash="dashed", width=2)
        ends = plot.scatter(
            "end", "lead", source=source, color=colours.red, alpha="stopped", size=7
        )
        tips = [("Games played", "@end{0,0}"), ("Wins minus losses", "@lead")]
        plot.add_tools(HoverTool(renderers=[ends], tooltips=tips))
        return plot


class EarlyStopping(Resumable):
    """Each game is a coin flip. Changing when to check judges the same games again."""

    template = "early_stopping.html"
    tournaments, games = TOURNAMENTS, GAMES

    gap: param.Selector[int] = param.Selector(objects=GAPS, label="When do you check?")
    seed = param.Integer(None, doc="Decides every game, once the tournaments have been run.")
    checked = param.List(doc="The gaps that have been tried on these tournaments.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = LeadLines()
        self.replot()

    @property
    def leads(self) -> list[NDArray[np.int64]]:
        """For each tournament, one bot's wins minus losses after each game."""
        return [] if self.seed is None else _leads_from(self.seed)

    def false_winners(self, gap: int) -> int:
        return sum(stopping_game(each, gap) is not None for each in self.leads)

    @property
    def exact(self) -> float:
        return false_winner_chance(self.gap)

    @action
    def run(self) -> None:
        self.seed = self.rng.getrandbits(32)

    @param.depends("gap", "seed", watch=True)
    def replot(self) -> None:
        if not self.leads:
            self.chart.counts = []
            self.chart.show([], self.gap, "Each tournament will be one line.")
            return
        self.checked = sorted({*self.checked, self.gap})
        self.chart.counts = [
            (words, self.false_winners(gap), false_winner_chance(gap))
            for words, gap in GAPS.items()
            if gap in self.checked
        ]
        said = f"{self.false_winners(self.gap)} of {TOURNAMENTS} tournaments named a false winner."
        self.chart.show(self.leads, self.gap, said)
