"""The base of figures that repeat an experiment, in steps that can be watched and stopped."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from markupsafe import Markup

from rollbank import Rolls, Rules, TossUp, simulate_rolls
from rollbank_lessons.kit import REDRAW, Figure, action, controls, numbers
from rollbank_lessons.kit.dice import FACES

COLOURS = {symbol: str(FACES[symbol]) for symbol in TossUp.symbols}
SMALLEST_STEP = 8


def stop_buttons(busy: bool, begun: bool) -> Markup:
    """Stop and Start again. Stop stays in place when idle, so a late press loses nothing."""
    stop = controls.button("Stop", "stop", None, "quiet small", busy)
    return stop + controls.button("Start again", "clear", None, "quiet small", begun)


class Trials(Figure):
    """A subclass gives `attempt` and `replot`, and extends `forget` to empty its own tallies."""

    verb: ClassVar[str] = "Roll"
    presses: ClassVar[tuple[int, ...]] = (100, 10_000)
    """How many trials each button makes, after the one that makes a single trial."""
    largest_step: ClassVar[int] = 2000
    """The most trials to attempt at once. Stop is not heard until they are done."""

    trials = 0
    throws = 0
    """Counts the presses, so that each one's dice are new elements and tumble."""
    _owed = 0

    def attempt(self, times: int) -> None:
        """Make this many more trials. `trials` does not count them yet."""
        raise NotImplementedError

    def replot(self) -> None:
        """Bring the chart, if there is one, up to date."""

    def forget(self) -> None:
        self.trials = 0

    def simulate(self, rules: Rules, times: int, dice: int, aside: str = "") -> Rolls:
        return simulate_rolls(rules, times, dice, aside, self.rng.getrandbits(32))

    @action
    def roll(self, times: int) -> None:
        self.throws += 1
        self._owed += times
        self.stream(self._steps())

    def _steps(self) -> Iterator[object]:
        """Batches that start small enough to watch, and grow."""
        batch = max(SMALLEST_STEP, self._owed // 100)
        while self._owed:
            after = max(self._owed - batch, 0)
            while self._owed > after:
                step = min(self._owed - after, self.largest_step)
                self.attempt(step)
                self.trials += step
                self._owed -= step
                if self._owed:
                    yield REDRAW if self._owed == after else None
            batch += batch // 2

    @action
    def work(self) -> None:
        super().work()
        self.replot()

    @action
    def stop(self) -> None:
        self._owed = 0
        super().stop()

    @action
    def clear(self) -> None:
        self.stop()
        self.forget()
        self.replot()

    def tip(self, count: int, chance: Fraction | float) -> str:
        """A mark's hover value: its exact chance, and how often it has happened."""
        seen = f"\nHappened: {count:,} of {self.trials:,}" if self.trials else ""
        return numbers.chance(chance) + seen

    def share(self, count: int) -> float | None:
        return count / self.trials if self.trials else None

    @property
    def buttons(self) -> Markup:
        """The rows of buttons."""
        row = [controls.button(f"{self.verb} once", "roll", 1, "primary", data_repeat=True)]
        for times in self.presses:
            label = f"{times:,} times"
            row.append(controls.button(label, "roll", times, aria_label=f"{self.verb} {label}"))
        return Markup('<div class="trials"><div>{}</div><div>{}</div></div>').format(
            Markup("").join(row), stop_buttons(self.busy, self.trials > 0)
        )
