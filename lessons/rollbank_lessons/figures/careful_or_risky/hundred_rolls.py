"""A hundred rolls as a hundred small pictures, with the busts marked and counted."""

from fractions import Fraction
from typing import Any

import param

from rollbank import TossUp, odds
from rollbank_lessons.figures.experiment import Experiment
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.kit import action

RULES = TossUp()
ROLLS = 100
SPOTS = {
    1: [(15, 15)],
    2: [(9, 15), (21, 15)],
    3: [(15, 9), (9, 20), (21, 20)],
    5: [(7, 7), (23, 7), (15, 15), (7, 23), (23, 23)],
    10: [
        (x, y)
        for y, row in ((7, 3), (15, 4), (23, 3))
        for x in range(18 - 3 * row, 13 + 3 * row, 6)
    ],
}
"""For each number of dice on offer, where they lie in a picture 30 wide."""


def is_bust(roll: str) -> bool:
    return RULES.highest(RULES.opening, RULES.counts(roll)) is None


class HundredRolls(Tabled):
    title = "Busts in 100 rolls"
    template = "hundred_rolls.html"
    spots = SPOTS

    dice: param.Selector[int] = param.Selector(objects=list(SPOTS))
    lined_up = param.Boolean(False)

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.throws = 0
        self.sheets: dict[int, list[tuple[str, bool]]] = {}
        """The latest hundred rolls of each number of dice, and whether each was a bust."""

    @action
    def roll(self) -> None:
        self.throws += 1
        rolls = ("".join(self.rng.choices(RULES.sides, k=self.dice)) for _ in range(ROLLS))
        self.sheets[self.dice] = [(roll, is_bust(roll)) for roll in rolls]

    @property
    def pictures(self) -> list[tuple[str, bool, int]]:
        """Each roll on show, whether it is a bust, and its place in the grid."""
        sheet = self.sheets.get(self.dice, [])
        order = sorted(range(len(sheet)), key=lambda n: self.lined_up and not sheet[n][1])
        places = {number: place for place, number in enumerate(order)}
        return [(roll, bust, places[number]) for number, (roll, bust) in enumerate(sheet)]

    def busts(self, dice: int) -> int:
        return sum(bust for _, bust in self.sheets[dice])

    def expected(self, dice: int) -> Fraction:
        return ROLLS * odds(RULES, dice).bust

    def rows(self) -> list[list[object]]:
        rows: list[list[object]] = [
            [dice, self.busts(dice), float(self.expected(dice))] for dice in sorted(self.sheets)
        ]
        return [["Dice", "Busts in 100 rolls", "Expected busts"], *rows]


def bust_experiment() -> Experiment:
    says = {"Bust": "A red and no green. Bust!", "Safe": "That roll was safe."}
    return Experiment(
        RULES,
        lambda roll: "Bust" if is_bust(roll) else "Safe",
        "Bust or safe",
        "Result",
        dice=1,
        most_dice=RULES.dice,
        outcomes=list(says),
        says=says.__getitem__,
    )
