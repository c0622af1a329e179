"""The engine's one exception, and help in raising it."""

from numbers import Real
from typing import SupportsInt


class RuleError(ValueError):
    """Bad rules, bad input or an illegal move. The message is one line, written for people."""


def quoted(text: object) -> str:
    """Someone's input, made safe to repeat in a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= 30 else shown[:30] + "…")


def whole(number: object, what: str) -> int:
    """50, 50.0 and NumPy's 50 are all 50."""
    if isinstance(number, Real) and isinstance(number, SupportsInt) and number % 1 == 0:
        return int(number)
    text = "the text " if isinstance(number, str) else ""
    raise RuleError(f"{what} is a whole number, not {text}{quoted(number)}.")
