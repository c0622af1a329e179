"""The part of a two-player turn that lies beyond the target, where hot dice need the most work.

There the value of a full hand depends only on the mover's lead, and on the mover's chance of
winning after a bust. So it is solved once, on a grid of those chances, and each position of the
win table interpolates between the grid points.
"""

from collections.abc import Generator

import numpy as np

from rollbank.game.rules import Rules
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.fresh_dice import horizon, solve_laps
from rollbank.solver.lap import lap_of
from rollbank.solver.reach import final_round_reach

GRID_POINTS = 1024
"""The number of grid points between win chances 0 and 1. The largest laps get half as many."""
MOST_POINTS_AT_ONCE = 64


class BeyondTarget:
    """The value of a full hand by lead and grid point. Points are solved as they are needed."""

    def __init__(self, rules: Rules) -> None:
        self._lap = lap = lap_of(rules)
        target = rules.target // rules.step
        # If the final round is one roll, a lead of more than one lap's gain is already certain.
        leads = target + horizon(rules) if rules.final_round == "turn" else lap.most_gain
        self._holds = 1 - final_round_reach(rules).chances(1 + np.arange(leads + lap.most_gain + 1))
        self._points = GRID_POINTS if rules.solvable_on_device else GRID_POINTS // 2
        self._values = np.full((len(self._holds), self._points), np.nan)
        self.laps_solved = 0
        self._batch = min(lap.batch, MOST_POINTS_AT_ONCE)

    def values(self, leads: Ints, busts: Floats) -> Generator[None, None, Floats]:
        """Return the value of a full hand at each lead. It yields after each sweep.

        Args:
            leads: Shape (totals, positions): the mover's lead, if the turn were banked.
            busts: Shape (positions,): the mover's chance of winning after a bust.
        """
        nearest = np.round(busts * (self._points - 1)).astype(np.intp).clip(1, self._points - 2)
        wanted = np.append(nearest - 1, nearest + 1) // self._batch
        for first in (self._batch * np.flatnonzero(np.bincount(wanted))).tolist():
            if np.isnan(self._values[0, first]):
                yield from self._solve(np.arange(first, min(first + self._batch, self._points)))
        # Read each value off the parabola through the three nearest grid points.
        cells = np.minimum(leads, len(self._holds) - 1) * self._points + nearest
        low, middle, high = (self._values.take(cells + side) for side in (-1, 0, 1))
        x = busts * (self._points - 1) - nearest
        values: Floats = low * (x * (x - 1) / 2) + middle * (1 - x * x) + high * (x * (x + 1) / 2)
        return values

    def _solve(self, points: Ints) -> Generator[None, None, None]:
        bank = np.repeat(self._holds[:, None], len(points), axis=1)
        fresh, last_leads = bank.copy(), np.full(len(points), len(bank) - self._lap.most_gain - 1)
        for laps in solve_laps(self._lap, bank, points / (self._points - 1), fresh, last_leads):
            self.laps_solved += laps
            yield
        self._values[:, points] = fresh
