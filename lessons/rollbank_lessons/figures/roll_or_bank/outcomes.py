"""Where one more roll of Toss Up can leave a turn total."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from rollbank import Distribution, TossUp, odds

RULES = TossUp()


def dice_left(total: int) -> int:
    return RULES.turn(total).left


@cache
def after_one_roll(total: int) -> Distribution[Fraction]:
    """The turn total after one more roll. A bust leaves 0."""
    roll = odds(RULES, dice_left(total))
    chances: defaultdict[int, Fraction] = defaultdict(Fraction)
    for greens, chance in roll.points.items():
        chances[total + greens] += chance if greens else chance - roll.bust
    chances[0] += roll.bust
    return Distribution(chances)


def tone_of(total: int, after: int) -> str:
    """The colour of the dice that lead from `total` to `after`."""
    return "green" if after > total else "yellow" if after else "red"
