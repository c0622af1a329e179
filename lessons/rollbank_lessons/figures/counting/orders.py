"""Six dice to set by hand, and all the orders in which they could have fallen."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import factorial

import param

from rollbank import Greed
from rollbank_lessons.kit import Figure, action

RULES = Greed()
DICE = 6


class Orders(Figure):
    template = "orders.html"
    presets = ("666666", "666661", "666611", "224466", "123456")
    cases = len(RULES.sides) ** DICE
    most = factorial(DICE)

    rolled = param.String(presets[1])

    @property
    def orders(self) -> list[str]:
        return sorted(map("".join, set(permutations(self.rolled))))

    @property
    def ways(self) -> int:
        return dict(RULES.rolls(DICE))[RULES.counts(self.rolled)]

    @property
    def chance(self) -> Fraction:
        return Fraction(self.ways, self.cases)

    @property
    def swaps(self) -> list[int]:
        """For each group of dice that are alike, how many shuffles of it change nothing."""
        return [factorial(alike) for alike in Counter(self.rolled).values() if alike > 1]

    @action
    def turn_die(self, place: int) -> None:
        face = int(self.rolled[place]) % len(RULES.sides) + 1
        self.rolled = f"{self.rolled[:place]}{face}{self.rolled[place + 1 :]}"
