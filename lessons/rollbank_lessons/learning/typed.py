"""Reads numbers as learners write them: 1/6, 1 in 6, 0,17, about 17%, 6², 38 + 7 = 45 points.

Words and symbols are first rewritten in the notation of `arithmetic`, which then works them out.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rollbank_lessons.learning.arithmetic import NOT_A_NUMBER, NUMBER, Unreadable, calculate

LONGEST = 100
"""The most characters in an answer."""
TOO_LONG = "That is too long. Type just your answer."
ODDS = (
    "That looks like odds, which compare the ways to win with the ways to lose. "
    "A probability compares the ways to win with **all** the ways, as in 1/4 or 1 in 4."
)

_UNITS = (
    "point points pt pts die dice roll rolls time times way ways turn turns game games race races "
    "try tries green greens yellow yellows red reds bust busts side sides face faces case cases "
    "order orders chance chances probability more left"
)
_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_FRACTION_NAMES = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8}
_SYMBOLS = str.maketrans("−–—×·⋅∗⁄∕’≈", "---****//'=")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FULL_WIDTH = "[！-～]"

# Each pattern is replaced in turn, so the order matters.
_REWRITES = [
    # What Python prints.
    (r"^(['\"])(.*)\1$", r"\2"),
    (r"\bfraction\((-?\d+), ?(\d+)\)", r"(\1/\2)"),
    (r"\bnp\.(?:float|int)\d+\(([^()]*)\)", r"\1"),
    (r"\*\*", "^"),
    # What stands around the answer: "P(red) =", "I think it is", a full stop.
    (r"^[a-z][a-z ]*(?:\([^()]*\)|\[\d+\])? ?[=:]|^=", ""),
    (r"\b(?:i think|it is|it's|the answer is|about|around|roughly|exactly)\b|[~$£€]", " "),
    (r"\bapprox(?:imately\b|\.|\b)", " "),
    (r"(?<!\.)[.?]$", ""),
    # Words for numbers and operators.
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_SMALL_NUMBERS.split())),
    (r"^ *half\b", "1 half"),
    *((rf"\ba {name}\b", f"1 {name}") for name in _FRACTION_NAMES),
    *((rf"(?<=\d)[ -]{name}s?\b", f"/{parts}") for name, parts in _FRACTION_NAMES.items()),
    (r"^ *a (?=\d)", ""),
    (r"(?<=\d) and (?=\d+ ?/)", " "),
    (r"(?<!out) of (?:all the|all|the) (?=[a-z])", " "),
    (r"(?<![\d./])(\d{1,3}), (\d{3})(?![\d.])", r"\1,\2"),
    (r"per ?cent\b", "%"),
    (r"\b(?:over|divided by)\b", "÷"),
    (r"(?<![a-z])(?:x|times|(?<!out )of)(?= *[-\d.(])", "*"),
    (r"\bplus\b", "+"),
    (r"\bminus\b", "-"),
    (r"\bin every\b", "in"),
    (r"([.,]\d*)(\d)(?: ?(?:recurring|repeating)|[\u0305\u0307])", r"\1" + r"\2" * 16),
]
_MIXED_NUMBER = re.compile(r"(?<![\d./^])(?<![/^] )(\d+) (\d+) ?/ ?(\d+)(?![\d.])")
_ODDS = re.compile(r"\d+ ?(?:to|:) ?\d+(?: [a-z]+)?|50 ?[-/] ?50")


@dataclass(frozen=True)
class Reading:
    """A typed number, with how precisely it was typed."""

    value: Fraction
    step: Fraction = Fraction(0)
    """What the last digit of a decimal is worth. A fraction or a calculation has 0."""
    digits: int = 0
    """How many significant digits a decimal has."""
    one_in: bool = False
    """True for "1 in 20", where `step` and `digits` describe the 20."""
    continues: bool = False
    """True for a decimal that ends in dots, such as 0.66..."""
    percent: bool = False
    """True if it was typed with a % sign."""
    calculated: bool = False
    """True for a calculation, such as 38 + 7."""
    from_decimals: bool = False
    """True for a calculation with decimals in it, which may have been rounded."""

    def scaled(self, factor: Fraction | int) -> "Reading":
        """Return this reading in another unit."""
        return replace(self, value=self.value * factor, step=self.step * factor)


def read(text: str, units: Collection[str] = ()) -> list[list[Reading]]:
    """Return each meaning that `text` may have, the likeliest first, or raise `Unreadable`.

    A meaning has one reading for each side of any equals signs. `units` are words that may follow
    a number, besides the usual ones such as "points".

    >>> [[float(side.value) for side in meaning] for meaning in read("1,200 pts")]
    [[1200.0], [1.2]]
    """
    if len(text) > LONGEST:
        raise Unreadable(TOO_LONG)
    text = _rewritten(text)
    if _ODDS.fullmatch(text):
        raise Unreadable(ODDS)
    text = _without_units(text, {*_UNITS.split(), *units})

    meanings, reasons = [], []
    for spelling in dict.fromkeys(_spellings(text)):
        try:
            meanings.append(_read_sides(spelling))
        except Unreadable as reason:
            reasons.append(reason)
    if not meanings:
        raise reasons[0]
    return meanings


@lru_cache(1_000)  # A class's hand-ins repeat the same few answers.
def _rewritten(text: str) -> str:
    text = _in_plain_characters(text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())


def _in_plain_characters(text: str) -> str:
    """Rewrite each special character by itself, since NFKC would turn 6² into 62."""

    def plain(found: re.Match[str]) -> str:
        return unicodedata.normalize("NFKC", found[0])

    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    text = re.sub(rf"[¼-¾⅐-⅞]|[{_SUPERSCRIPTS}]+[/⁄][₀-₉]+", lambda found: f" {plain(found)}", text)
    text = re.sub(rf"⁻?[{_SUPERSCRIPTS}]+", lambda found: f"^({plain(found)})", text)
    text = re.sub(f"{_FULL_WIDTH}|…", plain, text)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(text.translate(_SYMBOLS).lower().split())


def _without_units(text: str, units: Collection[str]) -> str:
    # The underscore keeps "4 dice 300" from closing up into 4 300.
    marked = re.sub(r"[^\W\d_]+", lambda word: "_" if word[0] in units else word[0], text)
    return re.sub(r"(?<=[\d%).])(?: ?_)+(?! ?[\d._])", "", marked)


def _spellings(text: str) -> Iterator[str]:
    """Yield `text` with bare digits and decimal points, once for each way to read it."""

    def ungrouped(separators: str) -> str:
        grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}([{separators}])\d{{3}}(?:\1\d{{3}})*(?!\d)"
        return re.sub(grouped, lambda found: found[0].replace(found[1], ""), text)

    yield ungrouped(", '")
    with_decimal_commas = ungrouped(". '")
    # Nobody writes 390 as 390,000, and one number never has both kinds of decimal mark.
    if not re.search(r",000(?!\d)|\.\d", with_decimal_commas):
        yield re.sub(r",(?=\d)", ".", with_decimal_commas)
    yield ungrouped(",'")  # 7 108/216 may be a mixed number.
    if re.fullmatch(r"[^!/*÷]+!+", text):  # 45! may be a shout, and no factorial.
        yield ungrouped(", '").rstrip("!")


def _read_sides(text: str) -> list[Reading]:
    """A cell prints a chance as "5/36 = 13.9%, about 1 in 7", so a comma also starts a side."""
    sides = [_read_side(side.strip()) for side in re.split("=|, ", text)]
    if len(sides) > 1 and re.search(r"%, \d+ in \d+$", text):
        exact, rough = sides[0].value, sides[-1].value
        if abs(rough - exact) <= exact / 5:
            sides.pop()
    return sides


@lru_cache(1_000)
def _read_side(text: str) -> Reading:
    ratio = re.split(r"(?<![a-z])(?:in|out of)(?![a-z])", text)
    if len(ratio) == 2:
        top, bottom = (part.strip() for part in ratio)
        value = _read_amount(f"({top})/({bottom})").value
        if top == "1" and " in " in text and re.fullmatch(NUMBER, bottom):
            return replace(_read_decimal(bottom), value=value, one_in=True)
        return Reading(value)
    if text.endswith("%") and re.fullmatch(r"[-+\d./ e]+%", text):
        with suppress(Unreadable):
            amount = _read_amount(text[:-1].strip())
            if not amount.calculated:
                return replace(amount.scaled(Fraction(1, 100)), percent=True)
    return _read_amount(text)


def _read_amount(text: str) -> Reading:
    """Read a decimal, a fraction, a mixed number or a calculation."""
    text = re.sub(r"^([-+]?[\d.]+) ?\* ?10\^\(?(-?\d+)\)?$", r"\1e\2", text)
    decimal = re.fullmatch(rf"([-+]? ?{NUMBER})( ?\.\.+)?", text)
    if decimal:
        return replace(_read_decimal(decimal[1]), continues=bool(decimal[2]))
    value = calculate(_MIXED_NUMBER.sub(_as_a_sum, text))
    if re.fullmatch(r"[-+]?(\d+ )?\d+ ?/ ?\d+", text):
        return Reading(value)
    return Reading(value, percent="%" in text, calculated=True, from_decimals="." in text)


def _as_a_sum(found: re.Match[str]) -> str:
    whole, top, bottom = found.groups()
    if int(top) >= int(bottom) or top.startswith("0"):
        raise Unreadable(NOT_A_NUMBER)
    return f"({whole}+{top}/{bottom})"


def _read_decimal(text: str) -> Reading:
    value = calculate(text)
    mantissa, _, exponent = text.partition("e")
    places = len(mantissa.partition(".")[2])
    digits = re.sub(r"\D", "", mantissa).lstrip("0")
    return Reading(value, Fraction(10) ** (int(exponent or 0) - places), len(digits))
