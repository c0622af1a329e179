"""A roll as a walk down Pascal's triangle: right for a green, left for anything else."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple

import param

from rollbank import TossUp, odds
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.figures.trials import Trials

RULES = TossUp()
WIDTH, HEIGHT = 320, 240
HEAP, HIGHEST_HEAP = 44, 60
"""The height of the likeliest heap of rolls under the triangle, and the room for a lucky one."""


class Stop(NamedTuple):
    """A place on the walk, after some dice."""

    dice: int
    greens: int

    @property
    def paths(self) -> int:
        return comb(self.dice, self.greens)


class Paths(Trials, Tabled):
    template = "paths.html"
    title = "The paths of the triangle"

    dice = param.Integer(3, bounds=(1, RULES.dice))
    greens = param.Integer(1, bounds=(0, RULES.dice))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.clear()

    @param.depends("dice", watch=True)
    def _new_triangle(self) -> None:
        self.clear()

    @property
    def end(self) -> Stop:
        return Stop(self.dice, min(self.greens, self.dice))

    @property
    def chance(self) -> Fraction:
        return self.chance_of(self.end)

    def chance_of(self, stop: Stop) -> Fraction:
        return odds(RULES, stop.dice).points.chance(stop.greens)

    @property
    def ends(self) -> list[Stop]:
        return self.stops[-self.dice - 1 :]

    def heap(self, share: Fraction | float | None) -> float:
        """How high a share of the rolls stands under the triangle."""
        likeliest = self.chance_of(Stop(self.dice, self.dice // 2))
        return round(min(HEAP * float(share or 0) / likeliest, HIGHEST_HEAP), 1)

    @property
    def stops(self) -> list[Stop]:
        return [Stop(dice, greens) for dice in range(self.dice + 1) for greens in range(dice + 1)]

    def leads_to_end(self, stop: Stop) -> bool:
        return 0 <= self.end.greens - stop.greens <= self.dice - stop.dice

    @property
    def gap(self) -> float:
        """The distance between neighbours in a row."""
        return min(70, WIDTH / (self.dice + 1))

    def place(self, stop: Stop) -> tuple[int, int]:
        x = WIDTH / 2 + (stop.greens - stop.dice / 2) * self.gap
        return round(x), round(HEIGHT * stop.dice / self.dice)

    def _line(self, *stops: Stop) -> str:
        return "M" + " ".join("{},{}".format(*self.place(stop)) for stop in stops)

    def steps(self, lit: bool) -> str:
        """An SVG path of every step, or of only those on a path to the chosen end."""
        return "".join(
            self._line(stop, after)
            for stop in self.stops
            for after in (Stop(stop.dice + 1, stop.greens + green) for green in (0, 1))
            if stop.dice < self.dice
            if not lit or self.leads_to_end(after)
        )

    @property
    def walk(self) -> list[Stop]:
        """Where the last roll went."""
        greens = accumulate((symbol == "G" for symbol in self.rolled), initial=0)
        return [Stop(*each) for each in enumerate(greens)] if self.rolled else []

    @property
    def walk_line(self) -> str:
        return self._line(*self.walk)

    def forget(self) -> None:
        super().forget()
        self.rolled = ""
        self.counts: Counter[int] = Counter()

    def attempt(self, times: int) -> None:
        rolls = self.simulate(RULES, times, self.dice)
        self.counts.update(rolls.points.tolist())
        self.rolled = rolls.dice(-1)
        if times == 1:
            self.greens = self.rolled.count("G")

    def rows(self) -> list[list[object]]:
        rows: list[list[object]] = [["Greens", "Paths", "Count", "Observed share", "Exact chance"]]
        for end in self.ends:
            count = self.counts[end.greens]
            rows.append([end.greens, end.paths, count, self.share(count), self.chance_of(end)])
        return rows
