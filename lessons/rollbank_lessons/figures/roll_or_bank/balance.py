"""Slide a pivot under every way that the dice can fall, until the beam is level."""

import param

from rollbank_lessons.figures.roll_or_bank.beam import Beam, Weight
from rollbank_lessons.figures.roll_or_bank.outcomes import RULES, after_one_roll, dice_left, tone_of
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.kit import action


class Balance(Tabled):
    template = "balance.html"
    title = "The balance point"
    total = 8
    cases = len(RULES.sides) ** dice_left(total)
    step = 0.1

    pivot = param.Number(5.0, bounds=(0, 10))

    @property
    def beam(self) -> Beam:
        weights = []
        for after, chance in after_one_roll(self.total).items():
            ways = int(chance * self.cases)
            tip = f"{ways} of {self.cases} rolls leave {after} points"
            tone = tone_of(self.total, after)
            weights.append(Weight(str(after), after, float(chance), tone, tip, ways))
        return Beam(weights, self.pivot, 10, f"Pivot at {self.pivot:.1f}", self.step / 2, False)

    @action
    def nudge(self, steps: int) -> None:
        self.pivot = min(max(round(self.pivot + steps * self.step, 1), 0.0), 10.0)

    def rows(self) -> list[list[object]]:
        rows: list[list[object]] = [[w.at, w.blocks, w.chance] for w in self.beam.weights]
        return [["Points", "Ways", "Exact chance"], *rows]
