"""One position played out both ways, and judged by points and by wins."""

from collections.abc import Iterator
from typing import Any

import param

from rollbank import Advice, Bank, Match, Move, Perfect, Roll, TossUp, advise, play
from rollbank_lessons.kit import Figure, action

RULES = TossUp()


class PointsOrWins(Figure):
    template = "points_or_wins.html"
    me, total = 72, 28
    moves: tuple[Move, ...] = (Bank(), Roll(RULES.turn(total).left))
    highest = RULES.target - 1

    them = param.Integer(95, bounds=(0, highest))
    revealed = param.Boolean(False, doc="Whether the exact chances are shown.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.clear()

    @property
    def match(self) -> Match:
        return Match.at(RULES, (self.me, self.them), turn=self.total)

    @property
    def advice(self) -> Advice:
        return advise(self.match)

    @property
    def games(self) -> int:
        return len(self.won[Bank()])

    @param.depends("them", watch=True)
    def clear(self) -> None:
        self.stop()
        self.won: dict[Move, list[bool]] = {move: [] for move in self.moves}

    @action
    def play(self, games: int) -> None:
        self.revealed = self.revealed or games > 1
        self.stream(self._playing(games))

    def _playing(self, games: int) -> Iterator[None]:
        for _ in range(games):
            for move, won in self.won.items():
                seed = self.rng.getrandbits(32)
                first = self.match.play(move, seed)
                last = [first, *play(first.after, [Perfect()] * 2, seed)][-1]
                won.append(last.after.winner == self.match.mover)
            yield
