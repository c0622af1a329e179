"""What every roll allows from one hand, found by asking the rules.

A hand is a turn without its total: the dice left and the sets held. A menu is the set of keeps
that a roll offers, and rolls with the same menu are counted together. A menu of several keeps is
stored as the union of two smaller menus, its halves, so its best keep takes one comparison to find.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rollbank.game.dice import Counts
from rollbank.game.rules import Rules
from rollbank.game.turn import Turn
from rollbank.solver.arrays import Ints

Hand = tuple[int, Counts]
SPENT: Hand = (0, ())
"""The hand after a keep that uses the last die."""


class Menus(NamedTuple):
    """Everything that can happen when one hand is rolled.

    Menus are numbered. The first ones hold one keep each, in the order of `keeps`. The others are
    unions, and each comes after both of its halves.
    """

    keeps: list[tuple[Hand, int]]
    """For each different keep, the hand that it leaves and the steps that it gains."""
    halves: Ints
    """Shape (2, unions): the numbers of the two halves of each union."""
    depths: Ints
    """Shape (menus,): 0 for a single keep, and for a union one more than its deeper half."""
    rolled: Ints
    """The numbers of the menus that a roll can offer. Those that need fewer dice come first."""
    ways: Ints
    """Shape (choices of how many dice, 2 + len(rolled)): the number of ways to bust, then to
    change nothing, then to be offered each menu in `rolled`."""


def full_hand(rules: Rules) -> Hand:
    """Return the hand with which every turn begins."""
    return rules.opening.left, rules.opening.sets


def hand_after(rules: Rules, turn: Turn) -> Hand:
    """Return the hand that a scoring keep has left, given the turn after that keep."""
    return (turn.left, turn.sets) if 0 < turn.left < rules.opening.left else SPENT


def explore_hand(rules: Rules, hand: Hand) -> Menus:
    """Go through every roll of one hand, and count the ways to be offered each menu."""
    turn = Turn(0, *hand)
    choices = rules.dice_choices(turn)
    # Here a menu is the set of turns that its keeps lead to.
    ways: defaultdict[frozenset[Turn], list[int]] = defaultdict(lambda: [0] * len(choices))
    for column, dice in enumerate(choices):
        for roll, count in rules.rolls(dice):
            ways[frozenset(keep.after for keep in rules.read_keeps(turn, roll))][column] += count
    bust_ways = ways.pop(frozenset(), [0] * len(choices))
    no_change_ways = ways.pop(frozenset([turn]), [0] * len(choices))
    keep_of = {
        after: (hand_after(rules, after), after.total // rules.step)
        for menu in ways
        for after in menu
    }
    keeps = sorted(set(keep_of.values()), key=_commonest_first)

    # From here on a menu is a whole number, with one bit for each keep.
    bits = {keep: 1 << place for place, keep in enumerate(keeps)}
    offered = {sum(bits[keep_of[after]] for after in menu): ways[menu] for menu in ways}
    halves, depths = _as_unions(len(keeps), offered)
    by_depth = sorted(depths, key=lambda menu: (depths[menu], menu))
    numbers = {menu: number for number, menu in enumerate(by_depth)}
    rolled = sorted(offered, key=lambda menu: (np.flatnonzero(offered[menu])[0], numbers[menu]))
    pairs = [sorted(numbers[half] for half in halves[menu]) for menu in by_depth if menu in halves]
    return Menus(
        keeps,
        halves=np.array(pairs, np.int64).reshape(-1, 2).T,
        depths=np.array([depths[menu] for menu in by_depth]),
        rolled=np.array([numbers[menu] for menu in rolled]),
        ways=np.array([bust_ways, no_change_ways, *(offered[menu] for menu in rolled)], np.int64).T,
    )


def _commonest_first(keep: tuple[Hand, int]) -> tuple[int, int, Counts]:
    """This order makes the menus of different hands alike, so the stored file compresses well."""
    (left, sets), gain = keep
    return -left, gain, sets


def _as_unions(
    keep_count: int, menus: Iterable[int]
) -> tuple[dict[int, tuple[int, int]], dict[int, int]]:
    """Build each menu from smaller ones. Return the halves of every union, and every depth."""
    halves, depths = {}, {1 << keep: 0 for keep in range(keep_count)}
    for menu in sorted(menus, key=lambda menu: (menu.bit_count(), menu)):
        # Cover the menu with known ones, each time taking the one that covers the most keeps.
        known = [part for part in depths if part & menu == part]
        parts, uncovered = [], menu
        while uncovered:
            *_, best = max(((part & uncovered).bit_count(), -depths[part], part) for part in known)
            parts.append(best)
            uncovered &= ~best
        # Join the two shallowest parts until one is left.
        while len(parts) > 1:
            *parts, deeper, shallower = sorted(parts, key=depths.__getitem__, reverse=True)
            union = deeper | shallower
            parts.append(union)
            if union not in depths:
                halves[union], depths[union] = (deeper, shallower), 1 + depths[deeper]
    return halves, depths
