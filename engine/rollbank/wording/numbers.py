"""Numbers as learners read them, and whole numbers as they type them."""

import math
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Rational
from typing import SupportsFloat

from rollbank.errors import RuleError, quoted
from rollbank.wording.words import plural_of

_MOST_PERCENT_PLACES = 7
_WHOLE_NUMBER = re.compile(r"-?(\d{1,18}|[1-9]\d{0,2}([,.' ])\d{3}(\2\d{3}){0,4})", re.ASCII)


def number(value: SupportsFloat, places: int = 0) -> str:
    """Return `value` with commas and a true minus sign, rounded to `places` decimal places.

    >>> number(1200), number(-13.245, 2)
    ('1,200', '−13.25')
    """
    if isinstance(value, Integral) and not places:  # As a float, a big one would lose digits.
        return f"{int(value):,}".replace("-", "−")
    rounded = round(half_up(float(value)), places) + 0.0  # Adding 0.0 turns −0.0 into 0.0.
    return f"{rounded:,.{places}f}".replace("-", "−")


def percent(chance: SupportsFloat, places: int = 1) -> str:
    """Return a `chance` from 0 to 1 as a percentage, to `places` decimal places.

    It has more places wherever rounding would give 0% or 100% for a chance that is neither.

    >>> percent(1 / 6), percent(0.0003)
    ('16.7%', '0.030%')
    """
    value = float(chance)
    if chance in (0, 1):
        return f"{abs(value):.0%}"
    if abs(round(half_up(100 * value), places)) in (0, 100):
        nearest_end = 100 * min(abs(value), abs(1 - value))
        places = 1 - math.floor(math.log10(max(nearest_end, 1e-99)))
    if places > _MOST_PERCENT_PLACES:
        return "almost 0%" if value < 0.5 else "almost 100%"
    return f"{half_up(value):.{places}%}".replace("-", "−")


def fraction(chance: Fraction | int) -> str:
    """Return an exact `chance` as a fraction with commas.

    >>> fraction(Fraction(65, 1296))
    '65/1,296'
    """
    if not isinstance(chance, Rational):
        raise RuleError(f"{quoted(chance)} is not an exact fraction, so use percent or one_in.")
    top, bottom = chance.numerator, chance.denominator
    return number(top) if bottom == 1 else f"{top:,}/{bottom:,}"


def chance(value: Fraction | float) -> str:
    """Return a chance from 0 to 1 in every form at once.

    >>> chance(Fraction(5, 36))
    '5/36 = 13.9%, about 1 in 7'
    """
    exact = f"{fraction(value)} = " if isinstance(value, Fraction) and 0 < value < 1 else ""
    return f"{exact}{percent(value)}, {one_in(value)}"


def plural(count: int, one: str, many: str = "") -> str:
    """Return `count` with the noun `one`, or with its plural, which `many` gives if irregular.

    >>> plural(1, "point"), plural(1200, "point"), plural(2, "try", "tries")
    ('1 point', '1,200 points', '2 tries')
    """
    return f"{count:,} {one if count == 1 else many or plural_of(one)}"


def read_whole_number(text: str) -> int | None:
    """Return the whole number that `text` spells, or None if it spells none.

    Thousands may be grouped, so 1200, 1,200, 1.200 and 1 200 are all the same number.
    """
    if any(unicodedata.category(character) == "No" for character in text):
        return None  # Normalising would turn 6² into 62.
    plain = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    return int(re.sub(r"[^-\d]", "", plain)) if _WHOLE_NUMBER.fullmatch(plain) else None


def half_up(value: float) -> float:
    """Nudge a value so that 31.25 rounds to 31.3, as at school, and not to the even 31.2."""
    return value * (1 + 1e-13)


def amount(value: float, places: int = 1) -> str:
    """Return `value` to `places` decimal places, or to none if all would be 0: "13.2", "1,250"."""
    return f"{half_up(value):,.{places}f}".removesuffix("." + "0" * places)


def in_full(value: float) -> str:
    """Return `value` with as many decimal places as it needs, such as "1,250" or "20.04"."""
    return f"{float(value):,.12g}"


def one_in(chance: SupportsFloat, thing: str = "") -> str:
    """Return a `chance` from 0 to 1 as a count out of a total, of any `thing` that is named.

    >>> one_in(1 / 6), one_in(0.049), one_in(0.71, "time")
    ('1 in 6', 'about 1 in 20', 'about 7 times in 10')
    """
    return _one_in(float(chance), thing)


@lru_cache(maxsize=1024)  # A figure writes the same chances at every redraw.
def _one_in(value: float, thing: str) -> str:
    if value <= 0:
        return "never"
    if value >= 1:
        return "always"
    simple = Fraction(value).limit_denominator(10)
    if simple < 1 and math.isclose(simple, value, rel_tol=1e-12):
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
    return f"{about}{plural(times, thing) if thing else number(times)} in {out_of:,}"
