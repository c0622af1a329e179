"""The menus of Greed's hands, found without listing the keeps of each roll.

Ten dice have tens of thousands of rolls over all their hands, which would take seconds. But a roll
offers just the keeps that it contains, so its menu can be joined from those of smaller rolls. And
hands that hold the same sets differ only in how many dice they may roll, so they share that work.

The menus that ship come from `explore_hand`, whose fewer unions make a sweep a little quicker.
"""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from rollbank.game.dice import Counts
from rollbank.game.greed import Greed
from rollbank.game.greed_keeps import DOUBLE, Outcome, every_keep, groups
from rollbank.game.turn import Turn
from rollbank.solver.arrays import Ints
from rollbank.solver.menus import SPENT, Hand, Menus


class _Shared(NamedTuple):
    """The menus of the hands with certain sets: the bust, then single keeps, and then unions."""

    keeps: list[Outcome]
    halves: Ints
    """Shape (2, unions)."""
    depths: Ints
    """Shape (menus,)."""
    least_dice: Ints
    """Shape (menus,): the fewest dice that can offer the menu, or a union that is made from it."""
    ways: Ints
    """Shape (1 + most dice, menus): the ways in which each number of dice offers the menu."""


class JoinedMenus:
    """Explores the hands of one game. It must be asked about those with the most dice first."""

    def __init__(self, rules: Greed) -> None:
        self._rules = rules
        self._shared: dict[Counts, _Shared] = {}
        self._numbers: dict[Counts, int] = {}
        """The number of each group of dice. Smaller groups come first."""
        self._ends: list[int] = []
        """For each number of dice, how many groups have no more than that."""
        ways: list[int] = []
        for dice in range(rules.dice + 1):
            for group, count in groups(rules, dice):
                self._numbers[group] = len(ways)
                ways.append(count)
            self._ends.append(len(ways))
        self._ways = np.array(ways)
        self._dice = np.repeat(np.arange(rules.dice + 1), np.diff(self._ends, prepend=0))
        self._one_fewer = _with_one_die_fewer(np.array(list(self._numbers)))

    def menus(self, hand: Hand) -> Menus:
        """Return what `explore_hand` would, though with other numbers and other unions."""
        left, sets = hand
        if sets not in self._shared:
            self._shared[sets] = self._join_menus(left, sets)
        shared, step = self._shared[sets], self._rules.step
        is_used = shared.least_dice <= left
        is_used[0] = False
        numbers, first_union = is_used.cumsum() - 1, 1 + len(shared.keeps)
        keeps = [shared.keeps[keep] for keep in np.flatnonzero(is_used[1:first_union]).tolist()]
        ways = shared.ways[self._rules.dice_choices(Turn(0, left, sets)).start : left + 1]
        rolled = np.flatnonzero(ways.any(0) & is_used)
        rolled = rolled[np.argsort((ways[:, rolled] > 0).argmax(0), kind="stable")]
        bust = ways[:, :1]
        return Menus(
            [
                (SPENT if dice == left else (left - dice, held), points // step)
                for dice, points, held in keeps
            ],
            halves=numbers[shared.halves[:, is_used[first_union:]]],
            depths=shared.depths[is_used],
            rolled=numbers[rolled],
            ways=np.concatenate([bust, np.zeros_like(bust), ways[:, rolled]], axis=1),
        )

    def _join_menus(self, most_dice: int, sets: Counts) -> _Shared:
        end = self._ends[most_dice]
        # Each group begins with the keep that takes all its dice, or with 0 if that is not legal.
        menus, keeps = [0] * end, dict[Outcome, int]()
        for group, outcome in every_keep(self._rules, most_dice, sets).items():
            menus[self._numbers[group]] = keeps.setdefault(outcome, 1 + len(keeps))
        # One face at a time, each group then takes in the menu of the group with one die fewer.
        depths, unions = [0] * (1 + len(keeps)), dict[tuple[int, int], int]()
        for pairs in self._one_fewer:
            for larger, smaller in pairs[: bisect_left(pairs, (end, 0))]:
                own, more = menus[larger], menus[smaller]
                if not own:
                    menus[larger] = more
                elif more and more != own:
                    menus[larger] = union = unions.setdefault((own, more), len(depths))
                    if union == len(depths):
                        depths.append(1 + max(depths[own], depths[more]))

        cells = self._dice[:end] * len(depths) + menus
        ways = np.bincount(cells, self._ways[:end], (1 + most_dice) * len(depths))
        ways = ways.astype(np.int64).reshape(1 + most_dice, -1)
        least_dice = np.where(ways.any(0), (ways > 0).argmax(0), 1 + most_dice).tolist()
        for halves, union in reversed(unions.items()):
            for half in halves:
                if least_dice[union] < least_dice[half]:
                    least_dice[half] = least_dice[union]
        pairs_of_halves = np.array(list(unions), np.int64).reshape(-1, 2).T
        return _Shared(list(keeps), pairs_of_halves, np.array(depths), np.array(least_dice), ways)


def _with_one_die_fewer(counts: Ints) -> list[list[tuple[int, int]]]:
    """Return, for each face, pairs of a group that shows it and that group less one such die.

    `counts` has a row for each group, and a pair holds the numbers of two rows.
    """
    # Reading each group as the digits of one number lets NumPy look it up.
    units = (int(counts.max()) + DOUBLE + 1) ** np.arange(counts.shape[1])
    codes = counts @ units
    order = np.argsort(codes)
    pairs = []
    for of_face, unit in zip(counts.T, units, strict=True):
        larger = np.flatnonzero(of_face)
        wanted = codes[larger] - np.sign(of_face[larger]) * unit
        smaller = order[np.searchsorted(codes[order], wanted)]
        pairs.append(list(zip(larger.tolist(), smaller.tolist(), strict=True)))
    return pairs
