"""One question of a quiz, and how an answer to it is marked."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rollbank_lessons.learning import typed
from rollbank_lessons.learning.wording import plain

UNREADABLE = "Type a number, such as 12, 1/4, 0.25 or 25%."


@dataclass(frozen=True)
class Mark:
    right: bool | None
    """None where the answer is neither right nor a mistake, and so does not count as a try."""
    feedback: str


class Question:
    """Multiple choice if `right` is text, and typed if it is a number.

    `wrong` maps each wrong answer to feedback that names the mistake. `why` follows the right
    answer, and `hint` any other typed one. Options are shuffled, the same way every time, unless
    `order` lists them. `within` accepts any number that close to the right one.
    """

    def __init__(
        self,
        text: str,
        right: str | typed.Number,
        wrong: Mapping[Any, str] | None = None,
        why: str = "",
        hint: str = "",
        order: Sequence[str] = (),
        unit: str = "",
        within: float = 0,
    ) -> None:
        self.text, self.right, self.wrong = text, right, dict(wrong or {})
        self.why, self.hint, self.unit, self.within = why, hint, unit, within
        self.options: list[str] = []
        if right in self.wrong:
            raise ValueError(f"{right} is both the right answer and a wrong one.")
        if not all(self.wrong.values()):
            raise ValueError("Every wrong answer needs feedback.")
        if any(isinstance(each, str) != isinstance(right, str) for each in self.wrong):
            raise ValueError("A question's answers must be all text or all numbers.")
        if isinstance(right, str):
            self.options = [right, *self.wrong]
            if not self.wrong or (order and sorted(order) != sorted(self.options)):
                raise ValueError("A choice needs `wrong` options, and `order` must list them all.")
            random.Random(str(text)).shuffle(self.options)
            self.options = list(order or self.options)

    def mark(self, answer: str) -> Mark:
        """Mark what was typed, or the plain text of the option that was chosen."""
        if not isinstance(self.right, str):
            return self._mark_number(answer, self.right)
        if answer == plain(self.right):
            return Mark(True, self.why)
        feedback = {plain(option): said for option, said in self.wrong.items()}.get(answer)
        return Mark(False, feedback) if feedback else Mark(None, "Choose one of the answers.")

    def _mark_number(self, answer: str, right: typed.Number) -> Mark:
        readings = typed.readings(answer.strip().removesuffix(self.unit))
        if self.unit == "%":
            readings = typed.readings(answer if "%" in answer else f"{answer}%") + readings
        if not readings:
            return Mark(None, UNREADABLE)
        known = {right: Mark(True, self.why)} | {
            wrong: Mark(False, feedback) for wrong, feedback in self.wrong.items()
        }
        for fits in (typed.Reading.equals, typed.Reading.rounds):
            for value, mark in known.items():
                if any(fits(reading, value) for reading in readings):
                    return mark
        if any(abs(each.value - Fraction(right)) <= self.within for each in readings):
            return known[right]
        if any(each.near(right) for each in readings):
            return Mark(None, "That is close. Give one more digit, and round with care.")
        as_percent = typed.readings(f"{answer}%")
        if 0 < right < 1 and any(each.equals(right) or each.rounds(right) for each in as_percent):
            return Mark(None, "If you mean a percentage, put % after it.")
        if 0 < right < 1 and all(each.value > 1 for each in readings):
            return Mark(False, f"The answer lies between 0 and 1, or 0% and 100%. {self.hint}")
        return Mark(False, self.hint or "Look back at the lesson, then have another go.")
