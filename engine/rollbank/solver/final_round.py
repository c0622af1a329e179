"""The final round, with any number of players, each playing for their own best chance.

Scores are in steps. A top is the score to beat, and `waiting` the scores of those still to play.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollbank.match import Match
from rollbank.rules import Rules
from rollbank.solver.arrays import Floats, Ints
from rollbank.solver.lap import Lap, lap_of
from rollbank.solver.outlook import (
    FURTHEST_GOAL,
    Ahead,
    Outlook,
    for_total,
    fresh_values,
    horizon,
    shipped_ahead,
)
from rollbank.solver.reach import BATCH, last_licks

NUDGE = 1e-7
UNLIKELY = 1e-9
KEENNESS = 1e-14
"""What a step more is worth to a player whose chance it doesn't change."""
SAFE_ENOUGH = 0.25
"""Where the chances are estimates in any case, a turn is followed until a lead is this safe."""


def is_exact(match: Match) -> bool:
    return len(match.waiting) < 2 or _foresees_rivals(match.rules)


def _foresees_rivals(rules: Rules) -> bool:
    """With hot dice, how each rival would play against every top takes too long to work out."""
    return rules.final_round == "roll" or not (rules.chooses and rules.fresh_dice)


def for_lead(match: Match) -> Outlook:
    """Play for a lead that holds."""
    return _outlook(match.rules, *_position(match))


def _position(match: Match) -> tuple[int, tuple[int, ...], int]:
    scores = [score // match.rules.step for score in match.scores]
    return scores[match.mover], tuple(scores[seat] for seat in match.waiting), max(scores)


@lru_cache(maxsize=128)
def _outlook(rules: Rules, mine: int, waiting: tuple[int, ...], top: int) -> Outlook:
    needs, last_roll = top + 1 - mine, rules.final_round == "roll"
    if not waiting:
        return for_total(rules, needs, last_roll)

    def payoff(totals: Ints) -> Floats:
        return np.where(totals >= needs, lead_holds(rules, waiting, mine + totals), 0.0)

    ahead = None
    leads = shipped_ahead("lead", rules)
    if leads is not None and not last_roll and needs < FURTHEST_GOAL:
        if len(waiting) == 1:
            ahead = Ahead(needs, leads[top + 1 - waiting[0] :])
        else:
            # From there, several rivals are much like one who is as likely to pass a higher lead.
            steps, gap = np.arange(horizon(rules)), _usual_lead(rules)
            holds = payoff(needs + steps)
            first = int(np.argmax(holds >= SAFE_ENOUGH))
            alike = np.interp(holds[first + gap :], lead_holds(rules, (0,), steps), steps) - gap
            values = np.maximum(np.interp(alike, steps, leads[steps]), holds[first:-gap])
            ahead = Ahead(needs + first, values)
    return Outlook(rules, payoff, 0.0, needs, needs, last_roll, ahead=ahead)


def lead_holds(rules: Rules, waiting: tuple[int, ...], tops: Ints) -> Floats:
    """The chance that nobody who is still to play passes each top."""
    holds = np.ones(tops.shape)
    for place, score in enumerate(waiting):
        passes = last_licks(rules).chances(tops + 1 - score)
        # In one roll, all the dice give the best chance of every total: later players don't matter.
        if (later := waiting[place + 1 :]) and rules.final_round == "turn":
            if _foresees_rivals(rules):
                passes = _patched(rules, passes, tops, _passes(rules, score, later))
            else:
                passes *= _roughly_kept(rules, later, tops)
        holds *= 1 - passes
    return holds


def _roughly_kept(rules: Rules, later: tuple[int, ...], tops: Ints) -> Floats:
    """The share of leads that are kept: the less safe one is, the more is risked to add to it.

    The curve is fitted to exact play with hot dice, by how safe a usual lead would be.
    """
    passes = [last_licks(rules).chances(tops + _usual_lead(rules) - score) for score in later]
    kept: Floats = 1 - 0.68 * (1 - np.prod(1 - np.array(passes), axis=0)) ** 2.5
    return kept


def _usual_lead(rules: Rules) -> int:
    return last_licks(rules).furthest(0.85)


def rough_chances(match: Match) -> dict[int, float]:
    """As `others_chances`, if each new leader took a usual lead, or went on to an even chance."""
    rules, (mine, waiting, top) = match.rules, _position(match)

    def fates(score: int, later: tuple[int, ...], top: int) -> Floats:
        passes = last_licks(rules).chances(np.array([top + 1 - score]))
        if not later:
            return np.append(1 - passes, passes)
        passes *= _roughly_kept(rules, later, np.array([top]))
        tops = top + np.arange(_usual_lead(rules), horizon(rules))
        raised = int(tops[np.argmax(lead_holds(rules, later, tops) >= 0.5)])
        stays, moves = fates(later[0], later[1:], top), fates(later[0], later[1:], raised)
        return np.insert(stays, 1, 0) * (1 - passes) + np.insert(moves, 0, 0) * passes

    assert match.leader is not None
    leaders, _, *others = fates(mine, waiting, top).tolist()
    return {match.leader: leaders, **dict(zip(match.waiting, others, strict=True))}


def _patched(rules: Rules, rough: Floats, tops: Ints, table: Floats) -> Floats:
    """Values for some tops, from a table that runs from the target up, as far as that goes."""
    rows = tops - rules.target // rules.step
    within = (rows >= 0) & (rows < len(table))
    rough[within] = table[rows[within]]
    return rough


def _contested(rules: Rules, score: int, later: tuple[int, ...]) -> Ints:
    """The tops, from the target up, that a player might pass and then lose to a later one."""
    reach = last_licks(rules)
    tops = np.arange(rules.target // rules.step, score + reach.furthest(UNLIKELY))
    if not len(tops):
        return tops
    risk = reach.chances(tops + 1 - score) * reach.chances(tops + 1 - max(later)) * len(later)
    return tops[risk > UNLIKELY]


def _batches(rules: Rules, needs: Ints, size: int) -> Iterator[Ints]:
    size *= 1 if rules.chooses else 16
    return (needs[first : first + size] for first in range(0, len(needs), size))


def _totals(rules: Rules, needs: int) -> Ints:
    """The totals that a turn may reach when it needs this much."""
    goes_on = rules.fresh_dice and rules.final_round == "turn"
    return np.arange((needs + horizon(rules) if goes_on else 0) + lap_of(rules).most + 1)


@lru_cache(maxsize=64)
def _passes(rules: Rules, score: int, later: tuple[int, ...]) -> Floats:
    """The chance that a player passes each contested top, when playing to win.

    With others to come, they don't stop at the first lead, and may bust after it. To read that
    chance off best play, add a little to the pay of every lead, and see how the value moves.
    """
    lap, needs = lap_of(rules), _contested(rules, score, later) + 1 - score
    if not len(needs):
        return np.zeros(0)
    # To need a total at which one wouldn't bank anyway is to need the next.
    stops = _stops(lap, lead_holds(rules, later, score + _totals(rules, int(needs[-1]))))
    needs = stops[np.searchsorted(stops, needs)]
    distinct, passes = np.flatnonzero(np.bincount(needs)), []
    for some in _batches(rules, distinct, BATCH):
        totals = _totals(rules, int(some[-1]))
        leads, holds = totals[:, None] >= some, lead_holds(rules, later, score + totals)[:, None]
        value = fresh_values(lap, leads * holds, 0.0)[0]
        nudge = NUDGE * np.where(value > 0, value, 1)
        passes.append((fresh_values(lap, leads * (holds + nudge), 0.0)[0] - value) / nudge)
    return np.concatenate(passes).clip(0, 1)[np.searchsorted(distinct, needs)]


def _stops(lap: Lap, pay: Floats) -> Ints:
    """The totals at which best play, free to bank at any of them, sometimes does."""
    totals = lap.gains[:, None] + np.arange(0, len(pay) - lap.most, lap.stride)
    onward = None
    if lap.rules.fresh_dice:
        onward = fresh_values(lap, pay[:, None], 0.0)[totals[lap.spent], 0]
    banks = pay[totals] >= lap.sweep(pay[totals], 0.0, onward)[:-1]
    return np.flatnonzero(np.bincount(totals[banks]))


def others_chances(match: Match) -> dict[int, float]:
    """The chance of the leader, and of each seat that is still to play after the mover.

    NumPy orders complex numbers by their real parts. So with the player's own pay as the real
    part and another's as the imaginary, a sweep finds what the one's best play gives the other.
    """
    assert match.leader is not None
    lap, (mine, waiting, top) = lap_of(match.rules), _position(match)
    row, offset = lap.locate(match.turn)
    rows = [lap.row_after(keep.after, offset) for keep in match.keeps] or [row]
    now = _fates(match.rules, waiting, np.array([top]))[0]
    change = _changes(match.rules, mine, waiting, top, offset)[rows].max(0).imag
    return dict(zip((match.leader, *match.waiting), (now + change).tolist(), strict=True))


@lru_cache(maxsize=16)
def _changes(
    rules: Rules, mine: int, waiting: tuple[int, ...], top: int, offset: int
) -> NDArray[Any]:
    """At each node of a lap, how much the rest of the turn will change the others' chances."""
    lap, needs = lap_of(rules), np.array([top + 1 - mine])
    totals = offset + _totals(rules, min(max(int(needs[0]) - offset, 0), FURTHEST_GOAL))
    pay = _paired_pay(rules, mine, waiting, totals, needs, slice(None))
    goes_on = rules.fresh_dice and rules.final_round == "turn"
    onward = fresh_values(lap, pay, 0.0)[lap.gains[lap.spent]] if goes_on else None
    return lap.sweep(pay[lap.gains], 0.0, onward, rules.final_round == "roll")


def _paired_pay(
    rules: Rules, score: int, later: tuple[int, ...], totals: Ints, needs: Ints, seats: slice
) -> NDArray[Any]:
    """What banking pays a player and, by need and seat, how it changes the others' chances."""
    after = _fates(rules, later, score + totals)
    own = after[:, 0] + KEENNESS * totals
    after[:, 0] = 0  # The old leader has been passed.
    change = after[:, None, seats] - _fates(rules, later, score + needs - 1)[:, seats]
    pay = (totals[:, None] >= needs)[..., None] * (own[:, None, None] + 1j * change)
    return np.asarray(pay).reshape(len(totals), -1)


def _fates(rules: Rules, waiting: tuple[int, ...], tops: Ints) -> Floats:
    """By top, the chance that its holder wins, and that each of those still to play does."""
    if not waiting:
        return np.ones((len(tops), 1))
    score, later = waiting[0], waiting[1:]
    wins, rest = last_licks(rules).chances(tops + 1 - score), _fates(rules, later, tops)[:, 1:]
    if later:
        table = _turn_of(rules, score, later)
        wins = _patched(rules, wins, tops, table[:, 0].real)
        rest += _patched(rules, np.zeros(rest.shape), tops, table.imag)
    return np.column_stack([lead_holds(rules, waiting, tops), wins, rest])


@lru_cache(maxsize=64)
def _turn_of(rules: Rules, score: int, later: tuple[int, ...]) -> NDArray[Any]:
    """By contested top and later seat: a player's chance, and how their turn changes the seat's."""
    lap, found = lap_of(rules), [np.zeros((0, len(later)))]
    needs = _contested(rules, score, later) + 1 - score
    for some in _batches(rules, needs, max(BATCH // 2 // len(later), 1)):
        totals = _totals(rules, int(some[-1]))
        pay = _paired_pay(rules, score, later, totals, some, slice(1, None))
        if rules.final_round == "roll":
            values = lap.sweep(pay[lap.gains], 0.0, None, last_roll=True)
        else:
            values = fresh_values(lap, pay, 0.0)
        found.append(values[0].reshape(len(some), -1))
    return np.concatenate(found)
