"""What going first is worth, measured in points given to the second player."""

from functools import cache
from typing import Any

import param

from rollbank import Match, Perfect, TossUp, solve, tournament
from rollbank_lessons.figures.playing_to_win.sweep import Sweep, SweepChart
from rollbank_lessons.kit import numbers

RULES = TossUp()
HEAD_STARTS = range(21)


@cache
def first_wins(head_start: int) -> float:
    return float(solve(RULES).table[0, head_start])


class HeadStart(Sweep):
    """Each head start that the learner visits leaves its exact chance on the chart."""

    template = "head_start.html"
    verb, presses, largest_step = "Play", (100, 1000), 1
    settings = HEAD_STARTS

    points = param.Integer(
        0, bounds=(HEAD_STARTS[0], HEAD_STARTS[-1]), label="The second player's head start"
    )
    visited = param.Parameter(frozenset(), doc="The head starts whose exact chance is shown.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = SweepChart("Owl against Owl", "Head start", "First player wins", (0.4, 0.6))
        self._visit()

    @property
    def setting(self) -> int:
        return self.points

    @property
    def fairest(self) -> int:
        return min(HEAD_STARTS, key=lambda points: abs(first_wins(points) - 0.5))

    def shown_chance(self, setting: int) -> float | None:
        return first_wins(setting) if setting in self.visited and not self.answer_hidden else None

    def count_wins(self, times: int) -> int:
        start = Match.at(RULES, (0, self.points))
        return tournament(start, [Perfect()] * 2, times, self.new_seed()).wins[0]

    @param.depends("points", watch=True)
    def _visit(self) -> None:
        self.visited |= {self.points}
        self.replot()

    def describe(self) -> str:
        chance, games = numbers.percent(first_wins(self.points)), self.tries[self.points]
        said = f"Against a head start of {self.points}, the first player's chance is {chance}."
        if self.answer_hidden:
            said = f"The first player plays against a head start of {self.points}."
        return f"{said} It won {self.wins[self.points]:,} of {games:,}." if games else said
