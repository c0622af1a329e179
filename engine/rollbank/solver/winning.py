"""The chance of winning from any position, with any number of players."""

from enum import StrEnum
from functools import lru_cache
from math import prod

import numpy as np

from rollbank.match import Match
from rollbank.rules import Rules
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.final_round import for_lead, is_exact, others_chances
from rollbank.solver.outlook import Outlook
from rollbank.solver.reach import last_licks
from rollbank.solver.two_player import banked, ensure_table, win_table
from rollbank.waiting import finish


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
        return Basis.EXACT if is_exact(match) else Basis.APPROXIMATE
    if not has_table(match.rules):
        return Basis.POINTS
    return Basis.EXACT if match.seats == 2 else Basis.APPROXIMATE


def for_win(match: Match) -> Outlook:
    """Play for the best chance of winning. Unless in the final round, this needs the table."""
    if match.final_round:
        return for_lead(match)
    step = match.rules.step
    mine = match.scores[match.mover] // step
    others = tuple(match.scores[seat] // step for seat in match.waiting)
    return _before_final_round(match.rules, mine, others)


def chance_of(match: Match, seat: int) -> float:
    if match.over:
        return float(seat == match.winner)
    if seat != match.mover and match.final_round and match.waiting and is_exact(match):
        return min(max(others_chances(match).get(seat, 0.0), 0.0), 1.0)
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
