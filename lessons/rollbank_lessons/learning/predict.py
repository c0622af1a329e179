"""A prediction is locked in first. The answer comes later, and is shown against it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import isclose
from typing import Any

import param
from markupsafe import Markup

from rollbank.wording.numbers import number, percent
from rollbank_lessons.kit import Figure, action, templates
from rollbank_lessons.learning.hands import ShowOfHands, round_guesses
from rollbank_lessons.learning.marking import Number
from rollbank_lessons.learning.markup import as_html, as_text
from rollbank_lessons.learning.progress import Answer, LessonRecord, chosen_option
from rollbank_lessons.learning.question import Option, check_distinct, find_option

PROJECTED = "rollbank_lessons/learning/predict_projected.html"

Outcome = str | Number | None
_JUST_ONE = {
    "busts": "1 bust",
    "dollars": "1 dollar",
    "faces": "1 face",
    "games": "1 game",
    "greens": "1 green",
    "points": "1 point",
    "races": "1 race",
    "reds": "1 red",
    "rolls": "1 roll",
    "times": "1 time",
    "turns": "1 turn",
}


class Predict(Figure):
    """Asks for a guess, which is locked in before the answer is shown. It is not marked.

    Args:
        key: Names the saved guess. It must differ from every other key in the lesson.
        question: What to guess, with the same markup as a `Question`.
        answer: A number, the id or the text of one of the `options`, or None if no guess is right.
            It may be a function, which is not called until the reveal.
        why: What is shown with the answer. It may be a function too.
        options: Makes the guess a choice among these texts or `Option`s, in place of a slider.
        low: The slider's left end.
        high: The slider's right end.
        step: The gap between the slider's values.
        unit: What follows the number. With "%", give `answer` as a chance from 0 to 1.
        then: What to do once the guess is locked in.
        later: Leaves the answer to the card from `reveal()`, further down the page.

    >>> guess = Predict("sixes", "How many 6s in 60 rolls?", 10, high=60, later=True)
    >>> card = guess.reveal()
    """

    template = "predict.html"
    slid = param.Number(0, label="Your prediction:", doc="Where the slider stands.")
    picked = param.String(doc="The id of the option that is chosen, if any.")

    def __init__(
        self,
        key: str,
        question: str,
        answer: Outcome | Callable[[], Outcome] = None,
        why: str | Callable[[], str] = "",
        options: Sequence[Option | str] = (),
        low: float = 0,
        high: float = 100,
        step: float = 1,
        unit: str = "",
        then: str = "",
        later: bool = False,
        **params: Any,
    ) -> None:
        self.options = [Option.of(option) for option in options]
        check_distinct(self.options)
        if isinstance(answer, str) and not find_option(self.options, answer):
            raise ValueError(f"The answer {answer!r} is not among the options.")
        if not low < high:
            raise ValueError("`low` must be less than `high`.")
        super().__init__(slid=low, **params)
        self.key, self.question, self.then, self.later = key, question, then, later
        self.low, self.high, self.step, self.unit = low, high, step, unit
        self.as_html = partial(as_html, root=self.visit.root)
        self.as_text = as_text
        self.param.slid.bounds = (low, high)
        self._round_guesses = round_guesses(low, high, step)
        guesses = [f"About {self.with_unit(guess)}" for guess in self._round_guesses]
        self.hands = ShowOfHands([option.value for option in self.options] or guesses)
        self._answer, self._why = answer, why
        self._cards: list[Figure] = [self]
        self.locked = self.revealed = self.asked_to_slide = False
        self._record = LessonRecord.of(self.visit)
        self._record.add(key, "prediction", question)
        self._recall()
        self._record.watch(self._recall)
        self.param.watch(self._undo_change_if_locked, ["slid", "picked"])

    def render(self) -> Markup:
        """On the projector it takes a show of hands, and leaves the learner's own guess alone."""
        if self.projection:
            return templates.render(PROJECTED, it=self, prediction=self)
        return super().render()

    @property
    def link_name(self) -> str:
        return self.key

    @property
    def has_answer(self) -> bool:
        return True

    @property
    def right_choices(self) -> list[int]:
        """The places in `hands` of the right option, or of the round guesses nearest the answer."""
        if self.answer is None:
            return []
        if self.options:
            return [place for place, each in enumerate(self.options) if each.value == self.truth]
        gaps = [abs(guess - self.answer_on_slider) for guess in self._round_guesses]
        return [place for place, gap in enumerate(gaps) if isclose(gap, min(gaps))]

    def reveal(self) -> "Reveal":
        """Return the card that shows the answer, for a cell further down."""
        card = Reveal(self)
        self._cards.append(card)
        return card

    @cached_property
    def answer(self) -> Outcome:
        return self._answer() if callable(self._answer) else self._answer

    @cached_property
    def why(self) -> str:
        return self._why() if callable(self._why) else self._why

    @property
    def guess(self) -> str:
        """The prediction in words."""
        return self._option_text(self.picked) if self.options else self.with_unit(self.slid)

    @property
    def answer_on_slider(self) -> float:
        return float(self.answer or 0) * (100 if self.unit == "%" else 1)

    @property
    def truth(self) -> str:
        """The answer in words."""
        if self.answer is None or isinstance(self.answer, str):
            return self._option_text(self.answer or "")
        if self.unit == "%":
            return percent(self.answer).replace(".0%", "%")
        return self.with_unit(self.answer_on_slider)

    @property
    def verdict(self) -> str:
        if self.answer is None:
            return ""
        if self.options:
            return "You were right!" if self.guess == self.truth else "A surprise!"
        gap = self.slid - self.answer_on_slider
        if abs(gap) <= self.step / 2:
            return "Spot on!"
        if abs(gap) <= (self.high - self.low) / 20:
            return "Very close!"
        return "It is lower than you thought." if gap > 0 else "It is higher than you thought."

    @property
    def what_next(self) -> str:
        """What to do between locking the guess in and seeing the answer."""
        if self.later:
            return self.then or "Read on to find out."
        return self.then or "Try it out, then come back for the answer."

    def with_unit(self, value: float) -> str:
        digits = number(value, 2).rstrip("0").rstrip(".")
        if digits == "1" and self.unit in _JUST_ONE:
            return _JUST_ONE[self.unit]
        return digits + self.unit if self.unit in ("", "%") else f"{digits} {self.unit}"

    def along(self, value: float) -> str:
        """Return how far along the slider `value` lies, as a CSS percentage."""
        return f"{min(1, max(0, (value - self.low) / (self.high - self.low))):.1%}"

    @action
    def lock(self, fields: dict[str, str]) -> None:
        """Lock in the guess. The form repeats it, since Python may have restarted since."""
        if self.locked:
            return
        if self.options:
            chosen = find_option(self.options, self.picked or fields["picked"])
            if chosen:
                self._save(Answer(as_text(chosen.value), option=chosen.id))
            return
        self.slid = min(self.high, max(self.low, float(fields["slid"])))
        # A child presses the big button first, so an unmoved slider takes a second press.
        self.asked_to_slide = self.slid == self.low and "sure" not in fields
        if not self.asked_to_slide:
            self._save(Answer(self.guess, number=self.slid))

    @action
    def show_answer(self) -> None:
        if self.locked:
            outcome = as_text(self.truth or self.why)
            self._record.update(self.key, lambda entry: replace(entry, outcome=outcome))
            self._recall()

    def _option_text(self, name: str) -> str:
        option = find_option(self.options, name)
        return str(name) if option is None else option.value

    def _undo_change_if_locked(self, *_: object) -> None:
        """A click made before Python woke must not change what an earlier visit locked in."""
        if self.locked:
            self._recall()

    def _save(self, guess: Answer) -> None:
        self._record.update(self.key, lambda entry: replace(entry.after(guess), outcome=None))
        self._recall()

    def _recall(self) -> None:
        """Show the saved guess. One that this card can no longer offer is asked for again."""
        entry = self._record.entry(self.key)
        saved = entry.latest or Answer("")
        chosen = chosen_option(saved, self.options)
        was_locked, self.locked = self.locked, False
        if chosen:
            self.picked = chosen.id
            self.locked = True
        elif not self.options and saved.number is not None:
            self.slid = min(self.high, max(self.low, saved.number))
            self.locked = self.slid == saved.number
        elif was_locked:
            self.param.update(slid=self.low, picked="")
        self.revealed = self.locked and entry.outcome is not None
        for card in self._cards:
            card.redraw()


class Reveal(Figure):
    """The second card of a `Predict`, which shows the answer against the guess."""

    template = "reveal.html"

    def __init__(self, prediction: Predict) -> None:
        super().__init__()
        self.prediction = prediction
        self.hands, self.as_html, self.as_text = prediction.hands, prediction.as_html, as_text

    def render(self) -> Markup:
        if self.projection:
            return templates.render(PROJECTED, it=self, prediction=self.prediction)
        return super().render()

    @property
    def link_name(self) -> str:
        return f"{self.prediction.key}-answer"

    @property
    def has_answer(self) -> bool:
        return True

    @action
    def show_answer(self) -> None:
        self.prediction.show_answer()
