"""One turn solved: the value of every choice, given what banking and a bust are worth."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from rollbank.game.match import Match, Phase
from rollbank.game.moves import Bank, Keep, Move, Roll
from rollbank.game.rules import Rules
from rollbank.game.turn import Turn
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.fresh_dice import (
    fresh_values,
    has_costly_laps_in_a_row,
    horizon,
    rough_horizon,
    shipped_fresh_values,
)
from rollbank.solver.lap import NEVER, Plan, lap_of
from rollbank.solver.reach import reach_of

Payoff = Callable[[Ints], Floats]
"""Takes an array of turn totals, and returns what banking each of them is worth."""

ROUNDING = 1e-12
"""Two values are equal if they differ by less than this share of the greatest value in the lap."""
LAPS_CACHED = 8
FURTHEST_GOAL = 4000
"""Under no rules does a turn gain this many steps even once in a billion tries."""


class KnownValues(NamedTuple):
    """The value of a full hand at consecutive turn totals, where that is known beforehand."""

    first_total: int
    values: Floats


class Outlook:
    """Best play for the rest of a turn. Each lap is solved when it is first asked about."""

    def __init__(
        self,
        rules: Rules,
        payoff: Payoff,
        *,
        bust: float = 0.0,
        minimum: int = 0,
        floor: int = 1,
        goal: int = 0,
        horizons: int = 1,
        last_roll: bool = False,
        known: KnownValues | None = None,
    ) -> None:
        """Describe what the turn is played for.

        Args:
            rules: The game.
            payoff: What banking pays.
            bust: What a bust pays.
            minimum: The least total that may be banked.
            floor: The least total that is banked by choice, even where nothing is better.
            goal: Where the dice come back, the turn is followed at least to this total.
            horizons: How many times `horizon(rules)` further it is followed: 0 if no total
                beyond the goal pays more, and 2 or more if the payoff grows without limit.
            last_roll: Whether the turn is a single roll, whose keep is banked.
            known: Values of a full hand that are used instead of following the turn from there.
        """
        self.rules, self.lap = rules, lap_of(rules)
        self._payoff, self._bust = payoff, bust
        self._minimum, self._floor = max(minimum, 1), max(minimum, floor)
        self._goal, self._last_roll, self._horizons = min(goal, FURTHEST_GOAL), last_roll, horizons
        self._known = known
        self._fresh: dict[int, Floats] = {}
        self._dice: dict[int, Ints] = {}
        self._solved: dict[int, tuple[Floats, Floats]] = {}

    def value(self, match: Match) -> float:
        """Return what the position is worth to the mover, before a roll or after it."""
        # The game's first roll may offer fewer choices than the same node does later.
        if match.rolled or match.dice_choices != self.rules.dice_choices(match.turn):
            return max(self.options(match).values())
        row, offset = self.lap.locate(match.turn)
        return float(self._values(offset)[row, 0])

    def options(self, match: Match) -> dict[Move, float]:
        """Return the value of every legal move."""
        row, offset = self.lap.locate(match.turn)
        values, bank = self._solve_lap(offset)
        if match.rolled:
            return {
                Keep(keep.dice): float(values[self.lap.row_after(keep.after, offset), 0])
                for keep in match.keeps
            }
        level, _ = self.lap.level_of(row)
        rolls = level.rolling_once(values, row)[:, 0]
        options: dict[Move, float] = {
            Roll(dice): float(rolls[level.choices.index(dice)])
            for dice in reversed(match.dice_choices)
        }
        if match.phase is Phase.ROLL_OR_BANK:
            options[Bank()] = float(bank[row])
        return options

    def ranked(self, match: Match) -> dict[Move, float]:
        """Return the value of every legal move, best first. Ties are settled as in `plan`."""
        options = self.options(match)
        row, offset = self.lap.locate(match.turn)
        if match.rolled:
            ranks = np.argsort(self._preferred(offset))
            keeps = sorted(match.keeps, key=lambda k: ranks[self.lap.row_after(k.after, offset)])
            return {Keep(keep.dice): options[Keep(keep.dice)] for keep in keeps}
        best, tie = max(options.values()), self._tie(offset)
        below_floor = offset + self.lap.gains[row] < self._floor

        def rank(move: Move) -> tuple[bool, float, bool]:
            value = best if options[move] >= best - tie else options[move]
            return move == Bank() and below_floor, -value, move != Bank()

        return {move: options[move] for move in sorted(options, key=rank)}

    def plan(self, offset: int) -> Plan:
        """Return best play at every node of a lap. In a tie it banks, or rolls the most dice."""
        values, bank = self._solve_lap(offset)
        totals, tie = offset + self.lap.gains, self._tie(offset)
        banks = (bank >= values[:-1, 0] - tie) & (totals >= self._floor)
        dice = np.full(len(totals), self.rules.opening.left if self.rules.fresh_dice else 0)
        for level in self.lap.levels:
            dice[level.rows] = level.choices[-1]
            if len(level.choices) > 1:
                most_first = level.rolling(values)[:, ::-1, 0]
                is_best = most_first >= most_first.max(1, keepdims=True) - tie
                dice[level.rows] -= is_best.argmax(1)
        return Plan(self._preferred(offset), np.where(banks, 0, dice))

    def dice(self, turn: Turn) -> int:
        """Return how many dice best play rolls, or 0 if it banks."""
        row, offset = self.lap.locate(turn)
        if offset not in self._dice:
            self._dice[offset] = self.plan(offset).dice
        return int(self._dice[offset][row])

    def _preferred(self, offset: int) -> Ints:
        """Return the lap's rows, best first.

        Among equal nodes, those that end the turn below the floor come last, and otherwise the
        greater gain comes first.
        """
        lap = self.lap
        ends_too_low = np.zeros(len(lap.gains), np.bool_)
        if not self.rules.fresh_dice and not self._last_roll:
            ends_too_low[lap.spent] = offset + lap.gains[lap.spent] < self._floor
        rounded = np.round(self._values(offset)[:-1, 0] / self._tie(offset))
        return np.lexsort((-lap.gains, ends_too_low, -rounded))

    def _tie(self, offset: int) -> float:
        """Return the least difference between two of a lap's values that is not just rounding."""
        return ROUNDING * max(1.0, float(self._values(offset).max()))

    def _bank(self, totals: Ints) -> Floats:
        return np.where(totals >= self._minimum, self._payoff(totals), NEVER)

    def _values(self, offset: int) -> Floats:
        return self._solve_lap(offset)[0]

    def _solve_lap(self, offset: int) -> tuple[Floats, Floats]:
        """Return the value of each node, (nodes + 1, 1), and that of banking there, (nodes,)."""
        if offset not in self._solved:
            if len(self._solved) == LAPS_CACHED:
                self._solved.clear()
            bank = self._bank(offset + self.lap.gains)
            onward = self._onward(offset)
            values = self.lap.sweep(bank[:, None], self._bust, onward, self._last_roll)
            self._solved[offset] = values, bank
        return self._solved[offset]

    def _onward(self, offset: int) -> Floats | None:
        """Return the value of the full hand that follows each spent node, if the turn goes on."""
        if self._last_roll or not self.rules.fresh_dice:
            return None
        lap = self.lap
        end_totals = offset + lap.gains[lap.spent]
        if known := self._known_for(offset):
            return known.values[end_totals - known.first_total, None]
        # A stretch of offsets shares one solution, which runs to the horizon past its end.
        ahead = self._horizons * horizon(self.rules) if self._horizons else 0
        stretch = ceil(max(ahead // 4, self._goal, 1) / lap.stride) * lap.stride
        start = offset // stretch * stretch
        if start not in self._fresh:
            totals = start + np.arange(stretch + ahead + lap.most_gain + 1)
            self._fresh[start] = fresh_values(lap, self._bank(totals)[:, None], self._bust)
        return self._fresh[start].take(end_totals - start, axis=0)

    def _known_for(self, offset: int) -> KnownValues | None:
        """Return the known values, extended down to the lap at `offset`, if they go high enough."""
        lap, known = self.lap, self._known
        if known is None:
            return None
        first, values = known
        if max(offset + 1, first) + lap.most_gain > first + len(values):
            return None
        lowest_end = offset + lap.least_gain
        if lowest_end < first:
            bank = self._bank(np.arange(lowest_end, first + lap.most_gain))[:, None]
            fresh = fresh_values(lap, bank, self._bust, values[: lap.most_gain, None])
            self._known = KnownValues(lowest_end, np.append(fresh[: -lap.most_gain], values))
        return self._known


@lru_cache(maxsize=64)
def for_points(rules: Rules, last_roll: bool = False, minimum: int = 0) -> Outlook:
    """Return best play for the most expected points, if no less than `minimum` can be banked.

    Its values, and `minimum`, are in points and not in steps.
    """
    least = minimum // rules.step
    known = None
    if has_costly_laps_in_a_row(rules) and not last_roll:
        known = KnownValues(least, _full_hands_for_points(rules.turn_key())[least:])

    def payoff(totals: Ints) -> Floats:
        return np.multiply(totals, rules.step, dtype=np.float64)

    horizons = _horizons_for_points(rules)
    return Outlook(
        rules, payoff, minimum=least, horizons=horizons, last_roll=last_roll, known=known
    )


def _horizons_for_points(rules: Rules) -> int:
    # With few dice, a full hand is worth rolling at totals that hardly any turn reaches.
    return 3 if rules.solvable_on_device else 2


@lru_cache(maxsize=16)
def _full_hands_for_points(rules: Rules) -> Floats:
    """Return a full hand's expected points at the turn totals from 0 that a turn may well reach."""
    if (to_come := shipped_fresh_values("points", rules)) is not None:
        return (np.arange(len(to_come)) + to_come) * rules.step
    lap, ahead = lap_of(rules), _horizons_for_points(rules) * rough_horizon(rules)
    totals = np.arange(ahead // 3 + ahead + lap.most_gain + 1.0)
    return fresh_values(lap, totals[:, None] * rules.step, 0.0)[:-ahead, 0]


@lru_cache(maxsize=128)
def for_total(rules: Rules, goal: int, last_roll: bool = False) -> Outlook:
    """Return best play for the chance of a turn total of at least `goal` steps."""
    known = None
    if rules.fresh_dice and not last_roll and goal < FURTHEST_GOAL:
        missing = goal - np.arange(goal + 2 * lap_of(rules).most_gain)
        known = KnownValues(0, reach_of(rules).chances(missing))

    def payoff(totals: Ints) -> Floats:
        return np.where(totals >= goal, 1.0, 0.0)

    return Outlook(
        rules, payoff, floor=goal, goal=goal, horizons=0, last_roll=last_roll, known=known
    )


@lru_cache(maxsize=128)
def for_points_up_to(rules: Rules, goal: int, minimum: int = 0) -> Outlook:
    """Return best play as `for_points` does, when points beyond `goal` steps are of no use."""

    def payoff(totals: Ints) -> Floats:
        return np.minimum(totals, float(goal)) * rules.step

    return Outlook(rules, payoff, minimum=minimum // rules.step, goal=goal, horizons=0)
