"""Computes the numbers in the units' prose, from the engine and the lessons' own figures.

>>> fill("Two dice bust with probability {{ bust(2) }}.")
'Two dice bust with probability 5/36.'
"""

from fractions import Fraction
from functools import cache
from math import comb, lcm

from rollbank import TossUp, odds, turn_odds
from rollbank.class_game import HIGHEST_STOP
from rollbank_lessons.figures.conditional.cup import CUP
from rollbank_lessons.figures.design_a_simulation.prizes import chance_of_all_prizes
from rollbank_lessons.figures.fair_die import chances, surprise
from rollbank_lessons.figures.roll_or_bank.fair_price import PARTS
from rollbank_lessons.figures.two_dice.sums import chance_of_sums, ways
from rollbank_lessons.kit import templates

_RULES = TossUp()
_STOPS = range(1, HIGHEST_STOP + 1)


def _exactly(successes: int, tries: int, chance: Fraction) -> Fraction:
    return comb(tries, successes) * chance**successes * (1 - chance) ** (tries - successes)


def _after_one_roll(total: int, dice: int) -> Fraction:
    """The expected turn total after one more roll of this many dice."""
    roll = odds(_RULES, dice)
    return Fraction(total * (1 - roll.bust) + roll.points.mean)


def _belief(sixes: int) -> Fraction:
    """The probability that a die from the lesson's box is weighted, after only this many 6s."""
    belief = Fraction(chances.WEIGHTED_IN_BOX, chances.BOX)
    for _ in range(sixes):
        belief = chances.belief_after(belief, six=True)
    return belief


@cache
def _average(player: int | str) -> float:
    """The expected score of a turn, for a total to stop at or the name of a bot."""
    return float(turn_odds(_RULES, player).mean)


_FACTS: dict[str, object] = {
    "F": Fraction,
    "lcm": lcm,
    "exactly": _exactly,
    # Toss Up
    "sides": _RULES.sides.count,
    "face": lambda colour: Fraction(_RULES.sides.count(colour), len(_RULES.sides)),
    "bust": lambda dice: odds(_RULES, dice).bust,
    "after_one_roll": _after_one_roll,
    "average": _average,
    "best_stop": lambda: max(_STOPS, key=_average),
    "turn_bust": lambda stop: turn_odds(_RULES, stop).bust,
    # Ordinary dice
    "ways": ways,
    "sums": chance_of_sums,
    "at_least": chances.at_least,
    "all_prizes": chance_of_all_prizes,
    # The lessons' stories
    "cup": CUP,
    "box": chances.BOX,
    "weighted": chances.WEIGHTED_IN_BOX,
    "six_if_weighted": chances.SIX_IF_WEIGHTED,
    "belief": _belief,
    "mias_sixes": surprise.SIXES,
    "mias_rolls": surprise.ROLLS,
    "spinner": PARTS,
}
_ENVIRONMENT = templates.environment.overlay(autoescape=False)


def fill(text: str) -> str:
    """Return `text` with the value of each expression in double braces put in its place."""
    return _ENVIRONMENT.from_string(text).render(_FACTS)


def value_of(expression: str) -> float:
    """Return the number that `expression` gives. It is written without braces."""
    value = _ENVIRONMENT.compile_expression(expression, undefined_to_none=False)(_FACTS)
    assert value is not None
    return float(value)
