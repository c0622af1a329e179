"""Numbers and lists as a player would say them."""

from collections.abc import Sequence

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


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
