"""A roll as a walk down Pascal's triangle: right for a green, left for anything else."""

from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple

import param

from rollbank import TossUp, odds
from rollbank_lessons.kit import Figure, action

RULES = TossUp()
WIDTH, HEIGHT = 320, 270


class Stop(NamedTuple):
    """A place on the walk, after some dice."""

    dice: int
    greens: int

    @property
    def paths(self) -> int:
        return comb(self.dice, self.greens)


class Paths(Figure):
    template = "paths.html"

    dice = param.Integer(3, bounds=(1, RULES.dice))
    greens = param.Integer(1, bounds=(0, RULES.dice))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.rolled = ""
        self.throws = 0

    @param.depends("dice", watch=True)
    def _new_triangle(self) -> None:
        self.rolled = ""

    @property
    def end(self) -> Stop:
        return Stop(self.dice, min(self.greens, self.dice))

    @property
    def chance(self) -> Fraction:
        return odds(RULES, self.dice).points.chance(self.end.greens)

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

    @action
    def roll(self) -> None:
        self.throws += 1
        self.rolled = RULES.throw(self.dice, self.rng.getrandbits(32))
        self.greens = self.rolled.count("G")
