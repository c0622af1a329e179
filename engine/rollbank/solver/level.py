"""The arithmetic of one roll, for many nodes and many problems at once."""

from itertools import pairwise

import numpy as np

from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.hands import Menus


class Level:
    """The nodes that have the same number of dice left."""

    def __init__(
        self, rows: slice, choices: range, nodes: list[tuple[Menus, Ints]], bust_row: int
    ) -> None:
        """Each node comes with its hand's menus, and the row to which each keep leads."""
        self.rows, self.choices = rows, choices
        every = [menus for menus, _ in nodes]
        width = 1 + max(len(menus.rolled) for menus in every)
        ways = np.zeros((len(nodes), len(choices), width + 1))
        slots = np.zeros((len(nodes), width), np.intp)
        # Number every node's menus in one list, after the bust.
        starts = np.cumsum([1, *(len(menus.depths) for menus in every)]).tolist()
        for node, (menus, start) in enumerate(zip(every, starts, strict=False)):
            ways[node, :, : len(menus.rolled) + 2] = menus.ways
            slots[node, 1 : len(menus.rolled) + 1] = menus.rolled + start
        chances = ways / ways.sum(2, keepdims=True)
        self.bust: Floats = chances[:, :, 0].copy()
        self.nothing: Floats = chances[:, :, 1].copy()
        # Whoever rolls, and changes nothing, would roll again: so share that chance out.
        self.chances: Floats = np.delete(chances, 1, 2) / (1 - self.nothing[:, :, None])
        # Fewer dice offer far fewer menus, so their rows are cut short.
        cuts = sorted({0, *(max(len(choices) - back, 0) for back in (3, 1, 0))})
        self._tiers = [_trimmed(self.chances[:, a:b]) for a, b in pairwise(cuts)]

        depths = np.concatenate([[0], *(menus.depths for menus in every)])
        halves = np.concatenate(
            [menus.halves + start for menus, start in zip(every, starts, strict=False)], axis=1
        )
        targets = np.concatenate([[bust_row], *(targets for _, targets in nodes)])
        # Then give each a place to work in: one for each row that a keep leads to, and after
        # those the unions, shallowest first.
        self.targets: Ints = np.flatnonzero(np.bincount(targets))
        order = np.argsort(depths[depths > 0], kind="stable")
        places = np.empty(len(depths), np.intp)
        places[depths == 0] = np.searchsorted(self.targets, targets)
        places[np.flatnonzero(depths)[order]] = len(self.targets) + np.arange(len(order))
        ends = np.cumsum([0, *np.bincount(depths)[1:]]).tolist()
        self._layers = [
            (slice(len(self.targets) + a, len(self.targets) + b), places[halves[:, order[a:b]]])
            for a, b in pairwise(ends)
        ]
        self._places, self._slots = len(self.targets) + len(order), places[slots]
        self._matrix: Floats | None = None
        if not self._layers and len(choices) == 1 == len(nodes):  # With no choice, one product.
            chances = np.bincount(self.targets[self._slots[0]], self.chances[0, 0], bust_row + 1)
            self._matrix = np.array([chances], np.float64)

    def best_offers(self, values: Floats) -> Floats:
        """The value of the best keep, by node, menu (the first is the bust) and column."""
        best = np.empty((self._places, values.shape[1]), values.dtype)
        values.take(self.targets, 0, best[: len(self.targets)], "clip")
        for places, halves in self._layers:
            both = best.take(halves, 0, mode="clip")
            np.maximum(both[0], both[1], out=best[places])
        return best.take(self._slots, 0, mode="clip")

    def rolling(self, values: Floats) -> Floats:
        """The value of rolling, by node, number of dice and column."""
        best = self.best_offers(values).view(np.float64)  # A complex column counts as two.
        rolls = [chances @ best[:, : chances.shape[2]] for chances in self._tiers]
        return np.concatenate(rolls, axis=1).view(values.dtype)

    def best_roll(self, values: Floats) -> Floats:
        best: Floats = (
            self.rolling(values).max(1) if self._matrix is None else self._matrix.dot(values)
        )
        return best


def _trimmed(chances: Floats) -> Floats:
    return chances[:, :, : np.flatnonzero(chances.any((0, 1)))[-1] + 1].copy()
