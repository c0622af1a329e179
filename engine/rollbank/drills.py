"""Puzzles from the solved two-player game, which ask "Roll or bank?" or "Which dice?".

>>> from rollbank import Greed
>>> puzzle = drill(Greed(), "which-dice", "medium", seed=2)
>>> puzzle.advice.best in puzzle.answers, 0.015 <= puzzle.margin < 0.04
(True, True)
"""

from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from random import Random

from rollbank.analysis.coach import Advice, Option, advise
from rollbank.errors import RuleError, quoted
from rollbank.game.match import Match, Phase
from rollbank.game.moves import Bank, Keep, Roll
from rollbank.game.rules import Rules
from rollbank.solver.winning import has_table
from rollbank.waiting import finish
from rollbank.wording.moves import obvious_move
from rollbank.wording.words import listed

LEVELS: Mapping[str, tuple[float, float]] = {
    "easy": (0.04, 1.0),
    "medium": (0.015, 0.04),
    "close": (0.002, 0.015),
}
"""For each level, the least and the most win chance that the best wrong answer gives up."""
ROLL_OR_BANK, WHICH_DICE = "roll-or-bank", "which-dice"
MOST_ANSWERS = 4
_SCORES_TRIED, _TURNS_TRIED = 200, 8


@dataclass(frozen=True)
class Drill:
    """One puzzle. The right answer is `advice.best`."""

    advice: Advice
    answers: tuple[Option, ...]
    """The moves to choose from, in an order that gives nothing away."""

    @property
    def match(self) -> Match:
        """The position that the puzzle asks about."""
        return self.advice.match

    @property
    def margin(self) -> float:
        """The win chance that the best wrong answer gives up."""
        return min(answer.cost for answer in self.answers if answer != self.advice.best)


def kinds_for(rules: Rules | type[Rules]) -> tuple[str, ...]:
    """Return the kinds of puzzle that the game of `rules` has."""
    return (ROLL_OR_BANK, WHICH_DICE) if rules.chooses_keep else (ROLL_OR_BANK,)


def drill(rules: Rules, kind: str = ROLL_OR_BANK, level: str = "easy", seed: int = 0) -> Drill:
    """Return a puzzle from a turn that could really be played.

    Args:
        rules: the game, which must have a win table.
        kind: "roll-or-bank" or, in a game where the player picks the dice to keep, "which-dice".
        level: "easy", "medium" or "close". See `LEVELS`.
        seed: any whole number. The same seed gives the same puzzle.
    """
    return finish(finding_drill(rules, kind, level, seed))


def finding_drill(rules: Rules, kind: str, level: str, seed: int) -> Generator[float, None, Drill]:
    """Do the work of `drill` in short steps, yielding the fraction of the search done."""
    kinds = kinds_for(rules)
    if kind not in kinds:
        raise RuleError(f"{rules.title} has no drill {quoted(kind)}: it has {listed(kinds)}.")
    if level not in LEVELS:
        raise RuleError(f"There is no level {quoted(level)}: choose {listed([*LEVELS], 'or')}.")
    check_has_table(rules)
    rng, (least, most) = Random(seed), LEVELS[level]
    # Settling the answer first stops "always roll" or "always take the most" from working.
    wants_surprise = rng.random() < 0.5
    phase = Phase.ROLL_OR_BANK if kind == ROLL_OR_BANK else Phase.KEEP
    for tried in range(_SCORES_TRIED):
        scores = [rng.randrange(0, rules.target, rules.step) for _ in range(2)]
        start = start_of_a_turn(rules, scores)
        turns = (positions_of_a_turn(start, rng) for _ in range(_TURNS_TRIED))
        for match in chain.from_iterable(turns):
            if match.phase is phase:
                found = _puzzle(advise(match), least, rng)
                if found and least <= found.margin < most and _is_surprise(found) == wants_surprise:
                    return found
                yield tried / _SCORES_TRIED
    raise RuleError(f"No {level} puzzle was found under these house rules.")


def check_has_table(rules: Rules) -> None:
    """Raise `RuleError` unless `rules` have a win table, which every puzzle needs."""
    if not has_table(rules):
        raise RuleError("Drills need a win table, and these house rules have none.")


def start_of_a_turn(rules: Rules, scores: Iterable[int]) -> Match:
    """Return the position at these `scores`, with 0 for any that is below the opening minimum."""
    return Match.at(rules, [0 if score < rules.opening_minimum else score for score in scores])


def positions_of_a_turn(match: Match, rng: Random) -> Iterator[Match]:
    """Yield the positions of a turn that rolls on until it ends, or goes past the target."""
    seed = rng.getrandbits(32)
    while True:
        step = match.play(Keep(rng.choice(match.keeps[:2]).dice) if match.rolled else Roll(), seed)
        if step.ends_turn or match.turn.total >= match.rules.target:
            return
        match = step.after
        yield match


def _puzzle(advice: Advice, least: float, rng: Random) -> Drill | None:
    match, best = advice.match, advice.best
    if not match.rolled:
        answers = advice.option(Roll()), advice.option(Bank())
        return Drill(advice, answers) if best in answers else None
    # The keep with the most points is always on offer, beside the best and some that are worse.
    highest = advice.option(obvious_move(match))
    worse = [option for option in advice.options if option.cost >= least]
    offered = list(dict.fromkeys([best, highest, *worse]))[:MOST_ANSWERS]
    rng.shuffle(offered)
    return Drill(advice, tuple(offered)) if len(offered) > 1 else None


def _is_surprise(found: Drill) -> bool:
    """Whether the answer is not the tempting move, which is to bank or to keep the most points."""
    return found.advice.best.move != obvious_move(found.match)
