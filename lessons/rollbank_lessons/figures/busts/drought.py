"""Wait for a long run with no red, and see what the very next roll does."""

from collections import Counter
from typing import Any

import param

from rollbank import TossUp
from rollbank_lessons.figures.one_die.settling import EXACT
from rollbank_lessons.figures.trials import COLOURS, Trials
from rollbank_lessons.kit import Frequencies

RULES = TossUp()
ROLLS_AT_ONCE = 4000


class Drought(Trials):
    """Every roll is really made. A red that comes too soon starts the wait afresh."""

    template = "drought.html"
    verb = "Try"
    presses = (100, 5000)
    largest_step = 500
    chances = EXACT

    length = param.Integer(5, bounds=(0, 10))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Frequencies("The roll after the run", "Colour", 220)
        self.clear()

    @param.depends("length", watch=True)
    def _new_length(self) -> None:
        self.clear()

    def forget(self) -> None:
        super().forget()
        self.counts: Counter[str] = Counter()
        self.run = ""
        """The latest run, and then the roll after it."""

    def attempt(self, times: int) -> None:
        run, length = "", self.length
        while times:
            for symbol in self.rng.choices(RULES.sides, k=min(ROLLS_AT_ONCE, 20 * times)):
                if len(run) < length:
                    run = "" if symbol == "R" else run + symbol
                    continue
                self.counts[COLOURS[symbol]] += 1
                self.run, run, times = run + symbol, "", times - 1
                if not times:
                    break

    def replot(self) -> None:
        self.chart.show(EXACT, self.counts)
