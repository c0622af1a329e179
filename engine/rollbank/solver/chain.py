"""Laps from consecutive turn totals, solved so that each uses the work of the lap above it.

A node's value depends only on its hand and the turn total. So a node with one step more gain than
another of the same hand is worth what that other node is worth in the lap one step higher. Such
nodes form a run, and only the first of each run, which has the least gain, has to be rolled.
"""

from functools import lru_cache

import numpy as np

from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.lap import Lap
from rollbank.solver.level import Level
from rollbank.solver.menus import Hand


class Chain:
    """Solves blocks of laps, from the highest turn totals down."""

    def __init__(self, lap: Lap) -> None:
        self._lap = lap
        self._above: Floats | None = None
        """Shape (nodes + 1, problems): the values in the lowest lap of the last block."""
        self._shares_work = lap.rules.fresh_dice and lap.stride == 1
        """Whether blocks use the work of those before. If not, each is an ordinary sweep."""
        self.batch = lap.batch * 3 // 2 if self._shares_work else lap.batch
        """How many laps a block should have over all its problems. Shared work takes less room."""

    @property
    def warm_up(self) -> int:
        """How many laps of a problem that joins after the first block are wrong."""
        if not self._shares_work:
            return 0
        return max(len(run) for _, runs in _runs(self._lap) for run in runs) - 1

    def sweep(self, bank: Floats, bust: Floats | float, onward: Floats | None) -> Floats:
        """Solve the next block, and return the value of each lap's full hand: (laps, problems).

        A block's laps come lowest first, and its highest lies just below the block before. More
        problems may join at the end, but each needs `warm_up` laps before the first that counts.

        Args:
            bank: Shape (nodes, laps, problems): what banking pays.
            bust: What a bust pays: one number, or one for each problem.
            onward: Shape (spent nodes, laps, problems), or None, as for `Lap.sweep`.
        """
        lap, (nodes, laps, problems) = self._lap, bank.shape
        values = np.empty((nodes + 1, laps, problems), bank.dtype)
        values[:-1], values[-1] = bank, bust
        columns = values.reshape(nodes + 1, -1)
        if self._above is None or onward is None:
            after = None if onward is None else onward.reshape(len(onward), -1)
            values = lap.sweep(columns[:-1], columns[-1], after).reshape(values.shape)
        else:
            values[lap.spent] = onward
            above = self._above
            if above.shape[1] < problems:
                above = np.hstack([above, values[:, -1, above.shape[1] :]])
            for level, sources in reversed(_plan(lap, laps)):
                rolled = level.best_roll(columns).reshape(-1, problems)
                known = np.concatenate([rolled, above[level.rows]])
                own = values[level.rows]
                np.maximum(own, known.take(sources, axis=0), out=own)
        if self._shares_work:
            self._above = values[:, 0]
        return np.asarray(values[0])


@lru_cache(maxsize=64)
def _plan(lap: Lap, laps: int) -> list[tuple[Level, Ints]]:
    """Return, for each level, its runs' first nodes, and where each node finds its value.

    The array has shape (nodes, laps). It numbers each run's first node in each lap, and after
    those each node of the level in the lap above the block.
    """
    plan = []
    for level, runs in _runs(lap):
        sources = np.empty((level.rows.stop - level.rows.start, laps), np.intp)
        for number, run in enumerate(runs):
            # Going up a step at a time: the first node in each lap, then the run in the lap above.
            rolled = range(number * laps, (number + 1) * laps)
            upwards = [*rolled, *(len(runs) * laps + node for node in run)]
            for place, node in enumerate(run):
                sources[node] = upwards[place : place + laps]
        plan.append((level, sources))
    return plan


@lru_cache(maxsize=16)
def _runs(lap: Lap) -> list[tuple[Level, list[list[int]]]]:
    """Return each level cut down to its runs' first nodes, and the runs as indices in the level."""
    found = []
    for level in lap.levels:
        nodes = lap.nodes[level.rows]
        runs: list[list[int]] = []
        continued_by: dict[tuple[Hand, int], list[int]] = {}
        for index, (hand, gain) in reversed(list(enumerate(nodes))):
            run = continued_by.pop((hand, gain), None)
            if run is None:
                run = []
                runs.append(run)
            run.append(index)
            continued_by[hand, gain + 1] = run
        found.append((lap.level(level.rows, [nodes[run[0]] for run in runs]), runs))
    return found
