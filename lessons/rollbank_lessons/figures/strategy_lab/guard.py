"""A learner's bot plays outside its cell, where the cell's Stop button can't reach it."""

import sys
from collections.abc import Callable
from functools import wraps
from types import FrameType
from typing import Any

from rollbank import RuleError

MOST_STEPS = 500_000


def guarded(bot: Callable[..., object]) -> Callable[..., object]:
    """The same function, but an endless loop or an error in it becomes a plain `RuleError`."""
    name = getattr(bot, "__name__", "Your bot")

    @wraps(bot)
    def decide(**facts: object) -> object:
        steps = 0

        def count(frame: FrameType, event: str, arg: object) -> Any:
            nonlocal steps
            steps += 1
            if steps > MOST_STEPS:
                raise TimeoutError("it thought for too long. Is there a loop that never ends?")
            return count

        tracer = sys.gettrace()
        sys.settrace(count)
        try:
            return bot(**facts)
        except (Exception, SystemExit) as error:
            told = ", ".join(f"{k} = {v}" for k, v in facts.items() if isinstance(v, int))
            cause = str(error) or type(error).__name__
            raise RuleError(f"{name} stopped{told and ' at '}{told}: {cause}") from error
        finally:
            sys.settrace(tracer)

    return decide
