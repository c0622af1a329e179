"""The chance of winning from any position, with any number of players."""

from enum import StrEnum
from functools import lru_cache
from math import prod

import numpy as np

from rollbank.match import Match
from rollbank.rules import Rules
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.lap import lap_of
from rollbank.solver.outlook import Outlook, fresh_values, horizon
from rollbank.solver.reach import BATCH, last_licks, reach_of
from rollbank.solver.two_player import banked, ensure_table, win_table
from rollbank.waiting import finish

NUDGE = 1e-7


class Basis(StrEnum):
    """How far a position's win chances can be trusted."""

    EXACT = "exact"
    APPROXIMATE = "approximate"
    POINTS = "points"
    """There are none: the rules have no win table, and the final round has not begun."""


def has_table(rules: Rules) -> bool:
    """Whether the win table is at hand, or quick enough to solve when it is first needed."""
    return not rules.chooses or win_table(rules) is not None


def basis_of(match: Match) -> Basis:
    if match.over:
        return Basis.EXACT
    if match.final_round:
        exact = len(match.waiting) < 2 or _foresees_rivals(match.rules)
        return Basis.EXACT if exact else Basis.APPROXIMATE
    if not has_table(match.rules):
        return Basis.POINTS
    return Basis.EXACT if match.seats == 2 else Basis.APPROXIMATE


def for_win(match: Match) -> Outlook:
    """Play for the best chance of winning. Unless in the final round, this needs the table."""
    step = match.rules.step
    mine = match.scores[match.mover] // step
    others = tuple(match.scores[seat] // step for seat in match.waiting)
    if match.final_round:
        return _in_final_round(match.rules, mine, others, max(match.scores) // step)
    return _before_final_round(match.rules, mine, others)


def chance_of(match: Match, seat: int) -> float:
    if match.over:
        return float(seat == match.winner)
    movers = min(max(for_win(match).value(match), 0.0), 1.0)
    if seat == match.mover:
        return movers
    # The others share the rest by how they stand among themselves.
    others = [other for other in range(match.seats) if other != match.mover]
    shares = {other: _standing(match, other) for other in others} if match.seats > 2 else {seat: 1}
    return (1 - movers) * shares[seat] / sum(shares.values())


def _standing(match: Match, seat: int) -> float:
    """Roughly, a seat's chance if the mover dropped out."""
    rules, waiting = match.rules, match.waiting
    scores = [score // rules.step for score in match.scores]
    if not match.final_round:
        table = finish(ensure_table(rules))
        against = 0.0
        for other in waiting:
            if other != seat:
                first = waiting.index(seat) < waiting.index(other)
                mine, theirs = scores[seat], scores[other]
                wins = table[mine, theirs] if first else 1 - table[theirs, mine]
                against += 1 / max(float(wins), 1e-12) - 1
        return 1 / (1 + against)
    top = max(scores)
    passes = {
        other: float(last_licks(rules).chances(np.array([top + 1 - scores[other]]))[0])
        for other in waiting
    }
    if seat == match.leader:
        return prod(1 - chance for chance in passes.values())
    later = waiting[waiting.index(seat) + 1 :] if seat in waiting else ()
    return passes.get(seat, 0.0) * prod(1 - min(passes[other], 0.999) for other in later)


@lru_cache(maxsize=512)
def _before_final_round(rules: Rules, mine: int, others: tuple[int, ...]) -> Outlook:
    table = finish(ensure_table(rules))

    def payoff(totals: Ints) -> Floats:
        scores = mine + totals
        if len(others) == 1:
            return banked(rules, table, scores, others[0])
        duels = np.array([banked(rules, table, scores, other) for other in others])
        # Short of the target, the odds against beating each rival add up. Past it, all must fail.
        shared = 1 / (1 + (1 / np.maximum(duels, 1e-12) - 1).sum(0))
        chances: Floats = np.where(scores < len(table), shared, duels.prod(0))
        return chances

    bust = float(payoff(np.zeros(1, np.intp))[0])
    return Outlook(
        rules, payoff, bust, goal=len(table) - mine, horizons=int(rules.final_round != "none")
    )


@lru_cache(maxsize=128)
def _in_final_round(rules: Rules, mine: int, waiting: tuple[int, ...], top: int) -> Outlook:
    needs = top + 1 - mine

    def payoff(totals: Ints) -> Floats:
        return np.where(totals >= needs, _lead_holds(rules, waiting, mine + totals), 0.0)

    last_roll = rules.final_round == "roll"
    return Outlook(rules, payoff, 0.0, needs, needs, last_roll, horizons=1 if waiting else 0)


def _foresees_rivals(rules: Rules) -> bool:
    """With hot dice, how each rival would play against every lead takes too long to work out."""
    return rules.final_round == "roll" or not (rules.chooses and rules.fresh_dice)


def _lead_holds(rules: Rules, waiting: tuple[int, ...], tops: Ints) -> Floats:
    """The chance that nobody who is still to play passes each top score."""
    holds = np.ones(tops.shape)
    for place, score in enumerate(waiting):
        later = waiting[place + 1 :]
        if later and rules.final_round == "turn" and _foresees_rivals(rules):
            passes = _passes(rules, score, later)
            holds *= 1 - passes.take(tops - rules.target // rules.step, mode="clip")
        else:
            holds *= 1 - last_licks(rules).chances(tops + 1 - score)
    return holds


@lru_cache(maxsize=64)
def _passes(rules: Rules, score: int, later: tuple[int, ...]) -> Floats:
    """The chance that a player passes each top score, from the target up, when playing to win.

    With others to come, they don't stop at the first lead, and may bust after it. To read that
    chance off best play, add a little to the pay of every lead, and see how the value moves.
    """
    lap, target = lap_of(rules), rules.target // rules.step
    furthest = reach_of(rules).furthest(1e-9)
    totals = np.arange((furthest + horizon(rules)) * rules.fresh_dice + lap.most + 1)
    holds = _lead_holds(rules, later, score + totals)[:, None]
    batch = BATCH if rules.chooses else 8 * BATCH
    passes = []
    for first in range(target - score, furthest, batch):
        leads = totals[:, None] > first + np.arange(batch)
        value = fresh_values(lap, leads * holds, 0.0)[0]
        nudge = NUDGE * np.where(value > 0, value, 1)
        passes.append((fresh_values(lap, leads * (holds + nudge), 0.0)[0] - value) / nudge)
    return np.concatenate([*passes, [0.0]]).clip(0, 1)
