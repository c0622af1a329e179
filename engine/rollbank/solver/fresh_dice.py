"""Turns in which the dice come back once all are set aside, so that one lap follows another."""

from collections.abc import Iterator

import numpy as np

from rollbank.game.rules import Rules
from rollbank.solver import store
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.chain import Chain
from rollbank.solver.lap import Lap, lap_of
from rollbank.solver.reach import reach_of

HORIZON_CHANCE = 1e-3
"""A turn is followed as far as a player who never banks would get with this chance."""
COSTLY_HORIZON_CHANCE = 0.03
"""The same for the largest laps, which also offer many more totals to bank at."""


def has_costly_laps_in_a_row(rules: Rules) -> bool:
    """Whether a turn is many laps that are each slow to solve, as in Greed with hot dice."""
    return rules.fresh_dice and not rules.quick_to_solve


def horizon(rules: Rules) -> int:
    """Return how many steps ahead a turn is followed. Beyond that, the player is taken to bank.

    Few turns can get that far, and best play has almost surely banked before it.
    """
    if not rules.fresh_dice:
        return 0
    return reach_of(rules).furthest(_horizon_chance(rules)) + 1


def rough_horizon(rules: Rules) -> int:
    """Estimate `horizon` from two sweeps, without working out the chance of every total.

    The best chance of gaining n steps falls like exp(-rate × n). At that rate, the best way to play
    one lap makes exp(rate × gain) exactly 1 on average, where a bust counts as 0.
    """
    lap = lap_of(rules)

    def log_means(rates: Floats) -> Floats:
        onward = np.exp(lap.gains[lap.spent, None] * rates)
        return np.asarray(np.log(lap.sweep(np.zeros((len(lap.gains), len(rates))), 0.0, onward)[0]))

    # The rate lies between those for laps that always gain the most and the least.
    loss = -log_means(np.zeros(1))[0]
    rates = np.geomspace(loss / lap.most_gain, loss / lap.least_gain, 12)
    rate = np.interp(0, log_means(rates), rates)
    unfinished_lap = lap.most_gain // 4
    return int(-np.log(_horizon_chance(rules)) / rate) + unfinished_lap


def _horizon_chance(rules: Rules) -> float:
    return HORIZON_CHANCE if rules.solvable_on_device else COSTLY_HORIZON_CHANCE


def fresh_values(
    lap: Lap, bank: Floats, bust: Floats | float, last_rows: Floats | None = None
) -> Floats:
    """Return the value of a full hand at each turn total, in the shape of `bank`.

    Args:
        lap: The lap that is played from each total.
        bank: Shape (totals, problems): what banking pays at consecutive totals. A lap is solved
            from every total but the last `lap.most_gain`, so one lap needs one row more than that.
        bust: What a bust pays: one number, or one for each problem.
        last_rows: Shape (lap.most_gain, problems): the value of a full hand at those last totals.
            Without it, the player banks there.
    """
    fresh = bank.copy()
    if last_rows is not None:
        fresh[-lap.most_gain :] = last_rows
    last_offsets = np.full(bank.shape[1], len(bank) - lap.most_gain - 1)
    for _ in solve_laps(lap, bank, bust, fresh, last_offsets):
        pass
    return fresh


def solve_laps(
    lap: Lap, bank: Floats, bust: Floats | float, fresh: Floats, last_offsets: Ints
) -> Iterator[int]:
    """Fill in `fresh` from the highest total down, and yield how many laps each sweep solved.

    Args:
        lap, bank, bust: As for `fresh_values`.
        fresh: The value of a full hand, in the shape of `bank`. Above a problem's last offset it
            must be known already, and is left as it is.
        last_offsets: Shape (problems,): the highest total from which to solve a lap, highest first.
    """
    chain = Chain(lap)
    gains, end_gains = lap.gains[:, None], lap.gains[lap.spent, None]
    offsets = np.arange(0, last_offsets[0] + 1, lap.stride)
    # How many of the problems, from the first, are swept at each offset.
    widths = np.searchsorted(-last_offsets - chain.warm_up, -offsets, "right").tolist()
    stop = len(offsets)
    while stop:
        # Laps closer together than the least gain can't lead to each other, so they share a sweep.
        together = max(1, min(lap.least_gain // lap.stride, chain.batch // widths[stop - 1], stop))
        block, width = offsets[stop - together : stop], widths[stop - together]
        onward = fresh[end_gains + block, :width] if lap.rules.fresh_dice else None
        busts = bust if isinstance(bust, float) else bust[:width]
        solved = chain.sweep(bank[gains + block, :width], busts, onward)
        if block[-1] > last_offsets[width - 1]:
            solved = np.where(block[:, None] <= last_offsets[:width], solved, fresh[block, :width])
        fresh[block, :width] = solved
        stop -= together
        yield solved.size


def shipped_fresh_values(kind: str, rules: Rules) -> Floats | None:
    """Return the "points" or "lead" table of `regenerate`, if one ships for these rules."""
    return store.load_floats(kind, rules.turn_key())
