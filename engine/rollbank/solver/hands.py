"""What every roll allows from every hand, found by asking the turn protocol.

A hand is a turn without its total: the dice left and the sets held. Rolls that offer the same
keeps are merged into one menu.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from rollbank.dice import Counts
from rollbank.rules import Rules
from rollbank.solver import store
from rollbank.solver.arrays import Ints
from rollbank.turn import Turn

Hand = tuple[int, Counts]
SPENT: Hand = (0, ())
"""Where a keep leads when it uses the last die."""


class Menus(NamedTuple):
    """All that can happen when one hand rolls."""

    keeps: list[tuple[Hand, int]]
    """The hand that each different keep leaves, and its gain."""
    sizes: Ints
    """How many keeps each menu offers."""
    offers: Ints
    """Those keeps, menu after menu, as indices."""
    ways: Ints
    """For each number of dice, the ways to bust, to change nothing, and to roll each menu."""


def hand_after(rules: Rules, turn: Turn) -> Hand:
    """The hand that a scoring keep has left."""
    return (turn.left, turn.sets) if 0 < turn.left < rules.opening.left else SPENT


def explore_hand(rules: Rules, hand: Hand) -> Menus:
    turn = Turn(0, *hand)
    choices = rules.dice_choices(turn)
    bust: frozenset[Turn] = frozenset()
    nothing = frozenset([turn])
    ways: defaultdict[frozenset[Turn], list[int]] = defaultdict(lambda: [0] * len(choices))
    for column, dice in enumerate(choices):
        for roll, count in rules.rolls(dice):
            ways[frozenset(keep.after for keep in rules.read_keeps(turn, roll))][column] += count
    special = [ways[bust], ways[nothing]]
    del ways[bust], ways[nothing]
    keep = {
        after: (hand_after(rules, after), after.total // rules.step)
        for menu in ways
        for after in menu
    }
    # The commonest keeps come first, which makes menus alike and the stored file small.
    keeps = sorted(set(keep.values()), key=lambda k: (-k[0][0], k[1], k[0][1]))
    index = {k: i for i, k in enumerate(keeps)}
    menus = sorted((sorted(index[keep[after]] for after in m), w) for m, w in ways.items())
    return Menus(
        keeps,
        np.array([len(menu) for menu, _ in menus]),
        np.array([offer for menu, _ in menus for offer in menu]),
        np.array(special + [counts for _, counts in menus], np.int64).T,
    )


def explore(rules: Rules) -> dict[Hand, Menus]:
    """Every hand that a turn can reach. This takes seconds for Greed, whose result ships."""
    found: dict[Hand, Menus] = {}
    waiting = {rules.opening[1:]}
    while waiting:
        hand = max(waiting)
        found[hand] = explore_hand(rules, hand)
        waiting |= {after for after, _ in found[hand].keeps}
        waiting -= {hand, SPENT}
    return found


def hands_of(rules: Rules) -> dict[Hand, Menus]:
    """Every hand, those with most dice first."""
    # Hot dice change only what follows a spent hand, so one file serves both ways.
    arrays = store.load("hands", rules.but(hot_dice="no") if hasattr(rules, "hot_dice") else rules)
    return unpack(arrays) if arrays else explore(rules)


def pack(hands: dict[Hand, Menus]) -> list[Ints]:
    index = {hand: i for i, hand in enumerate([*hands, SPENT])}
    every = hands.values()
    return [
        np.array([(left, *sets) for left, sets in hands]),
        np.array([(len(m.keeps), len(m.sizes), len(m.ways)) for m in every]),
        np.diff([index[after] for m in every for after, _ in m.keeps], prepend=0),
        np.array([gain for m in every for _, gain in m.keeps]),
        np.concatenate([m.sizes for m in every]),
        np.concatenate([m.offers for m in every]),
        np.concatenate([m.ways.ravel() for m in every]),
    ]


def unpack(arrays: list[Ints]) -> dict[Hand, Menus]:
    described, shapes, afters, gains, sizes, offers, ways = arrays
    shapes = shapes.reshape(-1, 3)
    hands = [(left, tuple(sets)) for left, *sets in described.reshape(len(shapes), -1).tolist()]
    hands.append(SPENT)
    keeps = list(zip([hands[i] for i in afters.cumsum().tolist()], gains.tolist(), strict=True))
    found = {}
    keep = menu = offer = way = 0
    for hand, (n_keeps, n_menus, choices) in zip(hands, shapes.tolist(), strict=False):
        own_sizes = sizes[menu : (menu := menu + n_menus)]
        found[hand] = Menus(
            keeps[keep : (keep := keep + n_keeps)],
            own_sizes,
            offers[offer : (offer := offer + int(own_sizes.sum()))],
            ways[way : (way := way + choices * (n_menus + 2))].reshape(choices, -1),
        )
    return found
