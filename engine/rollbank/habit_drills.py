"""Puzzles that work on one habit, and puzzles made from a player's own poor moves.

>>> from rollbank import Greed
>>> puzzle = habit_drill(Greed(), Habit.KEEPING_TOO_MANY, seed=1)
>>> puzzle.advice.best in puzzle.answers, bool(puzzle.match.rolled)
(True, True)
"""

from collections.abc import Generator, Mapping
from random import Random

from rollbank.analysis.coach import Advice, Option, advise
from rollbank.drills import (
    MOST_ANSWERS,
    Drill,
    check_has_table,
    positions_of_a_turn,
    start_of_a_turn,
)
from rollbank.errors import RuleError, quoted
from rollbank.game.match import Match, Phase
from rollbank.game.moves import Bank, Roll
from rollbank.game.rules import Rules
from rollbank.habits import KEEPING_HABITS, Habit, habit_of, habits_in
from rollbank.review import Decision
from rollbank.waiting import finish
from rollbank.wording.moves import obvious_move

LEAST_COST = 0.01
"""The least win chance that a puzzle's trap, its most tempting wrong answer, gives up."""
ON_THE_HABIT = 2 / 3
"""The share of puzzles whose trap is the habit itself. In the rest it is the opposite error, so
that doing the reverse of the habit without thinking does not work."""
OPPOSITE: Mapping[Habit, Habit] = {
    Habit.BANKING_EARLY: Habit.ROLLING_ON,
    Habit.STOPPING_SHORT: Habit.ROLLING_ON,
    Habit.ROLLING_ON: Habit.BANKING_EARLY,
    Habit.ROLLING_TOO_FEW: Habit.ROLLING_ON,
    Habit.KEEPING_TOO_MANY: Habit.LEAVING_POINTS,
    Habit.LEAVING_POINTS: Habit.KEEPING_TOO_MANY,
    Habit.MISSING_A_SET: Habit.LEAVING_POINTS,
}
_TURNS_TRIED = 1500
_KEEPS_TRIED = 3


def habit_drill(rules: Rules, habit: Habit, seed: int = 0) -> Drill:
    """Return a puzzle in which one wrong answer shows `habit` or, less often, its opposite.

    Args:
        rules: the game, which must have a win table.
        habit: one of `habits_in(rules)`.
        seed: any whole number. The same seed gives the same puzzle.
    """
    return finish(finding_habit_drill(rules, habit, seed))


def finding_habit_drill(rules: Rules, habit: Habit, seed: int) -> Generator[float, None, Drill]:
    """Do the work of `habit_drill` in short steps, yielding the fraction of the search done."""
    if habit not in habits_in(rules):
        raise RuleError(f"These rules have no drills on the habit {quoted(str(habit))}.")
    check_has_table(rules)
    habit, rng = Habit(habit), Random(seed)
    wanted = habit if rng.random() < ON_THE_HABIT else OPPOSITE[habit]
    for tried in range(_TURNS_TRIED):
        for match in positions_of_a_turn(_start(rules, habit, rng), rng):
            if _could_show(habit, match):
                advice = advise(match)
                for option in _tempting(advice, habit):
                    trap = Decision(advice, option.move)
                    if trap.cost >= LEAST_COST and habit_of(trap) is wanted:
                        return drill_of(trap, seed)
                yield tried / _TURNS_TRIED
    raise RuleError("No puzzle on this habit was found under these house rules.")


def drill_of(poor: Decision, seed: int = 0) -> Drill:
    """Return the puzzle that offers a poor move beside the best one and other tempting ones.

    Args:
        poor: a move that is not sound. Every other wrong answer is a poor move too.
        seed: any whole number. It decides the order in which keeps are offered.
    """
    advice, match = poor.advice, poor.advice.match
    if match.rolled:
        others = [advice.option(obvious_move(match)), *advice.options]
    else:
        others = _roll_and_bank(advice)
    wrong = [option for option in others if not Decision(advice, option.move).sound]
    offered = list(dict.fromkeys([advice.best, poor.chosen, *wrong]))[:MOST_ANSWERS]
    if match.rolled:
        Random(seed).shuffle(offered)
    else:
        offered.sort(key=lambda option: match.moves.index(option.move))
    return Drill(advice, tuple(offered))


def _start(rules: Rules, habit: Habit, rng: Random) -> Match:
    """Return the start of a turn at random scores, which are near the end if the habit needs it."""
    steps = rules.target // rules.step
    if habit is Habit.STOPPING_SHORT:
        rival_limit = steps * 5 // 4 if rules.final_round == "turn" else steps
        drawn = [rng.randrange(steps * 2 // 3, steps), rng.randrange(steps // 2, rival_limit)]
    else:
        drawn = [rng.randrange(steps), rng.randrange(steps)]
    return start_of_a_turn(rules, [each * rules.step for each in drawn])


def _could_show(habit: Habit, match: Match) -> bool:
    if habit in KEEPING_HABITS:
        return match.phase is Phase.KEEP
    at_the_end = match.final_round or match.turn.total >= match.needs
    return match.phase is Phase.ROLL_OR_BANK and (at_the_end or habit is not Habit.STOPPING_SHORT)


def _tempting(advice: Advice, habit: Habit) -> list[Option]:
    """Return the moves that a player with `habit` might really make."""
    match = advice.match
    if match.rolled:
        worse = [option for option in advice.options if option.cost >= LEAST_COST]
        return [advice.option(obvious_move(match)), *worse[:_KEEPS_TRIED]]
    if habit is Habit.ROLLING_TOO_FEW:
        half = Roll(match.turn.left // 2)
        return [option for option in advice.options if option.move == half]
    offered = _roll_and_bank(advice)
    return offered if advice.best in offered else []


def _roll_and_bank(advice: Advice) -> list[Option]:
    moves = (Roll(advice.match.turn.left), Bank())
    return [option for option in advice.options if option.move in moves]
