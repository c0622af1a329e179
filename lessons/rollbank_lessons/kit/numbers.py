"""Numbers as learners read them."""

import math
from fractions import Fraction
from typing import SupportsFloat

from rollbank.words import half_up
from rollbank.words import one_in as one_in

_LONGEST_PLAIN = 6


def number(value: SupportsFloat, places: int = 0) -> str:
    """1,200 or 13.24, with a true minus sign."""
    rounded = value if isinstance(value, int) else round(half_up(float(value)), places) + 0.0
    whole = isinstance(rounded, int) and not places  # As a float, a big one would lose digits.
    return format(rounded, "," if whole else f",.{places}f").replace("-", "−")


def percent(chance: SupportsFloat, places: int = 1) -> str:
    """16.7%, with more places wherever rounding would say 0% or 100% of what is neither."""
    value = float(chance)
    if value in (0, 1):
        return f"{value:.0%}"
    nearest_end = 100 * min(abs(value), abs(1 - value))
    if round(nearest_end, places) == 0:
        places = 1 - math.floor(math.log10(nearest_end))
    if places > _LONGEST_PLAIN + 1:
        return "almost 0%" if value < 0.5 else "almost 100%"
    return f"{half_up(value):.{places}%}".replace("-", "−")


def fraction(chance: Fraction | int) -> str:
    """65/1,296."""
    top, bottom = chance.numerator, chance.denominator
    return number(top) if bottom == 1 else f"{top:,}/{bottom:,}"


def chance(value: Fraction | float) -> str:
    """Every reading at once: 5/36 = 13.9%, about 1 in 7."""
    exact = f"{fraction(value)} = " if isinstance(value, Fraction) and 0 < value < 1 else ""
    return f"{exact}{percent(value)}, {one_in(value)}"


def plural(count: int, one: str, many: str = "") -> str:
    """1 die, 3 dice, 2 points."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
