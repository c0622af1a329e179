"""Tortoise banks early and Hare banks late: one race to watch, and then a hundred."""

from collections.abc import Iterator
from typing import Any

import param

from rollbank import Match, Step, Threshold, TossUp, beats, play, race
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.kit import REDRAW, Figure, action

RULES = TossUp()
NAMES = ("Tortoise", "Hare")
CAREFUL, RISKY = 6, 30
"""Where they bank: as the bots of these names do, without the wait for the solver."""
RACES = 100


class Race(Figure):
    template = "race.html"
    names, limits, target = NAMES, (CAREFUL, RISKY), RULES.target

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.backed: int | None = None
        self.ticks = 0
        self._line_up(Match.start(RULES))

    def _line_up(self, match: Match) -> None:
        self.match, self.paused = match, False
        self.turns: list[Step] = []
        """The step that ended each turn so far."""

    @property
    def running(self) -> bool:
        return self.backed is not None and not self.match.over

    @action
    def back(self, seat: int) -> None:
        """Start a race. A coin decides who goes first."""
        self.backed = seat
        self._line_up(Match.start(RULES, starter=self.rng.randrange(len(NAMES))))
        steps = play(self.match, self.limits, self.rng.getrandbits(32))
        self._to_come = (step for step in steps if step.ends_turn)

    @action
    def turn(self) -> None:
        if self.running:
            self.ticks += 1
            self.turns.append(next(self._to_come))
            self.match = self.turns[-1].after

    @action
    def pause(self) -> None:
        self.ticks += 1
        self.paused = not self.paused

    @action
    def finish(self) -> None:
        while self.running:
            self.turn()


class HundredRaces(Tabled):
    title = "A hundred races"
    template = "hundred_races.html"
    names, races, careful = NAMES, RACES, CAREFUL

    risky = param.Integer(RISKY, bounds=(10, RULES.target), doc="Where Hare banks.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.clear()

    @param.depends("risky", watch=True)
    def clear(self) -> None:
        self.stop()
        self.winners: list[int] = []
        self.exact: float | None = None
        """Hare's chance of winning, worked out once the races have been run."""

    @action
    def run(self) -> None:
        self.clear()
        self.stream(self._racing())

    @property
    def results(self) -> list[tuple[str, int, float | None]]:
        """Each racer, their wins so far and, once it is known, their chance of winning."""
        chances = (None, None) if self.exact is None else (1 - self.exact, self.exact)
        return [(name, self.winners.count(seat), chances[seat]) for seat, name in enumerate(NAMES)]

    def rows(self) -> list[tuple[object, ...]]:
        return [("Racer", "Races won", "Exact chance"), *self.results]

    def _racing(self) -> Iterator[object]:
        bots = Threshold(CAREFUL), Threshold(self.risky)
        for standings in race(RULES, bots, RACES, self.rng.getrandbits(32)):
            self.winners.append(standings.wins[1] - sum(self.winners))
            yield REDRAW if standings.games % 5 == 0 else None
        self.exact = 1 - beats(RULES, *bots)
