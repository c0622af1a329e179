"""A player's errors in one game, grouped by habit.

>>> from rollbank import Careful, Match, Perfect, TossUp, play
>>> from rollbank.review import review
>>> found = review(play(Match.start(TossUp()), [Perfect(), Careful()], seed=1))
>>> habits_of(found, seat=0), habits_of(found, seat=1)[0].habit.value
([], 'banking-early')
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rollbank.analysis.reasons import NO_COST, Cause, Reason
from rollbank.bots.cards import card_for
from rollbank.bots.cards.card import CardRule
from rollbank.game.moves import Keep, Roll
from rollbank.game.rules import Rules
from rollbank.review import Decision, Moment, Review

CARD_SAVES = 0.5
"""The card is cited only where its move wins back at least this share of an error's cost."""


class Habit(StrEnum):
    """A kind of poor move. Each comment states the claim. The values are saved, so they stay."""

    BANKING_EARLY = "banking-early"  # The player banked, and rolling was best.
    STOPPING_SHORT = "stopping-short"  # The same, in the final round or so as to start it.
    ROLLING_ON = "rolling-on"  # The player rolled, and banking was best.
    ROLLING_TOO_FEW = "rolling-too-few"  # The best move rolls more dice than the player did.
    KEEPING_TOO_MANY = "keeping-too-many"  # The best keep takes fewer dice.
    LEAVING_POINTS = "leaving-points"  # The best keep scores more at once.
    MISSING_A_SET = "missing-a-set"  # The best keep scores no more, but has a better set to add to.
    OTHER = "other"


KEEPING_HABITS = (Habit.KEEPING_TOO_MANY, Habit.LEAVING_POINTS, Habit.MISSING_A_SET)
"""The habits that show in a choice of dice to keep."""


def habits_in(rules: Rules) -> tuple[Habit, ...]:
    """Return the habits that a player can show under `rules`, apart from `Habit.OTHER`."""
    possible = {
        Habit.BANKING_EARLY: True,
        Habit.STOPPING_SHORT: rules.final_round != "none",
        Habit.ROLLING_ON: True,
        Habit.ROLLING_TOO_FEW: rules.chooses_dice_count,
        Habit.KEEPING_TOO_MANY: rules.chooses_keep,
        Habit.LEAVING_POINTS: rules.chooses_keep,
        Habit.MISSING_A_SET: rules.has_sets,
    }
    return tuple(habit for habit, can_happen in possible.items() if can_happen)


def habit_of(decision: Decision) -> Habit | None:
    """Return the habit that a move shows, from the coach's reason against it, or None if it's good.

    >>> from rollbank import Greed, Match, Roll, advise
    >>> habit_of(Decision(advise(Match.at(Greed(), turn=350, left=6)), Roll(2))).value
    'rolling-too-few'
    """
    if decision.sound:
        return None
    reason = decision.reason
    if reason.match.rolled:
        return _habit_of_keep(reason)
    if not reason.best.dice:
        return Habit.ROLLING_ON
    if reason.other.dice:
        return Habit.ROLLING_TOO_FEW if reason.other.dice < reason.best.dice else Habit.OTHER
    if reason.cause in (Cause.BANK_LOSES, Cause.LEAD_TOO_SMALL):
        return Habit.STOPPING_SHORT
    return Habit.BANKING_EARLY


def _habit_of_keep(reason: Reason) -> Habit:
    best, kept = reason.best.option.move, reason.other.option.move
    assert isinstance(best, Keep) and isinstance(kept, Keep)
    about_dice_left = reason.cause in (Cause.KEPT_TOO_MANY, Cause.MORE_DICE, Cause.KEEP_ENDS_TURN)
    takes_more = len(kept.dice) > len(best.dice)
    if about_dice_left and takes_more:
        return Habit.KEEPING_TOO_MANY
    if reason.best.turn.total > reason.other.turn.total:
        return Habit.LEAVING_POINTS
    if reason.cause in (Cause.GROWING_SET, Cause.MORE_FACES_SCORE):
        return Habit.MISSING_A_SET
    return Habit.KEEPING_TOO_MANY if takes_more else Habit.OTHER


class CardHelp(NamedTuple):
    """What the strategy card does in place of one poor move."""

    rule: CardRule | None
    """The rule that decides it, or None if the card differs only in rolling all the dice left."""
    better: Decision
    """The card's move."""
    saves: float
    """How much less it costs than the poor move, in the unit of `Decision.cost`."""
    bank_at: float | None = None
    """The number in the card's table, if `rule` is the one that reads it. See `CardMove`."""


def card_help(decision: Decision) -> CardHelp | None:
    """Return what the card does instead of a poor move, or None unless that is clearly better.

    The card is not perfect. Its move must win back `CARD_SAVES` of the cost, and must not show the
    same habit. Under house rules that have no card, the answer is always None.
    """
    match = decision.advice.match
    card = card_for(match.rules)
    if card is None or decision.sound:
        return None
    by_card = card.decide(match)
    better = Decision(decision.advice, by_card.move)
    saves = decision.cost - better.cost
    if saves < max(CARD_SAVES * decision.cost, NO_COST) or habit_of(better) is habit_of(decision):
        return None
    if isinstance(decision.move, Roll) and isinstance(better.move, Roll):
        return CardHelp(None, better, saves)
    return CardHelp(by_card.rule, better, saves, by_card.bank_at)


class Error(NamedTuple):
    """One poor choice."""

    number: int
    """The move's place in the game, counted from 0."""
    decision: Decision
    played: bool
    """False if the player took it back after the tutor's warning."""


class Citation(NamedTuple):
    """A rule of the card, and the errors in which it would have done better."""

    rule: CardRule | None
    """As in `CardHelp`."""
    helps: tuple[tuple[Error, CardHelp], ...]
    """Each such error with the card's move, the greatest saving first."""


@dataclass(frozen=True)
class HabitReport:
    """One player's errors of one habit, in the order of play."""

    habit: Habit
    errors: tuple[Error, ...]

    @property
    def played(self) -> list[Decision]:
        """The poor moves that were really made. Only these cost anything."""
        return [error.decision for error in self.errors if error.played]

    @property
    def taken_back(self) -> int:
        """How many of the errors were taken back after the tutor's warning."""
        return len(self.errors) - len(self.played)

    @property
    def times(self) -> int:
        """At how many decisions the habit showed, whether or not the move was taken back."""
        return len({error.number for error in self.errors})

    @property
    def win_cost(self) -> float:
        """The win chance that the played moves gave up in all. 0.11 is 11 points of it."""
        return sum(decision.cost for decision in self.played if not decision.in_points)

    @property
    def points_cost(self) -> float:
        """The expected points given up by the played moves that no win table could judge."""
        return sum(decision.cost for decision in self.played if decision.in_points)

    @property
    def citation(self) -> Citation | None:
        """The rule of the card that would have saved most, or None if none would have helped."""
        by_rule: dict[CardRule | None, list[tuple[Error, CardHelp]]] = defaultdict(list)
        for error in self.errors:
            if found := card_help(error.decision):
                by_rule[found.rule].append((error, found))
        if not by_rule:
            return None
        rule = max(by_rule, key=lambda rule: sum(found.saves for _, found in by_rule[rule]))
        return Citation(rule, tuple(sorted(by_rule[rule], key=lambda pair: -pair[1].saves)))


def errors_in(moments: Iterable[Moment]) -> Iterator[Error]:
    """Yield every poor choice in these moves of a review, with those that were taken back."""
    for moment in moments:
        played = moment.decision
        for stopped in moment.stopped or ():
            if stopped.chosen != played.chosen and not stopped.sound:
                yield Error(moment.number, stopped, played=False)
        if not played.sound:
            yield Error(moment.number, played, played=True)


def habits_of(review: Review, seat: int) -> list[HabitReport]:
    """Group a player's errors by habit. The costliest comes first, and `Habit.OTHER` last.

    Args:
        review: the game, from `rollbank.review.review`.
        seat: the player, counted from 0.
    """
    groups: dict[Habit, list[Error]] = defaultdict(list)
    for error in errors_in(review.decisions(seat)):
        groups[habit_of(error.decision) or Habit.OTHER].append(error)
    reports = [HabitReport(habit, tuple(errors)) for habit, errors in groups.items()]
    return sorted(reports, key=_place_in_review)


def _place_in_review(report: HabitReport) -> tuple[bool, float]:
    return report.habit is Habit.OTHER, -sum(decision.weight for decision in report.played)
