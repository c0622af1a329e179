"""A story told move by move. Its dice are scripted, and the match rules on them as on any."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from rollbank import Match, Step
from rollbank_lessons.figures.turns.felt import Felt


class Beat(NamedTuple):
    """What the guide says, and the move that it then waits for.

    The words may name `{gain}`, `{total}`, `{left}`, `{lost}`, `{banked}`, `{score}` (of the
    player who last moved), `{sum}`, `{top}` (the highest score), `{needs}` and `{target}`.
    """

    says: str
    asks: str = ""
    move: Literal["roll", "gather", "keep", "bank", ""] = ""
    dice: str = ""
    """How the roll falls, or which dice to keep."""
    rule: str = ""
    """The rule that these words teach, for the checklist."""
    may_bank: bool = False
    """Whether the learner may leave the story by banking, and so lose the game."""


_BANKED_SHORT = Beat(
    "You banked and have {score}. That does not beat {top}, so you lose this time.",
    "Press Start again, and be brave.",
)


class Guide(Felt):
    template = "guide.html"

    def __init__(
        self, opening: Match, names: Sequence[str], beats: Sequence[Beat], **params: Any
    ) -> None:
        self.names, self.beats = names, beats
        super().__init__(opening, **params)

    def restart(self) -> None:
        self.at = 0
        self.strayed = self.miscounted = False
        super().restart()
        if self.beat.move == "roll":
            self.count = len(self.beat.dice)

    @property
    def beat(self) -> Beat:
        return _BANKED_SHORT if self.strayed else self.beats[self.at]

    def fall(self) -> str:
        return self.beat.dice

    def may(self, move: str) -> bool:
        beat = self.beat
        if move != beat.move:
            return move == "bank" and beat.may_bank
        if move == "keep":
            return sorted(self.dice[place] for place in self.tapped) == sorted(beat.dice)
        return True

    @property
    def wrong_count(self) -> bool:
        """Whether the story waits for the learner to pick up another number of dice."""
        return self.beat.move == "roll" and self.count != len(self.beat.dice)

    def roll(self) -> None:
        """With the wrong number of dice, Roll says so: a dead button would look broken."""
        self.miscounted = self.wrong_count
        if not self.miscounted:
            super().roll()

    @property
    def tapped_others(self) -> bool:
        """Whether any tapped die is one that the story did not ask for."""
        return not Counter(self.dice[place] for place in self.tapped) <= Counter(self.beat.dice)

    def made(self, step: Step) -> None:
        self.strayed = bool(step.banked) and self.beat.may_bank
        self.at += not self.strayed
        super().made(step)

    def tap(self, place: int) -> None:
        super().tap(place)
        if self.beat.move == "gather" and not self.greens:
            self.at += 1

    def words(self, text: str) -> str:
        """Fill in a beat's numbers from the match."""
        match = self.match
        step = self.step
        scoring = step.scoring if step else None
        numbers = {
            "gain": scoring.points if scoring else 0,
            "total": match.turn.total,
            "left": match.turn.left,
            "lost": step.lost if step else 0,
            "banked": step.banked if step else 0,
            "score": match.scores[step.seat if step else match.mover],
            "top": max(match.scores),
            "needs": match.needs,
            "target": self.rules.target,
        }
        shown = {name: f"{value:,}" for name, value in numbers.items()}
        return text.format(sum=scoring.sum if scoring else "", **shown)
