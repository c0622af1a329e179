"""The best chance that one turn reaches each total."""

from functools import lru_cache

import numpy as np

from rollbank.game.rules import Rules
from rollbank.solver import store
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.chain import Chain
from rollbank.solver.lap import Lap, lap_of

BATCH = 16
"""How many problems one sweep solves. More would not fit in the processor's cache."""
NEGLIGIBLE = 1e-15
"""A chance below this is taken to be 0, which ends the table."""


class Reach:
    """The best chance of each turn total, worked out only as far as it is asked for."""

    def __init__(self, lap: Lap, last_roll: bool, known: Floats | None = None) -> None:
        """`known` holds the chances of the first totals, from 0, if they are already at hand."""
        self._lap, self._last_roll, self._chain = lap, last_roll, Chain(lap)
        self._has_more_laps = lap.rules.fresh_dice and not last_roll
        self._chances: Floats = np.ones(1) if known is None else known

    def chances(self, totals: Ints) -> Floats:
        """Return the chance of reaching each of `totals`, in the same shape. Below 1 it is 1."""
        highest = int(totals.max())
        while len(self._chances) <= highest and self._chances[-1]:
            self._extend()
        return self._chances.take(totals, mode="clip")

    def furthest(self, chance: float) -> int:
        """Return the highest total that can be reached with at least this chance."""
        while self._chances[-1] >= chance:
            self._extend()
        return int(np.count_nonzero(self._chances >= chance)) - 1

    def _extend(self) -> None:
        """Add the next few totals. What a later lap must add to them is already in the table."""
        lap, known = self._lap, self._chances
        # The chain is put back only at the end, so an interrupt can't leave it ahead of the table.
        chain, self._chain = self._chain, Chain(lap)
        goals = len(known) + np.arange(min(lap.least_gain, BATCH) if self._has_more_laps else BATCH)
        missing = goals - lap.gains[:, None]
        bank = np.where(missing <= 0, 1.0, 0.0)
        if self._has_more_laps:
            # A higher goal is the same as a lower turn total, so the goals are a chain's laps.
            onward = known.take(missing[lap.spent], mode="clip")
            more = chain.sweep(bank[:, ::-1, None], 0.0, onward[:, ::-1, None])[::-1, 0]
        else:
            more = lap.sweep(bank, 0.0, None, self._last_roll)[0]
        self._chances = np.append(known, np.where(more < NEGLIGIBLE, 0, np.minimum(more, 1)))
        self._chain = chain


def reach_of(rules: Rules, last_roll: bool = False) -> Reach:
    """Return the chances of a whole turn or, with `last_roll`, of a single roll."""
    return _reach(lap_of(rules), last_roll)


def final_round_reach(rules: Rules) -> Reach:
    """Return the chances of a player in the final round, which may be one turn or one roll."""
    return reach_of(rules, rules.final_round == "roll")


@lru_cache(maxsize=32)
def _reach(lap: Lap, last_roll: bool) -> Reach:
    return Reach(lap, last_roll, None if last_roll else store.load_floats("reach", lap.rules))
