"""The check at the end of a cell that the learner is asked to change."""

import inspect
import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

from markupsafe import Markup

from rollbank_lessons.kit import Visit
from rollbank_lessons.learning.progress import Answer, Sheet
from rollbank_lessons.learning.showing import Shown, written
from rollbank_lessons.learning.wording import plain, rich

_LONGEST_ANSWER = 120
_LONGEST_WORK = 400


class Verdict(Shown):
    """What a check found. It is true when the work is right."""

    def __init__(self, key: str, attempt: Answer, feedback: str) -> None:
        self._visit = Visit.current()
        self._key, self._attempt, self.feedback = key, attempt, feedback
        tone, heading = ("green", "✓ That's it!") if self else ("yellow", "Not yet.")
        html = Markup('<p class="note verdict {}"><b>{}</b> {}</p>')
        super().__init__(html.format(tone, heading, rich(feedback, self._visit.root)))

    def __bool__(self) -> bool:
        return bool(self._attempt.right)

    def __repr__(self) -> str:
        return f"{'Right.' if self else 'Not yet.'} {plain(self.feedback)}".strip()

    def remember(self) -> None:
        """Add this try to the learner's record. A lesson's own first run is not one."""
        Sheet(self._visit).mark(self._key, self._attempt)


class Exercise:
    """Call it with the learner's work, on the last line of their cell.

    Give the `right` value, with feedback for known `wrong` ones and a `hint` for the rest. Or give
    a `judge`, which takes the work and returns what is still wrong with it, or None.
    """

    def __init__(
        self,
        key: str,
        task: str,
        right: object = None,
        wrong: Mapping[Any, str] | None = None,
        why: str = "",
        hint: str = "",
        judge: Callable[..., str | None] | None = None,
    ) -> None:
        if (right is None) == (judge is None):
            raise ValueError("An exercise needs either `right` or `judge`.")
        self.key, self.task, self.right = key, task, right
        self.wrong: dict[Any, str] = dict(wrong or {})
        self.why, self.hint = why, hint
        self._judge = judge or self._compare

    def __call__(self, *work: Any, **named: Any) -> Verdict:
        fault = self._judge(*work, **named)
        answer = ", ".join(map(_as_handed_in, (*work, *named.values())))[:_LONGEST_WORK]
        attempt = Answer("exercise", plain(self.task), answer, not fault)
        return Verdict(self.key, attempt, fault or self.why)

    def _compare(self, value: object) -> str | None:
        if _same(value, self.right):
            return None
        for wrong, feedback in self.wrong.items():
            if _same(value, wrong):
                return feedback
        if value is None or value is Ellipsis:
            return f"There is no answer here yet. {self.hint}"
        if isinstance(self.right, Real) and not isinstance(value, Real):
            return f"The answer should be a number. {self.hint}"
        return f"Your code gives {_describe(value)[:_LONGEST_ANSWER]}. {self.hint}"


def _same(value: Any, truth: Any) -> bool:
    if all(isinstance(each, Real) for each in (value, truth)):
        return bool(value == truth) or (-1e300 < value < 1e300 and math.isclose(value, truth))
    return (value == truth) is True


def _as_handed_in(value: Any) -> str:
    """A function is shown by its code, so that a teacher can read the work."""
    try:
        return inspect.getsource(value).strip() if inspect.isfunction(value) else _describe(value)
    except OSError:
        return _describe(value)


def _describe(value: object) -> str:
    return f"the function {getattr(value, '__name__', '')}" if callable(value) else written(value)
