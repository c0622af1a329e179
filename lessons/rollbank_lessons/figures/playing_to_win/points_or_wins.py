"""One position played out both ways, and judged by points and by wins."""

from typing import Any

import param

from rollbank import Advice, Bank, Match, Move, Perfect, Roll, TossUp, advise, play
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.figures.trials import Trials

RULES = TossUp()


class PointsOrWins(Trials, Tabled):
    template = "points_or_wins.html"
    title = "Points or wins"
    verb, presses, largest_step = "Play", (100, 1000), 5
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

    @param.depends("them", watch=True)
    def _start_afresh(self) -> None:
        self.clear()

    def forget(self) -> None:
        super().forget()
        self.won: dict[Move, list[bool]] = {move: [] for move in self.moves}

    def attempt(self, times: int) -> None:
        self.revealed = self.revealed or times > 1
        for _ in range(times):
            for move, won in self.won.items():
                seed = self.rng.getrandbits(32)
                first = self.match.play(move, seed)
                last = [first, *play(first.after, [Perfect()] * 2, seed)][-1]
                won.append(last.after.winner == self.match.mover)

    def rows(self) -> list[list[object]]:
        advice = self.advice
        rows: list[list[object]] = [["Move", "Expected points", "Games", "Won", "Exact chance"]]
        for move, won in self.won.items():
            option = advice.option(move)
            exact = option.win if self.revealed else None
            rows.append([option.label, option.points, len(won), sum(won), exact])
        return rows
