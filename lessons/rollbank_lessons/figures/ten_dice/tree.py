"""Two dice as a tree, beside the blocks of the grid that its paths stand for."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from rollbank import TossUp
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.figures.trials import COLOURS, Trials
from rollbank_lessons.kit import action

SIDES = TossUp().sides


class Branch(NamedTuple):
    """One colour of one die, and the run of rows or columns that it takes in the grid."""

    colour: str
    start: int
    sides: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.sides, len(SIDES))


class Tree(Trials, Tabled):
    template = "tree.html"
    title = "The tree of two dice"
    branches = tuple(
        Branch(colour, SIDES.index(symbol), SIDES.count(symbol))
        for symbol, colour in COLOURS.items()
    )
    paths = tuple(product(branches, repeat=2))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chosen = {1}
        self.clear()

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

    @property
    def hits(self) -> int:
        return sum(self.counts[path] for path in self.chosen)

    def through(self, fork: Branch) -> int:
        """How many rolls had this first die."""
        return sum(self.counts[path] for path, (first, _) in enumerate(self.paths) if first == fork)

    def forget(self) -> None:
        super().forget()
        self.counts: Counter[int] = Counter()
        self.landed: int | None = None

    def attempt(self, times: int) -> None:
        faces = self.simulate(TossUp(), times, 2).faces
        paths = (faces[:, 0] * len(self.branches) + faces[:, 1]).tolist()
        self.counts.update(paths)
        self.landed = paths[-1]

    def rows(self) -> list[list[object]]:
        rows: list[list[object]] = [
            [first.colour, second.colour, self.counts[path], self.share(self.counts[path]), chance]
            for path, ((first, second), chance) in enumerate(
                zip(self.paths, self.chances, strict=True)
            )
        ]
        return [["First die", "Second die", "Count", "Observed share", "Exact chance"], *rows]
