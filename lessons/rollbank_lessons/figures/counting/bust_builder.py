"""A puzzle: lay out as many dice as you can without anything scoring."""

from typing import Any

import param

from rollbank import Greed, Scoring
from rollbank_lessons.kit import Figure, action

RULE_BOOKS = {name: Greed.presets()[name] for name in ("Standard", "By the letter")}
SHELF = 3
"""How many dice of one face there is room for."""


class BustBuilder(Figure):
    template = "bust_builder.html"
    shelf = SHELF
    counts: list[int]

    book: "param.Selector[str]" = param.Selector(objects=list(RULE_BOOKS))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.records = dict.fromkeys(RULE_BOOKS, 0)
        self.clear()

    @property
    def rules(self) -> Greed:
        return RULE_BOOKS[self.book]

    @property
    def keep(self) -> Scoring | None:
        """The highest keep of the dice laid out."""
        keeps = self.rules.keeps(tuple(self.counts)) if any(self.counts) else ()
        return keeps[0] if keeps else None

    @param.depends("book", watch=True)
    def _note_record(self) -> None:
        if self.keep is None:
            self.records[self.book] = max(self.records[self.book], sum(self.counts))

    @action
    def tap(self, place: int) -> None:
        """Fill a face's shelf up to this place, or empty it from there."""
        face, height = divmod(place, SHELF)
        counts = list(self.counts)
        counts[face] = height if height < counts[face] else height + 1
        self.too_many = sum(counts) > self.rules.opening.left
        if not self.too_many:
            self.counts = counts
            self._note_record()

    @action
    def clear(self) -> None:
        self.counts = [0] * len(self.rules.symbols)
        self.too_many = False
