"""The lessons, and the rollers, charts and quizzes that they use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollbank_lessons.learning.exercise import Exercise
    from rollbank_lessons.learning.predict import Predict
    from rollbank_lessons.learning.question import Question
    from rollbank_lessons.learning.quiz import Quiz
    from rollbank_lessons.learning.showing import show_dice, table

__all__ = ["Exercise", "Predict", "Question", "Quiz", "show_dice", "table"]

_HOMES = {"show_dice": "showing", "table": "showing"}


def __getattr__(name: str) -> object:
    """Each name is imported when it is first asked for, since that brings in Panel."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.learning.{_HOMES.get(name, name.lower())}"), name)
