"""Numbers as learners type them: 1/6, 1 in 6, 0.17, 0,17, 17%, 1,200 and 1 200."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

Number = int | float | Fraction

LONGEST = 60
_LEAST_DIGITS = 2
_FLOAT_ERROR = Fraction(1, 10**9)
_RATIO = re.compile(r"(?:(\d+) (?=\d+ ?/ ?\d))?(.+?) ?(/|in|out of|÷) ?(.+)")
_WORDS = re.compile(r"^(about|roughly|[≈~=]) ?| ?(points?|dice|rolls?|times|ways?|turns?)?\.?$")


@dataclass(frozen=True)
class Reading:
    """One way to understand what was typed."""

    value: Fraction
    step: Fraction = Fraction(0)
    """What the last digit typed is worth, or 0 for a fraction, which is never rounded."""
    digits: int = 0
    """How many significant digits were typed."""

    def equals(self, truth: Number) -> bool:
        slack = _FLOAT_ERROR * abs(self.value) if isinstance(truth, float) else 0
        return abs(self.value - Fraction(truth)) <= slack

    def near(self, truth: Number) -> bool:
        """Whether `truth` could be rounded, up or down, to this. Nothing rounds to a whole number
        that is the answer already, and no chance rounds to impossible or certain."""
        if truth == int(truth) or (0 < truth < 1 and self.value in (0, 1)):
            return False
        return abs(self.value - Fraction(truth)) < self.step

    def rounds(self, truth: Number) -> bool:
        """Whether this is `truth` to two digits, or to 1%. Three or more may just be cut off."""
        gap = abs(self.value - Fraction(truth))
        enough = self.digits >= _LEAST_DIGITS or 100 * gap <= abs(self.value)
        cut_off = self.digits > _LEAST_DIGITS and abs(self.value) < abs(Fraction(truth))
        return self.near(truth) and enough and (2 * gap <= self.step or cut_off)


def readings(text: str) -> list[Reading]:
    """Every number that `text` may mean, the likeliest first: "1,200" is 1200 or 1.2."""
    if len(text) > LONGEST:
        return []
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = _WORDS.sub("", text.replace("−", "-").replace("⁄", "/"))
    if percent := re.fullmatch(r"(.+?) ?(%|per ?cent)", text):
        return [Reading(r.value / 100, r.step / 100, r.digits) for r in _number(percent[1])]
    return _number(text)


def _number(text: str) -> list[Reading]:
    ratio = _RATIO.fullmatch(text)
    if not ratio:
        return _decimals(text)
    whole, top, word, bottom = ratio.groups()
    found = []
    for above in _decimals(top):
        for below in (each for each in _decimals(bottom) if each.value):
            value = int(whole or 0) + above.value / below.value
            # "1 in 20" is a rounded reading of a chance, where 1/20 is an exact one.
            rounded = word == "in" and above.value == 1
            found.append(Reading(value, below.step * value**2 * rounded, below.digits))
    return found


def _decimals(text: str) -> list[Reading]:
    found = []
    for point, groups in ((".", ", '"), (",", ". '")):
        whole = rf"[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+|\d*"
        parts = re.fullmatch(rf"([-+]?)({whole})(?:[{point}](\d+))?", text, re.ASCII)
        if parts and (digits := re.sub(r"\D", "", parts[2]) + (parts[3] or "")):
            step = Fraction(1, 10 ** len(parts[3] or ""))
            found.append(Reading(int(parts[1] + digits) * step, step, len(digits.lstrip("0"))))
    return list(dict.fromkeys(found))
