"""Bots: players that choose a move from the position alone, and say why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rollbank.match import Match, Step
from rollbank.moves import Bank, Keep, Move, Roll
from rollbank.words import points


@dataclass(frozen=True)
class Choice:
    """A move, and the reason for it in a sentence."""

    move: Move
    reason: str


@dataclass(frozen=True)
class Threshold:
    """Takes the highest keep, and rolls all the dice left until the turn total is `bank_at`."""

    bank_at: int

    def choose(self, match: Match) -> Choice:
        if match.rolled:
            keep = match.keeps[0]
            return Choice(Keep(keep.dice), f"I keep the most I can: {points(keep.points)}.")
        total, roll = match.turn.total, Roll(match.turn.left)
        if not total:
            return Choice(roll, "I have nothing to lose yet, so I roll.")
        if match.final_round and total < match.needs:
            return Choice(roll, f"I need {points(match.needs)} and have {total:,}, so I roll.")
        if total >= min(self.bank_at, match.needs):
            return Choice(Bank(), f"{points(total)} will do, so I bank.")
        return Choice(roll, f"I bank at {self.bank_at:,} and have {total:,}, so I roll.")


def play(match: Match, bots: Sequence[Threshold], seed: int) -> Iterator[Step]:
    """Every step of a game between bots, one for each seat."""
    while not match.over:
        step = match.play(bots[match.mover].choose(match).move, seed)
        yield step
        match = step.after
