"""Six dice to set by hand, and all the orders in which they could have fallen."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations
from math import factorial
from typing import Any

import param

from rollbank import Greed
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.figures.trials import Trials
from rollbank_lessons.kit import action

RULES = Greed()
DICE = 6


class Orders(Trials, Tabled):
    """Every roll is tallied, so the learner can look up one handful after another."""

    template = "orders.html"
    title = "The orders of six dice"
    presets = ("666666", "666661", "666611", "224466", "123456")
    cases = len(RULES.sides) ** DICE
    most = factorial(DICE)
    largest_step = 1000

    rolled = param.String(presets[1])

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.clear()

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

    @property
    def seen(self) -> Counter[str]:
        """How often each order of this handful has been rolled."""
        return self.tallies.get("".join(sorted(self.rolled)), Counter())

    def forget(self) -> None:
        super().forget()
        self.tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.latest = ""

    def attempt(self, times: int) -> None:
        for _ in range(times):
            self.latest = "".join(self.rng.choices(RULES.sides, k=DICE))
            self.tallies["".join(sorted(self.latest))][self.latest] += 1

    def rows(self) -> list[list[object]]:
        seen, each = self.seen, Fraction(1, self.cases)
        rows: list[list[object]] = [[" ".join(order), seen[order], each] for order in self.orders]
        return [["Order", "Count", "Exact chance"], *rows]
