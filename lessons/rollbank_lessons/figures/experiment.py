"""Roll the same dice once, a hundred or ten thousand times, and compare with the exact odds."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any

import param

from rollbank import Rules
from rollbank_lessons.figures.trials import Trials
from rollbank_lessons.kit import Frequencies

UNROLLED = "Roll the dice, and a chart will grow here."
"""The exact odds would give away the prediction above, so they wait for the first roll."""


class Experiment(Trials):
    """`outcome` reads a roll, such as "GGYR" or "13346", whose dice come in order of face.

    `outcomes` lists the bars, left to right; without it they are all that can happen, sorted.
    `most_dice` adds a control for the number of dice. `says` words the last roll's outcome.
    A subclass may extend the template, which has the blocks `controls` and `after`.
    """

    template = "experiment.html"
    largest_step = 1000

    rules = param.Parameter()
    dice = param.Integer(1, bounds=(1, 12))

    def __init__(
        self,
        rules: Rules,
        outcome: Callable[[str], Any],
        title: str,
        x_label: str,
        dice: int | None = None,
        most_dice: int | None = None,
        outcomes: Sequence[Hashable] | None = None,
        says: Callable[[Any], str] | None = None,
        **params: Any,
    ) -> None:
        super().__init__(rules=rules, dice=dice or rules.opening.left, **params)
        self.param.dice.bounds = (1, most_dice or self.dice)
        self.outcome, self.outcomes, self.most_dice = outcome, outcomes, most_dice
        self.says = says or (lambda value: f"{x_label}: {value}.")
        self.chart = Frequencies(title, x_label)
        self.counts: Counter[Any] = Counter()
        self.prepare()

    @param.depends("rules", "dice", watch=True)
    def prepare(self) -> None:
        """Read every possible roll once. The exact odds and the experiment both use this."""
        self._read: dict[str, Any] = {}
        ways: Counter[Any] = Counter()
        for counts, count in self.rules.rolls(self.dice):
            roll = self.rules.text(counts)
            ways[self._read.setdefault("".join(sorted(roll)), self.outcome(roll))] += count
        cases = ways.total()
        self.exact = {key: Fraction(ways[key], cases) for key in self.outcomes or sorted(ways)}
        self.clear()

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def result(self) -> Any:
        """The outcome of the last roll."""
        return self._read["".join(sorted(self.last))]

    def attempt(self, times: int) -> None:
        sides = self.rules.sides
        for _ in range(times):
            self.last = "".join(self.rng.choices(sides, k=self.dice))
            self.counts[self.result] += 1

    def replot(self) -> None:
        self.chart.show(self.exact, self.counts)
        if not self.throws:
            self.chart.description = UNROLLED

    def forget(self) -> None:
        super().forget()
        self.counts = Counter()
        self.last = ""
