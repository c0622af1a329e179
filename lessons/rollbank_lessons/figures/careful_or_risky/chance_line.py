"""Put events on a line from impossible to certain, then see where they really lie."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from rollbank import TossUp, chance
from rollbank_lessons.kit import Figure, action

RULES = TossUp()
WORDS = ("Impossible", "Unlikely", "Even chance", "Likely", "Certain")


class Event(NamedTuple):
    name: str
    """Its label on the line."""
    words: str
    happens: Callable[[str], bool]
    dice: int = 1

    @property
    def chance(self) -> Fraction:
        return chance(RULES, self.dice, self.happens)

    @property
    def place(self) -> int:
        """Which of the WORDS fits."""
        exact, half = self.chance, Fraction(1, 2)
        return (exact > 0) + (exact >= half) + (exact > half) + (exact == 1)


EVENTS = (
    Event("red", "You roll one die. It lands on red.", lambda roll: roll == "R"),
    Event("blue", "You roll one die. It lands on blue.", lambda roll: roll not in RULES.symbols),
    Event("green", "You roll one die. It lands on green.", lambda roll: roll == "G"),
    Event("not red", "You roll one die. It does not land on red.", lambda roll: roll != "R"),
    Event("yellow", "You roll one die. It lands on yellow.", lambda roll: roll == "Y"),
    Event(
        "any", "You roll one die. It is green, yellow or red.", lambda roll: roll in RULES.symbols
    ),
    Event("ten greens", "You roll ten dice. All are green.", lambda roll: set(roll) == {"G"}, 10),
)


class ChanceLine(Figure):
    template = "chance_line.html"
    words, events, sides = WORDS, EVENTS, RULES.sides

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.at = 0
        self.guesses: list[int] = []

    @property
    def guess(self) -> int | None:
        """Where the learner put the event in hand."""
        return self.guesses[self.at] if self.at < len(self.guesses) else None

    @action
    def put(self, place: int) -> None:
        if self.guess is None and 0 <= place < len(WORDS):
            self.guesses.append(place)

    @action
    def next_card(self) -> None:
        if self.guess is not None:
            self.at = (self.at + 1) % len(EVENTS)
            del self.guesses[self.at :]
