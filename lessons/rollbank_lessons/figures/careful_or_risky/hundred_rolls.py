"""A hundred rolls as a hundred small pictures, with the busts marked and counted."""

from fractions import Fraction
from functools import cache

import param

from rollbank import TossUp, odds
from rollbank_lessons.figures.experiment import Experiment
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.kit import action
from rollbank_lessons.kit.data_table import Rows

RULES = TossUp()
ROLLS = 100
SPOTS = {
    1: [(15, 15)],
    2: [(9, 15), (21, 15)],
    3: [(15, 9), (9, 20), (21, 20)],
    5: [(7, 7), (23, 7), (15, 15), (7, 23), (23, 23)],
    10: [(x, y) for y in (7, 15, 23) for x in ((6, 12, 18, 24) if y == 15 else (9, 15, 21))],
}
"""For each number of dice on offer, where they lie in a picture 30 wide."""
MARK_SCALES = {1: 1.9, 2: 1.15, 3: 1.1, 5: 0.9, 10: 0.62}
MARKS = {
    "G": ("m{} {}a{} {} 0 1 0 {} 0a{} {} 0 1 0 {} 0", (-4.4, 0, 4.4, 4.4, 8.8, 4.4, 4.4, -8.8)),
    "Y": ("m0 {}l{} {}h{}z", (-4.4, 4.6, 8.2, -9.2)),
    "R": ("m{} {}l{} {}m0 {}l{} {}", (-3, -3, 6, 6, -6, -6, 6)),
}
"""Each face's dot, triangle or cross as an SVG path from its centre, and that path's lengths."""
CROSS_WIDTH = 2.4


@cache
def _mark(symbol: str, dice: int, spot: int) -> str:
    (x, y), (path, lengths) = SPOTS[dice][spot], MARKS[symbol]
    return f"M{x} {y}" + path.format(*(round(each * MARK_SCALES[dice], 2) for each in lengths))


def is_bust(roll: str) -> bool:
    return RULES.highest(RULES.opening, RULES.counts(roll)) is None


class HundredRolls(Tabled):
    title = "Busts in 100 rolls"
    template = "hundred_rolls.html"
    spots = SPOTS
    axis_end = 30

    dice: param.Selector[int] = param.Selector(objects=list(SPOTS), label="Dice in each roll")
    lined_up = param.Boolean(False, label="Line up the busts")
    throws = param.Integer(0)
    sheets = param.Dict({}, doc="The latest hundred rolls of each number of dice.")

    @action
    def roll(self) -> None:
        rolls = ("".join(self.rng.choices(RULES.sides, k=self.dice)) for _ in range(ROLLS))
        sheet = [(roll, is_bust(roll)) for roll in rolls]
        self.param.update(sheets=self.sheets | {self.dice: sheet}, throws=self.throws + 1)

    @property
    def pictures(self) -> list[tuple[str, bool, int]]:
        """Each roll on show, whether it is a bust, and its place in the grid."""
        sheet = self.sheets.get(self.dice, [])
        order = sorted(range(len(sheet)), key=lambda n: self.lined_up and not sheet[n][1])
        places = {number: place for place, number in enumerate(order)}
        return [(roll, bust, places[number]) for number, (roll, bust) in enumerate(sheet)]

    @staticmethod
    def paths(roll: str) -> dict[str, str]:
        """One SVG path for each face in `roll`. An element for each die is slow to lay out."""
        paths: dict[str, str] = {}
        for spot, symbol in enumerate(roll):
            paths[symbol] = paths.get(symbol, "") + _mark(symbol, len(roll), spot)
        return paths

    @property
    def cross_width(self) -> float:
        return round(CROSS_WIDTH * MARK_SCALES[self.dice], 2)

    def busts(self, dice: int) -> int:
        return sum(bust for _, bust in self.sheets[dice])

    def expected(self, dice: int) -> Fraction:
        return ROLLS * odds(RULES, dice).bust

    def along(self, busts: Fraction | int) -> float:
        """How far along the graph's axis this many busts lie, in per cent."""
        return round(min(100 * float(busts) / self.axis_end, 100), 1)

    def rows(self) -> Rows:
        return [
            ("Dice", "Busts in 100 rolls", "Expected busts"),
            *((dice, self.busts(dice), float(self.expected(dice))) for dice in sorted(self.sheets)),
        ]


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
        ignores_order=True,
    )
