"""Roll or bank at any turn total, weighed one roll ahead or to the end of the turn."""

from functools import cache

import param

from rollbank import Match, expected_points
from rollbank_lessons.figures.roll_or_bank.beam import Beam, Weight
from rollbank_lessons.figures.roll_or_bank.outcomes import RULES, after_one_roll, dice_left, tone_of
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.kit import action, numbers

TOTALS = range(1, 30)


@cache
def worth(total: int, far: bool) -> float:
    """What holding `total` is worth: its face value or, seen `far`, the turn played on well."""
    return expected_points(Match.at(RULES, turn=total)) if far and total else total


@cache
def rolls_at(total: int, far: bool) -> bool:
    outcomes = after_one_roll(total).items()
    return sum(worth(after, far) * float(chance) for after, chance in outcomes) > total


class LookAhead(Tabled):
    template = "look_ahead.html"
    title = "One more roll, weighed"
    totals = TOTALS
    row = RULES.dice

    total = param.Integer(8, bounds=(TOTALS[0], TOTALS[-1]))
    far = param.Boolean(False, doc="Whether each result is valued to the end of the turn.")
    offers_far = param.Boolean(False, constant=True)
    tried = param.List(doc="The totals whose verdict the learner has uncovered.")

    @param.depends("total", watch=True, on_init=True)
    def _uncover(self) -> None:
        self.tried = sorted({*self.tried, self.total})

    @action
    def uncover_all(self) -> None:
        self.tried = list(TOTALS)

    @property
    def dice(self) -> int:
        return dice_left(self.total)

    def verdict(self, total: int) -> str:
        """ "roll" or "bank", or nothing while the total is still covered."""
        if not self.offers_far and total not in self.tried:
            return ""
        return "roll" if rolls_at(total, self.far) else "bank"

    @property
    def beam(self) -> Beam:
        weights = []
        for after, chance in after_one_roll(self.total).items():
            value = worth(after, self.far)
            tip = f"{f'To {after}' if after else 'Bust'}: {numbers.chance(chance)}"
            tip += f". Worth {value:.1f} in the end" if value != after else ""
            name = str(after - self.total) if after else "bust"
            weights.append(Weight(name, value, float(chance), tone_of(self.total, after), tip))
        length = 40 if self.total >= 2 * self.row else 30 if self.total >= self.row else 20
        return Beam(weights, self.total, length, f"Bank {self.total}")

    @property
    def fresh(self) -> tuple[int, float]:
        """The next total that brings fresh dice, and what it is worth."""
        total = self.total + self.dice
        return total, worth(total, self.far)

    def rows(self) -> list[list[object]]:
        rows: list[list[object]] = [
            [self.total, after, chance, worth(after, self.far)]
            for after, chance in after_one_roll(self.total).items()
        ]
        return [["Total now", "Total after the roll", "Exact chance", "Worth"], *rows]
