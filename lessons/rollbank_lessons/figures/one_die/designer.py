"""A die laid out flat, whose faces change colour at a tap."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rollbank import Greed, TossUp, chance
from rollbank_lessons.figures.trials import COLOURS, Trials
from rollbank_lessons.kit import Frequencies, action

CUBE = Greed()
"""An ordinary die picks the side, so any colouring will do, even one that Toss Up forbids."""
NAMES = tuple(COLOURS.values())
HALF = Fraction(1, 2)


class DieDesigner(Trials):
    template = "designer.html"

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.sides = [COLOURS[symbol] for symbol in TossUp().sides]
        self.solved: set[str] = set()
        self.chart = Frequencies("Your die", "Colour", 220)
        self.clear()

    @property
    def rolled_sides(self) -> list[str]:
        return self.sides

    @property
    def chances(self) -> dict[str, Fraction]:
        return {name: self._chance(name) for name in NAMES}

    def _chance(self, colour: str) -> Fraction:
        return chance(CUBE, 1, lambda side: self.sides[int(side) - 1] == colour)

    @property
    def challenges(self) -> dict[str, bool]:
        """Each challenge, and whether this die meets it."""
        green, yellow, red = self.chances.values()
        return {
            "Make the colours equally likely": green == yellow == red,
            "Make red twice as likely as green": red == 2 * green > 0,
            "Make green 50% and red impossible": green == HALF and not red,
        }

    def forget(self) -> None:
        super().forget()
        self.counts: Counter[str] = Counter()
        self.landed: int | None = None

    def attempt(self, times: int) -> None:
        rolls = self.simulate(CUBE, times, 1)
        for colour, count in zip(self.rolled_sides, rolls.counts.sum(0).tolist(), strict=True):
            self.counts[colour] += count
        self.landed = int(rolls.faces[-1, 0])

    def replot(self) -> None:
        self.chart.show(self.chances, self.counts)

    @action
    def paint(self, side: int) -> None:
        self.sides[side] = NAMES[(NAMES.index(self.sides[side]) + 1) % len(NAMES)]
        self.repainted()

    def repainted(self) -> None:
        self.solved |= {words for words, met in self.challenges.items() if met}
        self.clear()


class ModelChart(Frequencies):
    """Its marks are a guess, so its table must not call them exact."""

    def rows(self) -> Sequence[Sequence[object]]:
        headings, *rows = super().rows()
        return [[*headings[:-1], "Your model"], *rows]


class MysteryDie(DieDesigner):
    """The rolls come from a hidden die, and the painted one is the learner's model of it."""

    template = "mystery.html"
    presses = (10, 1000)

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = ModelChart("The hidden die", "Colour", 220)
        self.chart.legend = {"Its rolls": "observed", "Your model": "exact mark"}
        self.replot()

    @property
    def rolled_sides(self) -> list[str]:
        return self.hidden

    @property
    def matches(self) -> bool:
        return Counter(self.sides) == Counter(self.hidden)

    def forget(self) -> None:
        """Hide a new die, which is never the one already painted."""
        super().forget()
        self.opened = self.matched = False
        self.hidden = list(self.sides)
        while self.matches:
            self.hidden = sorted(self.rng.choices(NAMES, k=len(self.sides)), key=NAMES.index)

    def repainted(self) -> None:
        self.replot()

    @action
    def open_box(self) -> None:
        if self.trials and not self.opened:
            self.opened, self.matched = True, self.matches
