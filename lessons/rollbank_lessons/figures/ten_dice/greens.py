"""How many greens a handful of dice shows: observed bars filling in under the binomial."""

from collections import Counter
from fractions import Fraction
from typing import Any

import param

from rollbank import Distribution, TossUp, odds
from rollbank_lessons.figures.trials import Trials
from rollbank_lessons.kit import Frequencies, numbers


class Greens(Trials):
    template = "greens.html"

    dice = param.Integer(10, bounds=(1, 10))
    green_faces = param.Integer(3, bounds=(1, 5))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Frequencies("", "Greens", 280)
        self.clear()

    @property
    def rules(self) -> TossUp:
        """Yellow faces give way to green ones, and one face stays red."""
        return TossUp(faces=f"{self.green_faces}/{5 - self.green_faces}/1")

    @property
    def exact(self) -> Distribution[Fraction]:
        return odds(self.rules, self.dice).points

    @param.depends("dice", "green_faces", watch=True)
    def _new_dice(self) -> None:
        self.clear()

    def forget(self) -> None:
        super().forget()
        self.counts: Counter[int] = Counter()
        self.rolled = ""

    def attempt(self, times: int) -> None:
        rolls = self.simulate(self.rules, times, self.dice)
        self.counts.update(rolls.points.tolist())
        self.rolled = rolls.dice(-1)

    def replot(self) -> None:
        faces = "" if self.rules == TossUp() else f" with {self.green_faces} in 6 green"
        self.chart.title = f"Greens in a roll of {numbers.plural(self.dice, 'die', 'dice')}{faces}"
        self.chart.show(self.exact, self.counts)
