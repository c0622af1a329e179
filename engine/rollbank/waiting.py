"""Long work is a generator of progress, so that a page can show it and stop it without threads."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")


def finish(work: Generator[float, None, Result]) -> Result:
    """Run long work to its end, and give its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
