"""Greed's table, filled in by growing sets one die at a time."""

from typing import Any

import param

from rollbank import Greed, Part
from rollbank_lessons.kit import Figure, action

RULES = Greed()
SIZES = range(3, 7)


class SetTable(Figure):
    template = "set_table.html"
    sizes = SIZES

    face = param.Integer(3, bounds=(1, 6))
    size = param.Integer(SIZES[0], bounds=(SIZES[0], SIZES[-1]))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.values = {
            face: {size: RULES.set_value(face, size) for size in SIZES} for face in range(1, 7)
        }
        self.top = max(max(row.values()) for row in self.values.values())
        self.seen = {(self.face, self.size)}

    @property
    def part(self) -> Part:
        """The set on the felt, as the rules read it."""
        return RULES.score(str(self.face) * self.size).parts[0]

    @property
    def gain(self) -> int | None:
        """What the last die added to the set, which a quirk of the table can make negative."""
        row = self.values[self.face]
        return row[self.size] - row[self.size - 1] if self.size - 1 in row else None

    @action
    def pick(self, cell: int) -> None:
        """`cell` is two digits: the face, then the size."""
        self.face, self.size = divmod(cell, 10)
        self.seen.add((self.face, self.size))

    @action
    def grow(self) -> None:
        self.pick(10 * self.face + min(self.size + 1, SIZES[-1]))

    @action
    def fill(self) -> None:
        self.seen = {(face, size) for face in self.values for size in SIZES}
