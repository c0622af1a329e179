"""The felt on which a turn is played. The match makes every ruling; this tracks where dice lie."""

from typing import Any

import param

from rollbank import Match, Phase, Scoring, Step
from rollbank_lessons.figures.keeping import read_tapped
from rollbank_lessons.kit import Figure, action


class Felt(Figure):
    """A subclass says how the dice fall, and extends the template with words of its own."""

    count = param.Integer(10, bounds=(1, 12), doc="How many dice to roll, where that is a choice.")

    def __init__(self, opening: Match, **params: Any) -> None:
        super().__init__(**params)
        self.opening, self.rules = opening, opening.rules
        self.throws = 0
        self.restart()

    def fall(self) -> str:
        """The dice of the next roll."""
        raise NotImplementedError

    @action
    def restart(self) -> None:
        self.match = self.opening
        self.step: Step | None = None
        self.count = self.match.turn.left
        self._sweep()

    @param.depends("count", watch=True)
    def _pick_up(self) -> None:
        if self.count != self.match.turn.left and not self.match.rolled:
            self._sweep()

    def _sweep(self) -> None:
        self.dice = ""
        self.tapped: set[int] = set()
        self.moved: list[int] = []
        """The places on the felt whose dice have gone aside."""
        self.greens: list[int] = []
        """The places of greens that have scored, but still lie on the felt."""

    def may(self, move: str) -> bool:
        """Whether the button for `roll`, `keep` or `bank` is live."""
        if move == "keep":
            return self.reading[0] is not None
        if move == "bank":
            return self.match.phase is Phase.ROLL_OR_BANK
        return bool(self.match.dice_choices)

    def made(self, step: Step) -> None:
        self.step, self.match = step, step.after
        self.tapped = set()
        self.count = self.match.turn.left

    @action
    def roll(self) -> None:
        if self.may("roll"):
            step = self.match.roll(self.fall())
            self._sweep()
            self.throws += 1
            self.dice = step.dice
            scored = step.scoring.dice if step.scoring else ""
            self.greens = [place for place, face in enumerate(step.dice) if face in scored]
            self.made(step)

    @action
    def tap(self, place: int) -> None:
        if place in self.greens:
            self.greens.remove(place)
            self.moved.append(place)
        elif 0 <= place < len(self.match.rolled):
            self.tapped ^= {place}

    @action
    def gather(self) -> None:
        """Slide the greens aside."""
        self.moved, self.greens = self.moved + self.greens, []

    @action
    def keep(self) -> None:
        if self.may("keep"):
            self.moved = sorted(self.tapped)
            self.made(self.match.keep("".join(self.dice[place] for place in self.moved)))

    @action
    def bank(self) -> None:
        if self.may("bank"):
            self._sweep()
            self.made(self.match.bank())

    @property
    def reading(self) -> tuple[Scoring | None, str]:
        return read_tapped(self.rules, self.match.rolled, self.tapped, self.match.turn)

    @property
    def total(self) -> int:
        """The turn total, counting greens as they reach the side."""
        return self.match.turn.total - len(self.greens)

    @property
    def aside(self) -> list[list[tuple[str, int | None]]]:
        """Groups of dice set aside, each die with the place on the felt that it just came from."""
        groups = self.match.aside
        if self.step and self.step.ends_turn and self.dice:
            parts = self.step.scoring.parts if self.step.scoring else ()
            groups = self.step.before.aside + tuple(part.dice for part in parts)
        if self.greens:
            groups = (groups[0][len(self.greens) :],)
        arriving = list(self.moved)

        def origin(face: str) -> int | None:
            place = next((at for at in reversed(arriving) if self.dice[at] == face), None)
            if place is not None:
                arriving.remove(place)
            return place

        return [[(face, origin(face)) for face in group[::-1]][::-1] for group in groups[::-1]][
            ::-1
        ]
