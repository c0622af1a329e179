"""Turns on your own with real dice, until you have banked the target."""

from dataclasses import replace
from typing import Any

import param

from rollbank import Match, Rules, Step
from rollbank_lessons.figures.turns.felt import Felt


class Practice(Felt):
    template = "practice.html"

    source: param.Selector[str] = param.Selector(
        objects=["Hand", "Cup"], doc="What Toss Up's dice are rolled from."
    )

    def __init__(self, rules: Rules, **params: Any) -> None:
        super().__init__(Match.start(rules.but(final_round="none")), **params)

    def restart(self) -> None:
        self.turns = 0
        super().restart()

    def fall(self) -> str:
        choices = self.match.dice_choices
        dice = self.count if self.count in choices else choices[-1]
        return "".join(self.rng.choices(self.rules.sides, k=dice))

    def made(self, step: Step) -> None:
        super().made(step)
        self.turns += step.ends_turn
        if step.ends_turn and not step.after.over:
            self.match = replace(step.after, mover=step.seat)  # Nobody sits in the other seat.
