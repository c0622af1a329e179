"""Two dice as a tree, beside the blocks of the grid that its paths stand for."""

from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from rollbank import TossUp
from rollbank_lessons.figures.trials import COLOURS
from rollbank_lessons.kit import Figure, action

SIDES = TossUp().sides


class Branch(NamedTuple):
    """One colour of one die, and the run of rows or columns that it takes in the grid."""

    colour: str
    start: int
    sides: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.sides, len(SIDES))


class Tree(Figure):
    template = "tree.html"
    branches = tuple(
        Branch(colour, SIDES.index(symbol), SIDES.count(symbol))
        for symbol, colour in COLOURS.items()
    )
    paths = tuple(product(branches, repeat=2))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chosen = {1}

    @property
    def chances(self) -> list[Fraction]:
        """The chance of each path."""
        return [first.chance * second.chance for first, second in self.paths]

    @property
    def terms(self) -> list[Fraction]:
        return [self.chances[path] for path in sorted(self.chosen)]

    @action
    def follow(self, path: int) -> None:
        self.chosen ^= {path}
