"""Tap dice, see the sum written out, and hunt for the most points."""

from collections.abc import Sequence
from typing import Any

import param

from rollbank import Scoring
from rollbank_lessons.figures.keeping import PRESETS, read_tapped
from rollbank_lessons.kit import Figure, action


class Scorer(Figure):
    """Shows the `puzzles` in turn: round and round or, if `endless`, followed by real rolls."""

    template = "scorer.html"

    preset: param.Selector[str] = param.Selector(objects=list(PRESETS))

    def __init__(
        self, puzzles: Sequence[str], endless: bool = False, presets: bool = False, **params: Any
    ) -> None:
        super().__init__(**params)
        self.puzzles, self.endless, self.presets = puzzles, endless, presets
        self.throws = 0
        self.dice = puzzles[0]
        self.tapped: set[int] = set()
        self.solved: set[str] = set()
        self.shown = False

    @property
    def reading(self) -> tuple[Scoring | None, str]:
        return read_tapped(PRESETS[self.preset], self.dice, self.tapped)

    @property
    def best(self) -> Scoring | None:
        return next(iter(PRESETS[self.preset].keeps(self.dice)), None)

    @property
    def found(self) -> bool:
        """Whether the tapped dice are worth the most that this roll allows."""
        keep, best = self.reading[0], self.best
        return bool(keep and best and keep.points == best.points)

    @action
    def tap(self, place: int) -> None:
        if 0 <= place < len(self.dice):
            self.tapped ^= {place}
        if self.found and not self.shown:
            self.solved.add(self.dice)

    @action
    def give_away(self) -> None:
        wanted = list(self.best.dice if self.best else "")
        self.tapped, self.shown = set(), True
        for place, face in enumerate(self.dice):
            if face in wanted:
                wanted.remove(face)
                self.tapped.add(place)

    @action
    def roll(self) -> None:
        self.throws += 1
        self.tapped, self.shown = set(), False
        if self.endless and self.throws >= len(self.puzzles):
            self.dice = "".join(self.rng.choices(PRESETS[self.preset].sides, k=len(self.dice)))
        else:
            self.dice = self.puzzles[self.throws % len(self.puzzles)]
