"""A prediction is locked in first. The answer comes later, and is shown against it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import param

from rollbank_lessons.kit import Figure, action, numbers
from rollbank_lessons.learning import typed
from rollbank_lessons.learning.progress import Answer, Sheet
from rollbank_lessons.learning.wording import plain, rich

Outcome = str | typed.Number | None
_PLURALS = ("greens", "reds", "rolls", "times", "races", "points", "turns", "games", "busts")


class Predict(Figure):
    """A choice among `options`, or else a number on a slider from `low` to `high`.

    With `unit="%"` the answer is a chance from 0 to 1. `answer` and `why` may be functions, which
    are called at the reveal. With `later=True` the answer is shown by `reveal()`, further down
    the page; otherwise by a button on this card. `then` says what to do in the meantime.
    """

    template = "predict.html"
    slid = param.Number(0, doc="Where the slider stands.")
    picked = param.Integer(-1, bounds=(-1, None), doc="The option that is chosen, if any.")

    def __init__(
        self,
        key: str,
        question: str,
        answer: Outcome | Callable[[], Outcome] = None,
        why: str | Callable[[], str] = "",
        options: Sequence[str] = (),
        low: float = 0,
        high: float = 100,
        step: float = 1,
        unit: str = "",
        then: str = "",
        later: bool = False,
        **params: Any,
    ) -> None:
        if isinstance(answer, str) and answer not in options:
            raise ValueError(f"The answer {answer!r} is not among the options.")
        if not low < high:
            raise ValueError("`low` must be less than `high`.")
        super().__init__(slid=low, **params)
        self.key, self.question, self.options = key, question, list(options)
        self.low, self.high, self.step, self.unit = low, high, step, unit
        self.then, self.later = then, later
        self.rich, self.plain = partial(rich, root=self.visit.root), plain
        self.param.slid.bounds = (low, high)
        self.param.picked.bounds = (-1, len(options) - 1)
        self._answer, self._why = answer, why
        self._cards: list[Figure] = [self]
        self._sheet = Sheet(self.visit)
        self.saved: Answer | None = None
        self.asked_to_slide = False
        self._recall()
        self.visit.store.watch(self._sheet.name, self._recall)
        self.param.watch(self._hold, ["slid", "picked"])

    def reveal(self) -> "Reveal":
        """The card that shows the answer, for a cell further down."""
        self._cards.append(card := Reveal(self))
        return card

    @property
    def locked(self) -> bool:
        return self.saved is not None

    @property
    def revealed(self) -> bool:
        return bool(self.saved and self.saved.truth)

    @cached_property
    def answer(self) -> Outcome:
        return self._answer() if callable(self._answer) else self._answer

    @cached_property
    def why(self) -> str:
        return self._why() if callable(self._why) else self._why

    @property
    def guess(self) -> str:
        """The prediction in words."""
        return self.options[self.picked] if self.options else self.written(self.slid)

    @property
    def outcome(self) -> float:
        """A numeric answer, on the slider's scale."""
        return float(self.answer or 0) * (100 if self.unit == "%" else 1)

    @property
    def truth(self) -> str:
        """The answer in words."""
        if self.answer is None or isinstance(self.answer, str):
            return self.answer or ""
        if self.unit == "%":
            return numbers.percent(self.answer).replace(".0%", "%")
        return self.written(self.outcome)

    @property
    def verdict(self) -> str:
        if self.answer is None:
            return ""
        if self.options:
            return "You called it!" if self.guess == self.answer else "A surprise!"
        gap = self.slid - self.outcome
        if abs(gap) <= self.step / 2:
            return "Spot on!"
        if abs(gap) <= (self.high - self.low) / 20:
            return "Very close!"
        return f"It is {'lower' if gap > 0 else 'higher'} than you thought."

    def written(self, value: float) -> str:
        digits = numbers.number(value, 2).rstrip("0").rstrip(".")
        unit = self._one if digits == "1" else self.unit
        return digits + unit if unit in ("", "%") else f"{digits} {unit}"

    @property
    def _one(self) -> str:
        """The unit in the singular."""
        return self.unit[:-1] if self.unit in _PLURALS else self.unit

    def along(self, value: float) -> str:
        """How far along the slider's line a value lies, for CSS."""
        return f"{min(1, max(0, (value - self.low) / (self.high - self.low))):.1%}"

    @action
    def lock(self) -> None:
        # A child presses the big button first, so an unmoved slider takes a second press.
        if not (self.options or self.locked or self.asked_to_slide) and self.slid == self.low:
            self.asked_to_slide = True
        elif not self.locked and (self.picked >= 0 or not self.options):
            self._keep(Answer("prediction", plain(self.question), plain(self.guess)))

    @action
    def show_answer(self) -> None:
        if self.saved:
            self._keep(replace(self.saved, truth=plain(self.truth or self.why) or "seen"))

    def _hold(self, *_: object) -> None:
        """A click made before Python woke must not change what an earlier visit locked in."""
        if self.locked:
            self._recall()

    def _keep(self, answer: Answer) -> None:
        self._sheet.write(self.key, answer)
        self._recall()

    def _recall(self) -> None:
        saved = self._sheet.answer(self.key, plain(self.question))
        options = [plain(option) for option in self.options]
        number = saved.answer.removesuffix(self.unit).removesuffix(self._one) if saved else ""
        readings = typed.readings(number)
        was_locked, self.saved = self.locked, None
        if was_locked and not saved:
            self.asked_to_slide = False
            self.param.update(slid=self.low, picked=-1)
        elif saved and saved.answer in options:
            self.saved, self.picked = saved, options.index(saved.answer)
        elif readings and not options and self.low <= float(readings[0].value) <= self.high:
            self.saved, self.slid = saved, float(readings[0].value)
        for card in self._cards:
            card.redraw()


class Reveal(Figure):
    """The second half of a `Predict`."""

    template = "reveal.html"

    def __init__(self, prediction: Predict) -> None:
        super().__init__()
        self.prediction = prediction

    @action
    def show_answer(self) -> None:
        self.prediction.show_answer()
