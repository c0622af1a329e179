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


def percent(chance: float) -> str:
    """A percentage that never rounds a doubt to 0% or 100%."""
    if 1e-12 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return "over 99.9%"
    return f"{abs(chance):.1%}".replace(".0%", "%")


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
