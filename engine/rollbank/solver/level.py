"""The arithmetic of one roll, for many nodes and many problems at once.

Every method takes `values`, of shape (nodes of the lap + 1, problems), whose last row is the bust.
"""

from itertools import pairwise

import numpy as np

from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.menus import Menus

NODES_AT_ONCE = 16
"""Where each node has a problem of its own, this keeps the work array small."""


class Level:
    """The nodes of a lap that have the same number of dice left."""

    def __init__(
        self, rows: slice, choices: range, nodes: list[tuple[Menus, Ints]], bust_row: int
    ) -> None:
        """`nodes` gives, for each node, its hand's menus and the row that each keep leads to."""
        self.rows = rows
        """The rows of the lap that these nodes have."""
        self.choices = choices
        """How many dice may be rolled."""
        every = [menus for menus, _ in nodes]
        ways = np.zeros((len(nodes), len(choices), 2 + max(len(menus.rolled) for menus in every)))
        for node, menus in enumerate(every):
            ways[node, :, : menus.ways.shape[1]] = menus.ways
        chances = ways / ways.sum(2, keepdims=True)
        self.bust: Floats = chances[:, :, 0].copy()
        """Shape (nodes, choices): the chance of a bust."""
        self.unchanged: Floats = chances[:, :, 1].copy()
        """Shape (nodes, choices): the chance that a roll changes nothing, as all yellow does."""
        self.chances: Floats = np.delete(chances, 1, 2) / (1 - self.unchanged[:, :, None])
        """Shape (nodes, choices, 1 + menus): the chance of a bust and of each menu, for a player
        who rolls again whenever nothing changes."""
        # Fewer dice offer far fewer menus. To skip the zeros, the choices are multiplied in
        # three groups (all the dice, one or two fewer, and the rest), each cut to its own width.
        cuts = sorted({0, *(max(len(choices) - back, 0) for back in (3, 1, 0))})
        self._tiers = [_without_empty_columns(self.chances[:, a:b]) for a, b in pairwise(cuts)]
        self._plan_comparisons(every, np.concatenate([[bust_row], *(to for _, to in nodes)]))

        self._matrix: Floats | None = None
        if not self._unions and len(choices) == 1 == len(nodes):
            # With nothing to choose, as in Toss Up, a roll is a single matrix product.
            chances = np.bincount(self._targets[self._offers[0]], self.chances[0, 0], bust_row + 1)
            self._matrix = np.array([chances], np.float64)

    def _plan_comparisons(self, every: list[Menus], leads_to: Ints) -> None:
        """Give every menu a place in the work array of `best_offers`.

        The work array has a place for each row that a keep or the bust leads to, and then one for
        each union, shallowest first. `leads_to` has the bust's row, and then each keep's.
        """
        # Number the menus of all the nodes in one list, in which the bust is number 0.
        starts = np.cumsum([1, *(len(menus.depths) for menus in every)]).tolist()[:-1]
        depths = np.concatenate([[0], *(menus.depths for menus in every)])
        halves = np.concatenate(
            [menus.halves + start for menus, start in zip(every, starts, strict=True)], axis=1
        )
        offers = np.zeros((len(every), self.chances.shape[2]), np.intp)
        for node, (menus, start) in enumerate(zip(every, starts, strict=True)):
            offers[node, 1 : len(menus.rolled) + 1] = menus.rolled + start

        self._targets: Ints = np.flatnonzero(np.bincount(leads_to))
        first_union = len(self._targets)
        by_depth = np.argsort(depths[depths > 0], kind="stable")
        places = np.empty(len(depths), np.intp)
        places[depths == 0] = np.searchsorted(self._targets, leads_to)
        places[np.flatnonzero(depths)[by_depth]] = first_union + np.arange(len(by_depth))
        depth_ends = np.cumsum([0, *np.bincount(depths)[1:]]).tolist()
        self._unions = [
            (
                slice(first_union + start, first_union + stop),
                places[halves[:, by_depth[start:stop]]],
            )
            for start, stop in pairwise(depth_ends)
        ]
        """For each depth, the places of its unions, and the places of their halves."""
        self._offers = places[offers]
        self.place_count = first_union + len(by_depth)
        """How many rows the work array has."""

    def best_offers(self, values: Floats) -> Floats:
        """Return the value of the bust and of each best keep: (nodes, 1 + menus, problems)."""
        return self._best_keeps(values).take(self._offers, axis=0, mode="clip")

    def own_best_offers(self, values: Floats) -> Floats:
        """Do as `best_offers` where each node has a problem of its own: (nodes, 1 + menus)."""
        found = np.empty(self._offers.shape)
        for first in range(0, len(found), NODES_AT_ONCE):
            nodes = slice(first, first + NODES_AT_ONCE)
            best = self._best_keeps(values[:, nodes])
            found[nodes] = np.take_along_axis(best.T, self._offers[nodes], axis=1)
        return found

    def _best_keeps(self, values: Floats) -> Floats:
        """Return the work array, filled in: (places, problems)."""
        best = np.empty((self.place_count, values.shape[1]), values.dtype)
        values.take(self._targets, axis=0, out=best[: len(self._targets)], mode="clip")
        for places, halves in self._unions:
            both = best.take(halves, axis=0, mode="clip")
            np.maximum(both[0], both[1], out=best[places])
        return best

    def rolling(self, values: Floats) -> Floats:
        """Return the value of rolling until something changes: (nodes, choices, problems)."""
        best = self.best_offers(values).view(np.float64)  # A complex column counts as two.
        rolls = [chances @ best[:, : chances.shape[2]] for chances in self._tiers]
        return np.concatenate(rolls, axis=1).view(values.dtype)

    def rolling_once(self, values: Floats, row: int) -> Floats:
        """Return the value of one roll from the node in `row`: (choices, problems)."""
        node = row - self.rows.start
        unchanged = self.unchanged[node, :, None]
        value: Floats = (1 - unchanged) * self.rolling(values)[node] + unchanged * values[row]
        return value

    def best_roll(self, values: Floats) -> Floats:
        """Return the value of rolling the best number of dice: (nodes, problems)."""
        best: Floats = (
            self.rolling(values).max(1) if self._matrix is None else self._matrix.dot(values)
        )
        return best


def _without_empty_columns(chances: Floats) -> Floats:
    return chances[:, :, : np.flatnonzero(chances.any((0, 1)))[-1] + 1].copy()
