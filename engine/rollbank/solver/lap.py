"""The graph of one lap: the part of a turn from a full hand until its dice are all set aside.

A node is a hand together with the steps gained so far in the lap. A turn is one lap or, where the
dice come back, several. The turn total at which a lap begins is its offset.

An array of values has a row for each node and a last row for the bust. It has a column for each
problem, so that one pass through the graph can solve many positions together.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from math import gcd
from typing import NamedTuple

import numpy as np

from rollbank.errors import RuleError
from rollbank.game.rules import Rules
from rollbank.game.turn import Turn
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.hands import hands_of
from rollbank.solver.level import Level
from rollbank.solver.menus import SPENT, Hand, full_hand, hand_after
from rollbank.wording.words import counted, listed

NEVER = -1.0
"""What banking pays where it is not allowed. It is less than anything else, so is never chosen."""
LEAST_BATCH = 12
CACHED_VALUES = 100_000
"""A sweep's work array should hold no more values than this, to fit in the processor's cache."""


class Plan(NamedTuple):
    """How to play one lap."""

    preferred: Ints
    """The rows of all the nodes, best first. A player takes the keep whose node is listed first."""
    dice: Ints
    """Shape (nodes,): how many dice to roll at each node, or 0 to bank."""
    keeps: list[Ints] | None = None
    """For a player whose keep depends on the hand that it is made from, this replaces `preferred`.
    It has an array of shape (nodes, 1 + menus) for each level: the row that each roll leads to."""


class Lap:
    """The nodes of a lap, ordered by most dice left and then by most gain. Row 0 is the start."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._hands = hands = hands_of(rules)
        found: defaultdict[Hand, set[int]] = defaultdict(set, {full_hand(rules): {0}})
        for hand, menus in hands.items():
            for gain in found[hand]:
                for after, more in menus.keeps:
                    found[after].add(gain + more)
        self._gains = {hand: sorted(gains, reverse=True) for hand, gains in found.items()}
        self.nodes = sorted(
            ((hand, gain) for hand, gains in found.items() for gain in gains), key=_node_order
        )
        self._rows = rows = {node: row for row, node in enumerate(self.nodes)}
        self.gains: Ints = np.array([gain for _, gain in self.nodes], np.intp)
        """Shape (nodes,): the steps gained at each node."""
        self.most_gain = int(self.gains.max())
        """The greatest gain of a lap."""
        self.least_gain = min(self._gains[SPENT])
        """The least gain of a lap that uses all its dice."""
        self.stride = gcd(*self._gains[SPENT])
        """Every offset is a multiple of this."""
        self.spent = slice(len(rows) - len(self._gains[SPENT]), len(rows))
        """The rows of the nodes that have no dice left."""
        self.levels: list[Level] = []
        """The other nodes, grouped by their dice left, most first."""
        for _, group in groupby(self.nodes[: self.spent.start], lambda node: node[0][0]):
            nodes = list(group)
            first = self.levels[-1].rows.stop if self.levels else 0
            self.levels.append(self.level(slice(first, first + len(nodes)), nodes))
        widest = max(level.place_count for level in self.levels)
        self.batch = max(LEAST_BATCH, CACHED_VALUES // widest)
        """How many problems one sweep should solve."""

    def level(self, rows: slice, nodes: list[tuple[Hand, int]]) -> Level:
        """Return the arithmetic of a roll from `nodes`, which are all or some of `rows`."""
        rolls = []
        for hand, gain in nodes:
            menus = self._hands[hand]
            leads_to = [self._rows[after, gain + more] for after, more in menus.keeps]
            rolls.append((menus, np.array(leads_to)))
        return Level(rows, self.rules.dice_choices(Turn(0, *hand)), rolls, len(self.nodes))

    def sweep(
        self, bank: Floats, bust: Floats | float, onward: Floats | None, last_roll: bool = False
    ) -> Floats:
        """Return the value of every node under best play, working back from the fewest dice.

        Args:
            bank: Shape (nodes, problems): what banking pays at each node. Where that is `NEVER`
                and the turn can't go on, it pays as a bust does.
            bust: What a bust pays: one number, or one for each problem.
            onward: Shape (spent nodes, problems): the value of the full hand that follows each
                spent node. None if the turn is banked there.
            last_roll: Whether the turn is a single roll, whose keep is banked.
        """
        values = np.empty((len(bank) + 1, bank.shape[1]), bank.dtype)
        values[:-1], values[-1] = bank, bust
        if onward is not None:
            values[self.spent] = onward
        else:
            ends = values[1:-1] if last_roll else values[self.spent]
            np.copyto(ends, values[-1], where=ends == NEVER)
        for level in self.levels[:1] if last_roll else reversed(self.levels):
            own = values[level.rows]
            np.maximum(own, level.best_roll(values), out=own)
        return values

    def follow(self, plan: Plan) -> list[tuple[Level, Ints, Floats]]:
        """Return where a plan leads: each level, with two arrays of shape (nodes, 1 + menus).

        The first holds the row that the bust or the menu leads to. The second holds its chance,
        which is 0 at a node where the plan banks.
        """
        rows = np.append(plan.preferred, len(self.nodes))
        # Valuing each node at minus its rank makes a menu's best keep the one that is preferred.
        minus_ranks = -np.argsort(rows).astype(np.float64)[:, None]
        moves = []
        for place, level in enumerate(self.levels):
            dice = plan.dice[level.rows]
            choice = np.maximum(dice - level.choices[0], 0)
            chances = level.chances[np.arange(len(dice)), choice] * (dice > 0)[:, None]
            ranks = -level.best_offers(minus_ranks)[..., 0].astype(np.intp)
            moves.append((level, plan.keeps[place] if plan.keeps else rows[ranks], chances))
        return moves

    def level_of(self, row: int) -> tuple[Level, int]:
        """Return the level of the node in `row`, and the node's index within that level."""
        level = next(level for level in self.levels if row < level.rows.stop)
        return level, row - level.rows.start

    def turns(self, offset: int) -> list[Turn]:
        """Return the turn at each node of the lap that begins at `offset`."""
        step, opening = self.rules.step, self.rules.opening
        when_spent = opening.left if self.rules.fresh_dice else 0
        return [
            Turn((offset + gain) * step, left or when_spent, sets or opening.sets)
            for (left, sets), gain in self.nodes
        ]

    def row_after(self, after: Turn, offset: int) -> int:
        """Return the row of the turn `after` a scoring keep, in the lap that began at `offset`."""
        return self._rows[hand_after(self.rules, after), after.total // self.rules.step - offset]

    def locate(self, turn: Turn) -> tuple[int, int]:
        """Return a turn's row and its lap's offset. A turn that no play leads to is refused."""
        hand, total = (turn.left, turn.sets), turn.total // self.rules.step
        gains = self._gains.get(hand, [])
        for gain in gains:
            offset = total - gain
            after_whole_laps = offset >= self.least_gain and offset % self.stride == 0
            if offset == 0 or (self.rules.fresh_dice and after_whole_laps):
                return self._rows[hand, gain], offset
        if hand == full_hand(self.rules):
            raise RuleError(
                f"With no dice aside the turn total can't be {turn.total:,}: "
                f"say how many dice are left to roll."
            )
        held = self.rules.text(turn.sets) if any(turn.sets) else "no set"
        where = f"With {counted(turn.left, 'die')} left and {held} aside"
        if not gains:
            raise RuleError(f"{where}, the dice don't add up: no keeps lead there.")
        near = sorted(sorted(gains, key=lambda gain: abs(gain - total))[:4])
        totals = listed([f"{gain * self.rules.step:,}" for gain in near], "or")
        raise RuleError(f"{where}, the turn total can't be {turn.total:,}. It could be {totals}.")


def _node_order(node: tuple[Hand, int]) -> tuple[int, int, tuple[int, ...]]:
    (left, sets), gain = node
    return -left, -gain, sets


@lru_cache(maxsize=64)
def lap_of(rules: Rules) -> Lap:
    """Return the lap of these rules. Rules that differ only in how the game ends share one."""
    return _lap(rules.turn_key())


_lap = lru_cache(maxsize=16)(Lap)
