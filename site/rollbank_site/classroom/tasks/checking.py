"""Checks how an answer is written before it is saved, without telling whether it is near."""

import re
from math import isclose
from typing import NamedTuple

from rollbank_lessons.learning.arithmetic import Unreadable
from rollbank_lessons.learning.marking import ADD_PERCENT, AMBIGUOUS
from rollbank_lessons.learning.question import Question
from rollbank_lessons.skills.tasks import Boxes

SAFE_DIGITS = 3
"""A decimal with this many significant digits is never rounded too far."""
KEEP_DIGITS = "If you rounded, give three digits that count, as in 0.123 or 12.3%, or a fraction."
NO_WORKING = "Your working is marked too. It is safer to type just your answer."
_DECIMAL_OR_PERCENTAGE = re.compile(r"\d\.\d|\d%")


class Objection(NamedTuple):
    """Why an answer is not saved at once."""

    text: str
    can_be_saved: bool = False
    """True for a reminder, after which the pupil may save the answer as it is."""


def objection_to(question: Question, answer: str) -> Objection | None:
    """Return what to say about the way that `answer` is written, or None if it can be saved.

    A right answer, a near one and a far one that are written alike get the same objection.
    """
    task = question.task
    if isinstance(task, Boxes) and all(task.texts(answer)):
        objections = [
            found._replace(text=f"Look at the box for “{box.text}”. {found.text}")
            for box, text in zip(task.boxes, task.texts(answer), strict=True)
            if (found := objection_to(box, text))
        ]
        return min(objections, key=lambda each: each.can_be_saved, default=None)
    if task or question.choices:
        mark = question.mark(answer)
        return Objection(mark.feedback) if mark.right is None else None
    try:
        reminder = _reminder(question, answer)
    except Unreadable as reason:
        return Objection(str(reason))
    return Objection(reminder, can_be_saved=True) if reminder else None


def _reminder(question: Question, answer: str) -> str:
    meanings = question.marker().meanings(answer)
    *working, number = meanings[0]
    if len({sides[-1].value for sides in meanings}) > 1:
        return AMBIGUOUS
    if working:
        return NO_WORKING
    is_percentage = number.percent or question.unit == "%"
    if 0 < question.right < 1 and number.value > 1 and not (is_percentage or number.calculated):
        return ADD_PERCENT
    is_decimal = 0 < number.step < 1 or (is_percentage and number.step == 1)
    if number.from_decimals or (is_decimal and number.digits < SAFE_DIGITS):
        return "" if _needs_no_rounding(question) else KEEP_DIGITS
    return ""


def _needs_no_rounding(question: Question) -> bool:
    """Whether it gives decimals or percentages, and its answer is exact to two decimal places."""
    is_short = isclose(question.right, round(float(question.right), 2))
    return is_short and bool(_DECIMAL_OR_PERCENTAGE.search(question.text))
