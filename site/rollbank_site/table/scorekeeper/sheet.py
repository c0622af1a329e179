"""The score sheet: the turns as they were entered, and what the rules make of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Self

from rollbank import Bank, Match, Roll, RuleError, Step
from rollbank_lessons.games import Tray, tray_of
from rollbank_site.table.game import Game

MOST_TURNS = 5000
"""The most turns on one sheet. A game under the standard rules takes a few dozen."""


@dataclass(frozen=True)
class Entry:
    """One turn as it was entered. Its points stay, whatever is corrected before it."""

    points: int
    moves: tuple[str, ...] = ()
    """Moves such as "roll 33314", "keep 333" and "bank". A turn entered as a total has none."""
    hints: tuple[int, ...] = ()
    """The moves of this turn, counted from 0, before which the coach gave a hint."""


def written(step: Step) -> str:
    """Return the move of `step` as an `Entry` holds it."""
    if isinstance(step.move, Bank):
        return "bank"
    return f"roll {step.dice}" if isinstance(step.move, Roll) else f"keep {step.move.dice}"


def steps_of(start: Match, moves: Iterable[str]) -> tuple[Step, ...] | None:
    """Play the written `moves` from `start`. Return None unless they are legal in one turn."""
    steps: list[Step] = []
    match = start
    for move in moves:
        if steps and steps[-1].ends_turn:
            return None
        kind, _, dice = move.partition(" ")
        try:
            if kind == "bank":
                step = match.bank()
            else:
                step = match.roll(dice) if kind == "roll" else match.keep(dice)
        except RuleError:
            return None
        steps.append(step)
        match = step.after
    return tuple(steps)


@dataclass(frozen=True)
class Line:
    """An entry in its place on the sheet."""

    entry: Entry
    number: int
    """Its place among all the turns, counted from 0."""
    seat: int
    before: Match

    @property
    def counts(self) -> bool:
        """Whether the turn came before the end. A correction can leave turns after it."""
        return not self.before.over

    @property
    def round(self) -> int:
        """The round that the turn belongs to, counted from 1."""
        return self.number // self.before.seats + 1

    @property
    def below_minimum(self) -> bool:
        """Whether a correction has made this a first score, and it is too small to be one."""
        return self.counts and 0 < self.entry.points < self.before.minimum

    @property
    def points(self) -> int:
        """What the turn adds to the score."""
        return 0 if self.below_minimum else self.entry.points

    @cached_property
    def after(self) -> Match:
        return self.before.after_turn(self.points) if self.counts else self.before

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The turn's moves, if it was entered die by die and they make a whole turn here."""
        steps = steps_of(self.before, self.entry.moves)
        return steps if steps and steps[-1].after == self.after else ()

    @property
    def misfit(self) -> bool:
        """Whether a correction has put the turn where its moves break the rules."""
        return self.counts and bool(self.entry.moves) and not self.steps

    @property
    def ending(self) -> Step:
        """The move that ended the turn. For a total, it is a bank of that many points."""
        if self.steps:
            return self.steps[-1]
        return Step(self.before, Bank(), self.after, banked=self.points)


@dataclass(frozen=True)
class Sheet:
    """Every turn of a game, in the order of play. A sheet never changes.

    >>> from rollbank import TossUp
    >>> from rollbank_site.table.game import YOU_AND_FOX
    >>> sheet = Sheet(Game(TossUp(), YOU_AND_FOX, seed=1)).adding([Entry(12), Entry(7), Entry(0)])
    >>> sheet.match.scores, sheet.corrected(0, Entry(21)).match.scores
    ((12, 7), (21, 7))
    """

    setup: Game
    """The rules, the players and the seed of the bots' dice, with no moves."""
    lines: tuple[Line, ...] = ()

    @property
    def match(self) -> Match:
        """The position after the last whole turn."""
        return self.lines[-1].after if self.lines else self.setup.start

    @property
    def bots_turn(self) -> bool:
        """Whether the next turn is a bot's."""
        return not self.match.over and self.match.mover not in self.setup.people

    @property
    def last_tray(self) -> Tray:
        """The tray as the last turn that counts left it. There must be such a turn."""
        match, line = self.match, self.counted[-1]
        ending = line.ending
        if match.winner is not None and not ending.ends_turn:
            # A bust that was entered as a total has no dice to show, so show the winning score.
            winners_turn = replace(ending.before, mover=match.winner)
            ending = replace(ending, before=winners_turn, banked=match.scores[match.winner])
        return replace(tray_of(match, line.steps or [ending]), thrown=False)

    @cached_property
    def counted(self) -> tuple[Line, ...]:
        """The lines up to the end of the game."""
        return tuple(line for line in self.lines if line.counts)

    @property
    def is_full(self) -> bool:
        """Whether the game is unfinished, and the sheet has no room for another turn."""
        return len(self.lines) >= MOST_TURNS and not self.match.over

    @property
    def surplus(self) -> int:
        """How many turns lie after the end of the game."""
        return len(self.lines) - len(self.counted)

    @property
    def closing(self) -> Line | None:
        """The turn that first reached the target."""
        return next((line for line in self.lines if line.after.closer is not None), None)

    @property
    def peoples_lines(self) -> list[Line]:
        """The turns that count, other than the bots'."""
        people = self.setup.people
        return [line for line in self.counted if line.seat in people]

    @cached_property
    def without_dice(self) -> tuple[Line, ...]:
        """The turns that count and can't be reviewed. The review needs there to be none."""
        return tuple(line for line in self.counted if not line.steps)

    @property
    def seats_in_order(self) -> list[int]:
        """The seats in the order of play, beginning with the starter."""
        return [self._seat_of(number) for number in range(len(self.setup.players))]

    @property
    def rounds(self) -> list[tuple[Line | None, ...]]:
        """The lines in rows of one round each. Turns that are yet to be played are None."""
        seats = len(self.setup.players)
        return list(zip_longest(*(self.lines[first::seats] for first in range(seats))))

    def adding(self, entries: Iterable[Entry]) -> Self:
        """Return the sheet with `entries` as its next turns."""
        lines, match = list(self.lines), self.match
        for number, entry in enumerate(entries, len(lines)):
            lines.append(Line(entry, number, self._seat_of(number), match))
            match = lines[-1].after
        return replace(self, lines=tuple(lines))

    def until(self, number: int) -> Self:
        """Return the sheet as it stood before turn `number`, counted from 0."""
        return replace(self, lines=self.lines[:number])

    def corrected(self, number: int, entry: Entry) -> Self:
        """Return the sheet with `entry` as turn `number`. Every later turn is kept."""
        later = (line.entry for line in self.lines[number + 1 :])
        return self.until(number).adding([entry, *later])

    def game(self) -> Game:
        """Return the game move by move, for the review. `without_dice` must be empty."""
        steps: list[Step] = []
        helped: set[int] = set()
        for line in self.counted:
            helped.update(len(steps) + move for move in line.entry.hints)
            steps += line.steps
        return replace(self.setup, steps=tuple(steps), helped=frozenset(helped))

    def _seat_of(self, number: int) -> int:
        setup = self.setup
        return (setup.starter + number * setup.direction) % len(setup.players)
