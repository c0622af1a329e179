"""Endless sums: the dice are sorted into parts, and the learner multiplies and adds them."""

import re
from typing import Any, NamedTuple

import param

from rollbank import Greed, Part, Scoring
from rollbank_lessons.figures.keeping import PRESETS
from rollbank_lessons.kit import Figure, action

LEVELS = {"Easy": 4, "Harder": 7, "Hardest": 10}
"""How many dice each level rolls."""
FIRST = "11533"
FIRST_BY_THE_LETTER = "113335"
"""The roll that each set of rules opens with. The second has a double to leave out."""
_WHOLE_NUMBER = re.compile(r"[0-9]{1,6}|[0-9]{1,3}[, .][0-9]{3}")


class Sum(NamedTuple):
    question: str
    answer: int
    slips: dict[int, str]
    """Likely wrong answers, each with the mistake behind it."""
    hint: str


def _multiply(part: Part) -> Sum:
    base, times = part.base, part.times
    slips = {
        base * (times - 1): f"That is one {base:,} too few.",
        base * (times + 1): f"That is one {base:,} too many.",
        part.value // 10: "Nearly! You are one zero short.",
        part.value * 10: "Nearly! You have one zero too many.",
        base + times: "You added. This one is times.",
    }
    hint = f"Try adding: {' + '.join([f'{base:,}'] * times)}."
    return Sum(f"{base:,} × {times}", part.value, slips, hint)


def _add(keep: Scoring) -> Sum:
    values = [part.value for part in keep.parts]
    slips = {keep.points - value: f"You left out the {value:,}." for value in values}
    slips.setdefault(keep.points - 1000, "Did you forget to carry a thousand?")
    hint = f"Start with {max(values):,}, and count on from there."
    return Sum(" + ".join(f"{value:,}" for value in values), keep.points, slips, hint)


def sums_of(keep: Scoring) -> dict[int, Sum]:
    """The sums in a keep, by line: one for each part that multiplies, then the total."""
    sums = {line: _multiply(part) for line, part in enumerate(keep.parts) if part.times > 1}
    if len(keep.parts) > 1:
        sums[len(keep.parts)] = _add(keep)
    return sums


class Trainer(Figure):
    template = "trainer.html"

    level: param.Selector[str] = param.Selector(objects=list(LEVELS))
    preset: param.Selector[str] = param.Selector(objects=list(PRESETS))

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.throws = self.stars = 0
        self._next(FIRST)

    def _next(self, dice: str = "") -> None:
        """Set out these dice, or else roll, until the highest keep has a sum in it."""
        rules = PRESETS[self.preset]
        while not (dice and (keeps := rules.keeps(dice)) and sums_of(keeps[0])):
            dice = "".join(self.rng.choices(rules.sides, k=LEVELS[self.level]))
        self.dice, self.keep, self.sums = dice, keeps[0], sums_of(keeps[0])
        self.feedback, self.wrong, self.helped = "", False, False
        if total := self.sums.get(len(self.keep.parts)):
            for double in self.doubles:
                counted = total.answer + Greed().score(double).points
                total.slips[counted] = f"By the letter, two {double[0]}s are worth nothing."

    @property
    def doubles(self) -> list[str]:
        """The pairs in this roll that score at our table, but not under the chosen rules."""
        unused = sorted(set(self.dice) - set(self.keep.dice))
        pairs = (face * 2 for face in unused if self.dice.count(face) == 2)
        return [pair for pair in pairs if Greed().keeps(pair)]

    @property
    def line(self) -> int | None:
        """The line that is being worked out, or None when the roll is done."""
        return min(self.sums, default=None)

    @action
    @param.depends("level", watch=True)
    def roll(self) -> None:
        self.throws += 1
        self._next()

    @param.depends("preset", watch=True)
    def _change_rules(self) -> None:
        self.throws += 1
        self._next(FIRST if PRESETS[self.preset] == Greed() else FIRST_BY_THE_LETTER)

    @action
    def check(self, form: dict[str, str]) -> None:
        if self.line is None:
            return self.roll()
        asked, typed = self.sums[self.line], form.get("answer", "").strip()
        self.wrong = True
        if not _WHOLE_NUMBER.fullmatch(typed):
            self.feedback = "Type a whole number, like 250."
        elif (answer := int(re.sub(r"\D", "", typed))) != asked.answer:
            self.feedback = f"Not {answer:,}. {asked.slips.get(answer, asked.hint)}"
        else:
            self._settle("Yes! ")
        return None

    @action
    def tell(self) -> None:
        if self.line is not None:
            self.helped = True
            self._settle("")

    def _settle(self, praise: str) -> None:
        done = self.sums.pop(min(self.sums))
        self.feedback, self.wrong = f"{praise}{done.question} = {done.answer:,}.", False
        if not self.sums and not self.helped:
            self.stars += 1
            self.feedback += " You win a star."
