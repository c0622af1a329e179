"""A class game as it is saved: its set-up and its moves, from which every position follows."""

import re
from collections.abc import Sequence
from typing import Any, Self

from rollbank.class_game import ClassGame
from rollbank.errors import RuleError, quoted

NAME = "class-game"
VERSION = 1
MOST_MOVES = 20_000
_MOVE = re.compile(r"roll|all|next|(?:sit|stand) \d{1,2}|real [GYR]{1,10}")


class Record:
    def __init__(self, names: Sequence[str], rounds: int, seed: int, real: bool = False) -> None:
        self.names = list(names)
        self.real = real
        """Whether the teacher is entering real dice."""
        self.moves: list[str] = []
        self._positions = [ClassGame.start(len(names), rounds, seed)]

    @property
    def game(self) -> ClassGame:
        return self._positions[-1]

    @property
    def last_roll(self) -> str:
        """The latest move that rolled dice, or ""."""
        return next((m for m in reversed(self.moves) if m.startswith(("roll", "real"))), "")

    def play(self, move: str) -> None:
        """Make a move: `roll`, `real DICE`, `sit N`, `stand N`, `all` or `next`."""
        if not _MOVE.fullmatch(move):
            raise RuleError(f"{quoted(move)} is not a move of the class game.")
        game = self.game
        match move.split():
            case ["roll"]:
                game = game.roll()
            case ["real", dice]:
                game = game.roll(dice)
            case ["sit", pupil]:
                game = game.sit(int(pupil))
            case ["stand", pupil]:
                game = game.stand(int(pupil))
            case ["all"]:
                game = game.all_sit()
            case _:
                game = game.next_round()
        self.moves.append(move)
        self._positions.append(game)

    def undo(self) -> None:
        if self.moves:
            self.moves.pop()
            self._positions.pop()

    def to_data(self) -> dict[str, object]:
        return {
            "names": self.names,
            "rounds": self.game.length,
            "seed": self.game.seed,
            "real": self.real,
            "moves": self.moves,
        }

    @classmethod
    def from_data(cls, _version: int, data: Any) -> Self:
        names, seed, moves = data["names"], data["seed"], data["moves"]
        named = isinstance(names, list) and all(isinstance(name, str) for name in names)
        if not named or type(seed) is not int or len(moves) > MOST_MOVES:
            raise ValueError("This is not a class game.")
        record = cls(names, data["rounds"], seed, bool(data["real"]))
        for move in moves:
            record.play(move)
        return record
