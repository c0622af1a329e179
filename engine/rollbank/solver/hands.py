"""The menus of every hand that a turn can reach, and the form in which they ship."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from rollbank.game.greed import Greed
from rollbank.game.rules import Rules
from rollbank.solver import store
from rollbank.solver.arrays import Ints
from rollbank.solver.joined_menus import JoinedMenus
from rollbank.solver.menus import SPENT, Hand, Menus, explore_hand, full_hand


def hands_of(rules: Rules) -> dict[Hand, Menus]:
    """Return the menus of every hand, most dice first, from a shipped file if there is one."""
    return _hands(rules.roll_key())


@lru_cache(maxsize=16)
def _hands(rules: Rules) -> dict[Hand, Menus]:
    if arrays := store.load("hands", rules):
        return unpack(arrays)
    # A subclass of Greed may score in another way, so it has to be asked about each roll.
    if type(rules) is Greed:
        return _every_hand(rules, JoinedMenus(rules).menus)
    return explore(rules)


def explore(rules: Rules) -> dict[Hand, Menus]:
    """Return the menus that are quickest to sweep. For ten dice this takes several seconds."""
    return _every_hand(rules, partial(explore_hand, rules))


def _every_hand(rules: Rules, menus_of: Callable[[Hand], Menus]) -> dict[Hand, Menus]:
    found, reached = {}, {full_hand(rules)}
    for left in range(rules.opening.left, 0, -1):
        for hand in sorted((hand for hand in reached if hand[0] == left), reverse=True):
            found[hand] = menus_of(hand)
            reached.update(after for after, _ in found[hand].keeps)
    return found


def pack(hands: dict[Hand, Menus]) -> list[Ints]:
    """Flatten every hand's menus into arrays. Differences are stored where they are smaller."""
    index = {hand: i for i, hand in enumerate([*hands, SPENT])}
    every = hands.values()
    return [
        np.array([(left, *sets) for left, sets in hands]),
        np.array([(len(m.keeps), len(m.depths), len(m.rolled), len(m.ways)) for m in every]),
        np.diff([index[after] for m in every for after, _ in m.keeps], prepend=0),
        np.array([gain for m in every for _, gain in m.keeps]),
        np.diff(np.concatenate([m.halves for m in every], axis=1), prepend=0),
        np.diff(np.concatenate([m.depths for m in every]), prepend=0),
        np.diff(np.concatenate([m.rolled for m in every]), prepend=0),
        np.concatenate([m.ways.ravel() for m in every]),
    ]


def unpack(arrays: list[Ints]) -> dict[Hand, Menus]:
    """Rebuild the hands from the flat arrays that `pack` made."""
    described, sizes, afters, gains, halves, depths, rolled, ways = arrays
    keep_counts, menu_counts, rolled_counts, choice_counts = sizes.reshape(-1, 4).T
    rows = described.reshape(len(keep_counts), -1).tolist()
    hands = [(left, tuple(sets)) for left, *sets in rows] + [SPENT]
    keeps = list(zip([hands[i] for i in afters.cumsum().tolist()], gains.tolist(), strict=True))
    halves, depths, rolled = halves.reshape(2, -1).cumsum(1), depths.cumsum(), rolled.cumsum()
    shares = zip(
        hands,
        _slices(keep_counts),
        _slices(menu_counts - keep_counts),
        _slices(menu_counts),
        _slices(rolled_counts),
        _slices(choice_counts * (rolled_counts + 2)),
        choice_counts.tolist(),
        strict=False,
    )
    return {
        hand: Menus(
            keeps[of_keeps],
            halves[:, of_unions],
            depths[of_menus],
            rolled[of_rolled],
            ways[of_ways].reshape(choices, -1),
        )
        for hand, of_keeps, of_unions, of_menus, of_rolled, of_ways, choices in shares
    }


def _slices(lengths: Ints) -> list[slice]:
    """Return consecutive slices of these lengths."""
    return [slice(start, stop) for start, stop in pairwise([0, *lengths.cumsum().tolist()])]
