"""The 36 cases of two dice, to mark, count and roll on."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Any, ClassVar

from rollbank import Greed, Rules, TossUp
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.figures.trials import Trials
from rollbank_lessons.kit import action
from rollbank_lessons.kit.dice import FACES

Events = dict[str, Callable[[str], bool]]


class CaseGrid(Trials, Tabled):
    template = "grid.html"
    title = "The cases of two dice"
    rules: ClassVar[Rules] = TossUp()
    events: ClassVar[Events] = {
        "No green": lambda roll: roll.count("G") == 0,
        "One green": lambda roll: roll.count("G") == 1,
        "Two greens": lambda roll: roll.count("G") == 2,
        "A bust": lambda roll: not TossUp().keeps(roll),
    }
    marks: ClassVar[dict[str, str]] = {"G": "●", "Y": "▲", "R": "✕"}

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.cases = ["".join(pair) for pair in product(self.rules.sides, repeat=2)]
        self.marked: set[int] = set()
        self.clear()

    def cases_of(self, event: str) -> set[int]:
        return {case for case, roll in enumerate(self.cases) if self.events[event](roll)}

    @property
    def event(self) -> str:
        """The name of the marked cases, if they have one."""
        return next((name for name in self.events if self.cases_of(name) == self.marked), "")

    @property
    def twice(self) -> set[int]:
        """The cases to flag as belonging to two events at once."""
        return set()

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.marked), len(self.cases))

    @property
    def hits(self) -> int:
        return sum(self.counts[case] for case in self.marked)

    def forget(self) -> None:
        super().forget()
        self.counts: Counter[int] = Counter()
        self.landed: int | None = None

    def attempt(self, times: int) -> None:
        # Ordinary dice say which side came up, and not only its colour.
        sides = self.simulate(Greed(), times, 2).faces
        cases = (sides[:, 0] * len(self.rules.sides) + sides[:, 1]).tolist()
        self.counts.update(cases)
        self.landed = cases[-1]

    @action
    def choose(self, event: str) -> None:
        self.marked = set() if event == self.event or not event else self.cases_of(event)

    @action
    def mark(self, case: int) -> None:
        self.marked ^= {case}

    @property
    def each(self) -> Fraction:
        return Fraction(1, len(self.cases))

    def rows(self) -> list[list[object]]:
        rows: list[list[object]] = [
            [FACES[roll[0]], FACES[roll[1]], self.counts[case], self.each]
            for case, roll in enumerate(self.cases)
        ]
        return [["First die", "Second die", "Count", "Exact chance"], *rows]
