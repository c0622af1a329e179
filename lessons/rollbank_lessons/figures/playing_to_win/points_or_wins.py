"""One position played out both ways, and judged by points and by wins."""

from typing import Any

import param

from rollbank import Bank, Move, Perfect, Roll, play
from rollbank_lessons.figures.playing_to_win.position import RULES, Position
from rollbank_lessons.figures.tabled import Tabled
from rollbank_lessons.figures.trials import Trials

OPENING = {"me": 72, "them": 95, "total": 28}


class PointsOrWins(Trials, Tabled, Position):
    template = "points_or_wins.html"
    title = "Points or wins"
    verb, presses, largest_step = "Play", (100, 1000), 1
    moves: tuple[Move, ...] = (Bank(), Roll(RULES.turn(OPENING["total"]).left))

    revealed = param.Boolean(False, doc="Whether the exact chances are shown.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**OPENING | params)
        self.clear()

    @param.depends("them", watch=True)
    def _start_afresh(self) -> None:
        self.clear()

    def forget(self) -> None:
        super().forget()
        self.won: dict[Move, list[bool]] = {move: [] for move in self.moves}

    def roll(self, times: int) -> None:
        self.revealed = self.revealed or times > 1
        super().roll(times)

    def attempt(self, times: int) -> None:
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
