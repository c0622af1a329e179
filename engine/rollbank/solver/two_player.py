"""The win table: the mover's chance at the start of a turn, for every pair of scores."""

from collections.abc import Callable, Generator
from functools import lru_cache
from itertools import count
from math import isqrt

import numpy as np

from rollbank.game.rules import Rules
from rollbank.solver import store
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.beyond import BeyondTarget
from rollbank.solver.fresh_dice import has_costly_laps_in_a_row, horizon, solve_laps
from rollbank.solver.lap import NEVER, lap_of
from rollbank.solver.neighbours import Neighbours
from rollbank.solver.reach import final_round_reach

TOLERANCE = 1e-9
"""A position is solved again if its chance after a bust has moved by this much."""
COSTLY_TOLERANCE = 1e-6
"""The same where a game is not quick to solve. A smaller move is made good by the secant."""
HOT_DICE_TOLERANCE = 3e-5
"""The same with hot dice. A smaller move is made good by the slope that the estimate found."""
SECANT_PASSES = 12
"""After this many passes a diagonal goes on by plain iteration, which is slow but converges."""
GRAIN = 2.0**-26
"""Shipped chances are rounded to a multiple of this."""

_Turns = Callable[[Ints, Floats], Generator[None, None, Floats]]
"""Takes some positions of a diagonal and what a bust pays at each, and returns their values."""

_tables: dict[Rules, Floats] = {}
"""The largest table of each family. It is empty if none ships and none has been solved."""


def win_table(rules: Rules) -> Floats | None:
    """Return the table, at [mover's score, other's score], if it ships or has been solved."""
    family = family_of(rules)
    if family not in _tables:
        arrays = store.load("wins", family)
        _tables[family] = unpack_table(arrays) if arrays else np.empty((0, 0))
    # A game to a lower target is this game with a head start for both players.
    head_start = len(_tables[family]) - rules.target // rules.step
    return _tables[family][head_start:, head_start:] if head_start >= 0 else None


@lru_cache(maxsize=256)
def family_of(rules: Rules) -> Rules:
    """Return the rules under whose name the table of `rules` is kept.

    All targets share one table, unless there is an opening minimum, which a head start would skip.
    """
    family = rules.without(*rules.idle_switches())
    return family if rules.opening_minimum else family.without("target")


def pack_table(table: Floats) -> list[Ints]:
    """Return the table as whole numbers to store: its differences along both axes."""
    grains = np.round(table / GRAIN).astype(np.int64)
    return [np.diff(np.diff(grains, axis=0, prepend=0), axis=1, prepend=0)]


def unpack_table(arrays: list[Ints]) -> Floats:
    """Return the read-only table that `pack_table` was given. Any other arrays raise an error."""
    (differences,) = arrays
    size = isqrt(len(differences))
    table = np.asarray(differences.reshape(size, size).cumsum(0).cumsum(1) * GRAIN, np.float64)
    table.flags.writeable = False
    return table


def remember(rules: Rules, table: Floats) -> None:
    """Use `table` for the family of `rules`, unless a larger one is at hand."""
    family = family_of(rules)
    if len(table) > len(_tables.get(family, ())):
        table.flags.writeable = False
        _tables[family] = table


def ensure_table(rules: Rules) -> Generator[float, None, Floats]:
    """Return the win table. If it must be solved first, yield the fraction done meanwhile."""
    table = win_table(rules)
    if table is None:
        table = yield from solve_table(rules)
        remember(rules, table)
    return table


def chance_after_turn(rules: Rules, table: Floats, scores: Ints, other: Ints | int) -> Floats:
    """Return the chance of winning for a player who ends a turn with each of `scores`.

    `other` is the opponent's score. It may be an array that broadcasts against `scores`.
    """
    size = len(table)
    chances: Floats = 1 - table[other, np.minimum(scores, size - 1)]
    if rules.final_round == "none":
        return np.where(scores < size, chances, 1.0)
    return np.where(
        scores < size, chances, 1 - final_round_reach(rules).chances(scores - other + 1)
    )


def bank_payoffs(
    rules: Rules, table: Floats, mine: Ints, other: Ints | int, last_total: int
) -> Floats:
    """Return what banking pays, with a row for each total up to `last_total`.

    There is a column for each of the scores `mine`. `other` is the opponent's score in each.
    """
    totals = np.arange(last_total + 1)[:, None]
    least = np.where(mine > 0, 1, max(rules.opening_minimum // rules.step, 1))
    return np.where(totals >= least, chance_after_turn(rules, table, mine + totals, other), NEVER)


def solve_table(rules: Rules) -> Generator[float, None, Floats]:
    """Solve and return the win table, yielding the fraction done.

    Banking raises the sum of the two scores. So a diagonal, where that sum is fixed, depends only
    on the diagonals with higher sums, which are solved first, and on itself through busts.
    """
    size, lap = rules.target // rules.step, lap_of(rules)
    table, slopes = np.full((size, size), 0.5), np.full((size, size), 0.3)
    costly = has_costly_laps_in_a_row(rules)
    beyond = None
    if costly and rules.final_round != "none":
        # The lap, the horizon and the grid each take as long as many sweeps, so each is a step.
        yield 0.0
        horizon(rules)
        yield 0.0
        beyond = BeyondTarget(rules)
    neighbours = Neighbours(lap, size) if costly else None
    # With hot dice, a position takes one lap for each step between its score and the target.
    work = np.arange(size, 0, -1) if costly else np.ones(size)
    done, whole = 0, int(work.sum()) * size
    for score_sum in reversed(range(2 * size - 1)):
        mine = np.arange(max(0, score_sum - size + 1), min(score_sum, size - 1) + 1)
        theirs = score_sum - mine
        guesses = _first_guesses(table, slopes, mine, theirs)
        diagonal = _Diagonal(rules, table, mine, theirs, *guesses, beyond=beyond)
        for _ in diagonal.solve(neighbours):
            shared = beyond.laps_solved if beyond else 0
            yield (done + shared) / (whole + shared)
        table[mine, theirs], slopes[mine, theirs] = diagonal.wins, diagonal.slopes
        done += int(work[mine].sum())
    return table


def _first_guesses(
    table: Floats, slopes: Floats, mine: Ints, theirs: Ints
) -> tuple[Floats, Floats]:
    """Guess a diagonal's chances and slopes from its solved neighbours, one step higher."""
    last = len(table) - 1
    mine_up, theirs_up = np.minimum(mine + 1, last), np.minimum(theirs + 1, last)
    inside = table[mine_up, theirs] + table[mine, theirs_up] - table[mine_up, theirs_up]
    wins = np.where((mine == last) | (theirs == last), table[mine_up, theirs_up], inside)
    return wins.clip(0, 1), (slopes[mine_up, theirs] + slopes[mine, theirs_up]) / 2


class _Diagonal:
    """The positions with one sum of scores. A bust leads from (a, b) to its mirror image, (b, a).

    A position's value is a convex function of the chance of winning after a bust, and its slope is
    the chance of a bust. Each pass replaces the functions of a mirror pair by straight lines and
    solves those two equations, until the answer stops moving. This is the secant method.
    """

    def __init__(
        self,
        rules: Rules,
        table: Floats,
        mine: Ints,
        theirs: Ints,
        wins: Floats,
        slopes: Floats,
        beyond: BeyondTarget | None,
    ) -> None:
        """The four arrays have one entry for each position; `wins` and `slopes` are guesses."""
        self.wins, self.slopes = wins, slopes
        self._lap, self._beyond = lap_of(rules), beyond
        self._theirs, self._leads = theirs, mine - theirs
        past_target = 0 if rules.final_round == "none" or beyond else horizon(rules)
        self._last_offsets = len(table) - mine + past_target if rules.fresh_dice else 0 * mine
        last_total = int(self._last_offsets[0]) + self._lap.most_gain
        self._bank = bank_payoffs(rules, table, mine, theirs, last_total)
        self._first_laps = np.empty((self._lap.most_gain + 1, len(mine)))
        """The value of a full hand at the totals of the first lap, as each was last solved."""
        self._tried = np.empty(len(mine))
        """What a bust paid, when each position was last solved."""

    def solve(self, neighbours: Neighbours | None) -> Generator[None, None, None]:
        """Bring `wins` to the solution, yielding after each sweep.

        With `neighbours`, the positions are first estimated, so that most are solved only once.
        """
        if neighbours is None:
            tolerance = TOLERANCE if self._lap.rules.quick_to_solve else COSTLY_TOLERANCE
            yield from self._settle(self._best_turns, tolerance)
            return

        def estimates(positions: Ints, busts: Floats) -> Generator[None, None, Floats]:
            bank = self._bank[: self._lap.most_gain + 1, positions]
            yield
            return neighbours.estimate(self._theirs[positions], bank, busts)

        yield from self._settle(estimates, COSTLY_TOLERANCE)
        yield from self._settle(self._best_turns, HOT_DICE_TOLERANCE)
        neighbours.remember(self._theirs, self._first_laps, self._tried)

    def _best_turns(self, positions: Ints, busts: Floats) -> Generator[None, None, Floats]:
        """Return the value of best play at some positions, given what a bust pays at each."""
        lap, last_offsets = self._lap, self._last_offsets[positions]
        bank = self._bank[: last_offsets[0] + lap.most_gain + 1].take(positions, axis=1)
        if not lap.rules.fresh_dice:
            yield
            values: Floats = lap.sweep(bank[lap.gains], busts, None)[0]
            return values
        fresh = bank.copy()
        if self._beyond:
            totals = last_offsets + np.arange(1, lap.most_gain + 1)[:, None]
            past_target = yield from self._beyond.values(self._leads[positions] + totals, busts)
            np.put_along_axis(fresh, totals, past_target, axis=0)
        for _ in solve_laps(lap, bank, busts, fresh, last_offsets):
            yield
        self._first_laps[:, positions] = fresh[: lap.most_gain + 1]
        return np.asarray(fresh[0])

    def _settle(self, turns: _Turns, tolerance: float) -> Generator[None, None, None]:
        """Repeat `turns` until no position's chance after a bust moves by `tolerance`."""
        tried, values = self._tried, np.zeros(len(self.wins))
        tried[:] = np.nan
        for passes in count():
            busts = 1 - self.wins[::-1]
            unsettled = np.flatnonzero(~(abs(busts - tried) < tolerance))
            if not len(unsettled):
                return
            for first in range(0, len(unsettled), self._lap.batch):
                batch = unsettled[first : first + self._lap.batch]
                found = yield from turns(batch, busts[batch])
                if passes:
                    secants = (found - values[batch]) / (busts[batch] - tried[batch])
                    self.slopes[batch] = secants.clip(0, 1 - TOLERANCE)
                values[batch], tried[batch] = found, busts[batch]
            slopes = self.slopes if passes + 1 < SECANT_PASSES else np.zeros(len(values))
            # Each line says: win = intercept - slope * (the mirror image's win).
            intercepts = values + slopes * (1 - tried)
            wins = (intercepts - slopes * intercepts[::-1]) / (1 - slopes * slopes[::-1])
            self.wins = wins.clip(0, 1)
