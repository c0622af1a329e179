"""Numbers and lists as a player would say them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import SupportsFloat

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"


def number(count: int) -> str:
    """3 is "three", and 0 is "no"."""
    return _NUMBERS.split()[count] if 0 <= count <= 12 else f"{count:,}"


def some(count: int, thing: str) -> str:
    """Such as "one die", "three 5s" or "two greens"."""
    plural = "dice" if thing == "die" else f"{thing}s"
    return f"{number(count)} {thing if count == 1 else plural}"


def points(count: int) -> str:
    return f"{count:,} point{'' if count == 1 else 's'}"


def half_up(value: float) -> float:
    """Nudge a value so that 31.25 rounds to 31.3, as at school, and not to the even 31.2."""
    return value * (1 + 1e-13)


def amount(value: float, places: int = 1) -> str:
    """Such as "1,250" or "13.2"."""
    return f"{half_up(value):,.{places}f}".removesuffix("." + "0" * places)


def percent(chance: float, places: int = 1) -> str:
    """A percentage that never rounds a doubt to 0% or 100%."""
    least = 10.0**-places
    if 1e-12 < chance < least / 200:
        return f"under {amount(least, places)}%"
    if 1 - least / 200 <= chance < 1 - 1e-12:
        return f"over {amount(100 - least, places)}%"
    return f"{amount(abs(chance) * 100, places)}%"


def one_in(chance: SupportsFloat, thing: str = "") -> str:
    """1 in 6, about 1 in 20, or about 7 in 10 for what is likely. Of a `thing`, "1 time in 6"."""
    value = float(chance)
    if value <= 0:
        return "never"
    if value >= 1:
        return "always"
    simple = Fraction(value).limit_denominator(10)
    if math.isclose(simple, value, rel_tol=1e-12):
        times, out_of = simple.numerator, simple.denominator
    elif value > 0.95:
        out_of = round(1 / (1 - value))
        times = out_of - 1
    else:
        near = [(1, round(1 / value))]
        if value > 0.22:
            near += [(round(value * out_of), out_of) for out_of in (3, 4, 5, 10)]
        times, out_of = min(
            (pair for pair in near if pair[0] < pair[1]),
            key=lambda pair: abs(pair[0] / pair[1] - value),
            default=(9, 10),
        )
    about = "" if math.isclose(times / out_of, value, rel_tol=1e-12) else "about "
    things = f" {thing}{'s' * (times > 1)}" if thing else ""
    return f"{about}{times:,}{things} in {out_of:,}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
