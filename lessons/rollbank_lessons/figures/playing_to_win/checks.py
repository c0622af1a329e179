"""What is still wrong with a learner's `lead_holds`."""

from collections.abc import Callable
from math import isclose
from numbers import Real

from rollbank_lessons.figures.playing_to_win.lead import holds
from rollbank_lessons.kit.numbers import percent

WHOSE = "`reach` is your **rival's** chance of getting there. You win when they don't."
TIE = "A tie goes to you, so how many points does your rival need?"


def judge_lead(lead_holds: Callable[[int], object]) -> str | None:
    for lead in (8, 19, 28):
        given = lead_holds(lead)
        if not isinstance(given, Real):
            return "The function must `return` a chance from 0 to 1."
        if isclose(given, holds(lead), abs_tol=1e-6):
            continue
        mistakes = {1 - holds(lead - 1): WHOSE, 1 - holds(lead): WHOSE, holds(lead - 1): TIE}
        advice = next(
            (said for wrong, said in mistakes.items() if isclose(given, wrong, abs_tol=1e-6)),
            "Find the chance that your rival makes enough to pass you, and take it from 1.",
        )
        shown = percent(given) if 0 <= float(given) <= 1 else given
        return f"For a lead of {lead}, you give {shown}. {advice}"
    return None
