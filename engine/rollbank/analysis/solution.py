"""Two-player optimal play."""

from collections.abc import Generator
from dataclasses import dataclass, field

import numpy as np

from rollbank.analysis.whole_turn import best_turn
from rollbank.errors import RuleError, quoted
from rollbank.game.match import Match
from rollbank.game.rules import Rules, check_rules
from rollbank.solver.arrays import Floats
from rollbank.solver.fresh_dice import fresh_values, horizon
from rollbank.solver.lap import NEVER, lap_of
from rollbank.solver.two_player import bank_payoffs, chance_after_turn, ensure_table, win_table
from rollbank.solver.winning import chance_of
from rollbank.waiting import finish


@dataclass(frozen=True, eq=False)
class Solution:
    """Perfect play of a two-player game, as `solve` returns it."""

    rules: Rules
    best_turn: float
    """The most expected points that a turn can give."""
    first_player_wins: float
    """The chance that the player who starts wins, if both play perfectly."""
    table: Floats = field(repr=False)
    """The mover's chance at the start of a turn, at `[me // rules.step, them // rules.step]`."""

    def win(self, me: int, them: int) -> float:
        """Return the mover's chance of winning at the start of a turn.

        Args:
            me: The mover's score, in points.
            them: The other player's score. At or past the target, the final round is on.
        """
        return chance_of(Match.at(self.rules, (me, them)), 0)

    def roll_or_bank(
        self, them: int, up_to: int, left: int | None = None, aside: str = ""
    ) -> Floats:
        """Return the map of perfect play: the chance of winning by rolling, less that by banking.

        The array has a row for each of the mover's scores and a column for each turn total, both
        from 0 and in steps of `rules.step` points. It holds NaN where a position can't arise, or
        has nothing that may be banked.

        Args:
            them: The other player's score, in points, below the target.
            up_to: The highest turn total to include, in points.
            left: The number of dice left. Greed needs it, since its totals don't tell.
            aside: The sets that are held, such as "333".
        """
        rules, lap, size = self.rules, lap_of(self.rules), len(self.table)
        if them not in range(0, rules.target, rules.step) or not 0 < up_to <= 500 * rules.step:
            raise RuleError(
                f"The map is for a score below {rules.target:,} and turn totals up to "
                f"{500 * rules.step:,}, not {quoted(them)} and {quoted(up_to)}."
            )
        if rules.chooses_keep and left is None:
            raise RuleError(f"The map of {rules.title} needs to know the dice left.")
        rules.turn(left=left, aside=aside)
        other, columns = int(them) // rules.step, int(up_to) // rules.step + 1
        last_offset = max(columns, size) + horizon(rules) if rules.fresh_dice else 0
        scores = np.arange(size)
        bank = bank_payoffs(rules, self.table, scores, other, last_offset + lap.most_gain)
        bust = chance_after_turn(rules, self.table, scores, other)
        fresh = fresh_values(lap, bank, bust)
        edges = np.full((size, columns), np.nan)
        sweeps: dict[int, Floats] = {}
        for total in range(1, columns):
            try:
                row, offset = lap.locate(rules.turn(total * rules.step, left, aside))
            except RuleError:
                continue
            if offset not in sweeps:
                onward = fresh[offset + lap.gains[lap.spent]] if rules.fresh_dice else None
                sweeps = {offset: lap.sweep(bank[offset + lap.gains], bust, onward)}
            level, _ = lap.level_of(row)
            edge = level.rolling_once(sweeps[offset], row).max(0) - bank[total]
            edges[:, total] = np.where(bank[total] == NEVER, np.nan, edge)
        return edges


def solving(rules: Rules) -> Generator[float, None, Solution]:
    """Do what `solve` does in short steps, so that a page can show progress.

    It yields the fraction done, from 0 to 1, and yields nothing if `rules` are already solved.
    """
    check_rules(rules)
    table = yield from ensure_table(rules)
    return Solution(rules, best_turn(rules), chance_of(Match.start(rules), 0), table)


def solve(rules: Rules) -> Solution:
    """Solve the two-player game under `rules`. The bots and the coach then use the solution too.

    The standard games ship solved. Other Toss Up rules take seconds, and other Greed rules up to
    half a minute, or minutes with seven or more hot dice.

    >>> from rollbank import TossUp
    >>> round(solve(TossUp()).first_player_wins, 4)
    0.5393
    """
    return finish(solving(rules))


def is_solved(rules: Rules) -> bool:
    """Return whether the win table of `rules` ships, or has been solved since Python started."""
    check_rules(rules)
    return win_table(rules) is not None
