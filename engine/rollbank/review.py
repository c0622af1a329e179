"""The review of a game: each move graded and explained, and luck told apart from skill.

>>> from rollbank import Careful, Match, Perfect, TossUp, play
>>> found = review(play(Match.start(TossUp()), [Perfect(), Careful()], seed=1))
>>> found.errors(0) < 1e-9, found.costliest([1])[0].first_choice.grade.value
(True, 'blunder')
"""

from collections.abc import Collection, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rollbank.analysis.coach import Advice, Option, advise, expected_points, preparing, win_chance
from rollbank.analysis.reasons import (
    Reason,
    is_worse,
    reason_against,
    reason_for,
    throws_game_away,
)
from rollbank.errors import RuleError
from rollbank.game.match import Match, Phase, Step
from rollbank.game.moves import Move, Roll
from rollbank.solver.winning import Basis, basis_of
from rollbank.waiting import finish
from rollbank.wording.reasons import AS_GOOD, BEST_MOVE, explain, what_it_costs

STEP_WORTH = 0.005
"""With no win table, giving up one `rules.step` of points is graded like this much win chance."""
SOLVING_SHARE = 0.8
"""The share of a review's progress bar that solving the rules takes, if they need it."""


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_COST = {Grade.BLUNDER: 0.05, Grade.MISTAKE: 0.02, Grade.SLIP: 0.005}
"""The win chance that a move must give up to get each poor grade."""


def hint(advice: Advice) -> str:
    """Return why the best move of `advice` is best, in words that need no percentages.

    >>> from rollbank import Match, TossUp
    >>> hint(advise(Match.at(TossUp(), scores=(90, 104), turn=15)))
    'Banking your 15 points wins the game right now, so there is no need to roll.'
    """
    return explain(reason_for(advice))


@dataclass(frozen=True)
class Decision:
    """A move that a player chose, set against the best move.

    >>> from rollbank import Bank, Match, TossUp
    >>> decision = Decision(advise(Match.at(TossUp(), scores=(90, 104), turn=10)), Bank())
    >>> decision.grade.value, decision.should_stop, decision.reason.cause.name
    ('blunder', True, 'BANK_LOSES')
    """

    advice: Advice
    """The coach's view of the position, from `advise`."""
    move: Move

    @cached_property
    def chosen(self) -> Option:
        """What the move is worth."""
        return self.advice.option(self.move)

    @property
    def in_points(self) -> bool:
        """Whether the rules have no win table, so that the move is judged by expected points."""
        return self.advice.basis is Basis.POINTS

    @property
    def cost(self) -> float:
        """What the move gave up: win chance from 0 to 1 or, if `in_points`, expected points."""
        return max(self.chosen.cost, 0.0)

    @property
    def weight(self) -> float:
        """The cost as win chance, with points converted by `STEP_WORTH`."""
        step = self.advice.match.rules.step
        return self.cost / step * STEP_WORTH if self.in_points else self.cost

    @cached_property
    def grade(self) -> Grade:
        """The move's grade. One that throws the game away is a mistake, however little it costs."""
        if not is_worse(self.advice, self.chosen):
            return Grade.BEST
        weight = self.weight
        if throws_game_away(self.advice, self.chosen):
            weight = max(weight, LEAST_COST[Grade.MISTAKE])
        return next((grade for grade, least in LEAST_COST.items() if weight >= least), Grade.GOOD)

    @property
    def sound(self) -> bool:
        """Whether the move is the best, or nearly as good."""
        return self.grade in (Grade.BEST, Grade.GOOD)

    @property
    def should_stop(self) -> bool:
        """Whether the tutor stops the player before this move."""
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def counts(self) -> bool:
        """Whether there was something to get wrong.

        A roll that had to be made, such as a turn's first, counts only if it was poor.
        """
        if self.advice.match.phase is Phase.ROLL:
            return not self.sound
        return any(is_worse(self.advice, option) for option in self.advice.options)

    @cached_property
    def reason(self) -> Reason:
        """Why the best move is better than this one or, if none is better, why it is best."""
        if self.grade is Grade.BEST:
            return reason_for(self.advice)
        return reason_against(self.advice, self.move)

    @cached_property
    def why(self) -> str:
        """The tutor's words for this move: the reason, and what the move gives up."""
        if self.chosen == self.advice.best:
            return f"{BEST_MOVE} {hint(self.advice)}"
        if self.grade is Grade.BEST:
            return AS_GOOD
        reason = self.reason
        return f"{explain(reason)} {what_it_costs(reason)}"


@dataclass(frozen=True)
class Moment:
    """One move of the game."""

    number: int
    """The move's place in the game, counted from 0."""
    step: Step
    decision: Decision
    """The move that was played."""
    luck: float
    """What the dice gave the mover, beyond what the roll was worth before it was made."""
    standing: tuple[float, ...]
    """After the move, each seat's chance of winning or, with no win table, its score."""
    helped: bool = False
    """Whether the player had a hint first."""
    stopped: tuple[Decision, ...] | None = None
    """The tries that the tutor stopped: None if it stopped none, and empty if they are unknown."""

    @property
    def first_choice(self) -> Decision:
        """The move that the player picked before the tutor spoke."""
        return self.stopped[0] if self.stopped else self.decision

    @property
    def good(self) -> bool:
        """Whether the player's first choice was sound."""
        return self.stopped is None and self.decision.sound

    @property
    def counts(self) -> bool:
        """Whether the move tests the player. A good move made after a hint does not."""
        return not self.good or (self.decision.counts and not self.helped)


class Tally(NamedTuple):
    """How well one player chose in a game."""

    decisions: int
    good: int
    given_up: float
    """The win chance that the player's first choices gave up in all."""


@dataclass(frozen=True)
class Review:
    """Every move of a game, graded. Seats count from 0.

    Luck and errors are in win chance. Where the rules have no win table they are in expected
    points, and leave out the final round. With two players and a win table, a player's result
    (1 or 0) equals their opening chance + their luck − the other's luck − their errors + the
    other's errors.
    """

    basis: Basis
    opening: tuple[float, ...]
    """Before the first move, each seat's chance of winning or, with no win table, its score."""
    moments: tuple[Moment, ...]

    def luck(self, seat: int) -> float:
        """Return how much more the rolls of `seat` gave than they were expected to."""
        return sum(moment.luck for moment in self._moments_of(seat))

    def errors(self, seat: int) -> float:
        """Return what the moves that `seat` played gave up in all."""
        in_points = self.basis is Basis.POINTS
        played = (moment.decision for moment in self._moments_of(seat))
        return sum(decision.cost for decision in played if decision.in_points == in_points)

    def decisions(self, seat: int) -> list[Moment]:
        """Return the moves that tested `seat`, in the order of play."""
        return [moment for moment in self._moments_of(seat) if moment.counts]

    def tally(self, seat: int) -> Tally:
        """Count the decisions of `seat`, and the good ones. Every page counts them with this."""
        made = self.decisions(seat)
        given_up = sum(moment.first_choice.weight for moment in made)
        return Tally(len(made), sum(moment.good for moment in made), given_up)

    def costliest(self, seats: Iterable[int], most: int = 3) -> list[Moment]:
        """Return up to `most` of the poor first choices of `seats`, the costliest first."""
        made = (moment for seat in seats for moment in self._moments_of(seat))
        poor = [moment for moment in made if not moment.first_choice.sound]
        return sorted(poor, key=lambda moment: -moment.first_choice.weight)[:most]

    def _moments_of(self, seat: int) -> list[Moment]:
        return [moment for moment in self.moments if moment.step.seat == seat]


def review(
    steps: Iterable[Step],
    helped: Collection[int] = (),
    stopped: Mapping[int, Sequence[Move]] | None = None,
) -> Review:
    """Grade every move of a game, and measure the luck of every roll.

    Args:
        steps: the moves of the game, as `play` or `replay` gives them.
        helped: the numbers of the moves, counted from 0, before which the player had a hint.
        stopped: for the number of each move at which the tutor spoke, the tries that it stopped.
    """
    return finish(reviewing(steps, helped, stopped))


def reviewing(
    steps: Iterable[Step],
    helped: Collection[int] = (),
    stopped: Mapping[int, Sequence[Move]] | None = None,
) -> Generator[float, None, Review]:
    """Do the work of `review` in short steps, yielding the fraction done."""
    steps, stopped = tuple(steps), stopped or {}
    if not steps:
        raise RuleError("There is nothing to review before the first move.")
    start, solved = steps[0].before, 0.0
    for fraction in preparing(start):
        solved = SOLVING_SHARE * fraction
        yield solved
    basis = basis_of(start)
    opening, moments = _standing(start, basis), []
    for number, step in enumerate(steps):
        if basis_of(start) is not basis:  # The rules have been solved meanwhile, so begin again.
            return (yield from reviewing(steps, helped, stopped))
        advice = advise(step.before)
        decision, standing = Decision(advice, step.move), _standing(step.after, basis)
        luck = _luck(step, decision, standing, basis) if isinstance(step.move, Roll) else 0.0
        tries = None
        if number in stopped:
            tries = tuple(Decision(advice, move) for move in stopped[number])
        moments.append(Moment(number, step, decision, luck, standing, number in helped, tries))
        yield solved + (1 - solved) * number / len(steps)
    return Review(basis, opening, tuple(moments))


def _standing(match: Match, basis: Basis) -> tuple[float, ...]:
    if basis is Basis.POINTS:
        return tuple(map(float, match.scores))
    return tuple(win_chance(match, seat) or 0.0 for seat in range(match.seats))


def _luck(step: Step, decision: Decision, standing: tuple[float, ...], basis: Basis) -> float:
    if basis is not Basis.POINTS:
        return standing[step.seat] - (decision.chosen.win or 0.0)
    if not decision.in_points:
        return 0.0
    worth = step.banked if step.ends_turn else expected_points(step.after)
    return worth - decision.chosen.points
