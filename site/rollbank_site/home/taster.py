"""One turn of Toss Up on the home page, with the chance of a bust in view."""

from fractions import Fraction

import param

from rollbank import Bank, Match, Roll, TossUp, odds
from rollbank_lessons.kit import Figure, action


class Taster(Figure):
    template = "taster.html"
    rules = TossUp()

    step = param.Parameter(doc="The last move, if there has been one.")
    rolls = param.Integer(0)

    @property
    def match(self) -> Match:
        """Every turn is the first of a new match."""
        return self.step.after if self.step and not self.step.ends_turn else Match.start(self.rules)

    @property
    def can_bank(self) -> bool:
        return Bank() in self.match.moves

    @property
    def dice_to_roll(self) -> int:
        return max(self.match.dice_choices)

    @property
    def bust(self) -> Fraction:
        return odds(self.rules, self.dice_to_roll).bust

    @action
    def roll(self) -> None:
        self.rolls += 1
        self.step = self.match.play(Roll(self.dice_to_roll), self.rng.getrandbits(32))

    @action
    def bank(self) -> None:
        if self.can_bank:
            self.step = self.match.bank()
