"""The pad on which one turn is entered, as a total or die by die."""

from dataclasses import dataclass, replace

import param

from rollbank import Bank, Keep, Match, Move, Roll, RuleError
from rollbank_lessons.games import Session, Tray, tray_of
from rollbank_lessons.games.coach import Coach
from rollbank_lessons.games.dice_sources import EnteredDice
from rollbank_lessons.games.tray import Die
from rollbank_lessons.kit import action
from rollbank_lessons.kit.dice import FACES
from rollbank_site.table.scorekeeper.sheet import Entry, steps_of, written

MOST_DIGITS = 5


@dataclass(frozen=True)
class Draft:
    """What a pad holds of a turn that is not finished. The fields are described in `Pad`."""

    digits: str = ""
    moves: tuple[str, ...] = ()
    hints: tuple[int, ...] = ()
    faces: str = ""
    picked: tuple[int, ...] = ()

    def fits(self, start: Match) -> bool:
        """Return whether this could be the unfinished turn of the mover in `start`."""
        if start.over:
            return not (self.digits or self.moves or self.faces or self.picked)
        steps = steps_of(start, self.moves)
        if steps is None or (steps and steps[-1].ends_turn):
            return False
        match = steps[-1].after if steps else start
        return (
            len(self.digits) <= MOST_DIGITS
            and set(self.digits) <= set("0123456789")
            and len(self.faces) < max(match.dice_choices, default=1)
            and set(self.faces) <= set(start.rules.sides)
            and set(self.picked) <= set(range(len(match.rolled)))
        )


class Pad(param.Parameterized):
    """The turn that begins at the position `start`. `draft`, if given, must fit it.

    A method that can end the turn returns its `Entry` when it does, and otherwise None.
    """

    by_dice: "param.Selector[bool]" = param.Selector(
        objects={"Total": False, "Dice": True}, label="Enter a turn as"
    )
    digits = param.String(doc="The total, as far as it has been typed.")
    suggested = param.Boolean(doc="Whether we filled in the digits, so that typing replaces them.")
    faces = param.String(doc="The dice of a roll, as far as they have been entered.")
    problem = param.String(doc="Why the total was refused.")

    def __init__(self, start: Match, by_dice: bool, draft: Draft | None = None) -> None:
        draft = draft or Draft()
        super().__init__(  # type: ignore[no-untyped-call]
            by_dice=by_dice, digits=draft.digits, faces=draft.faces
        )
        self._dice = EnteredDice()
        self.session = Session(start, self._dice, steps_of(start, draft.moves) or ())
        self.session.picked = frozenset(draft.picked)
        self.coach = Coach(self.session, helped=frozenset(draft.hints))
        self.param.watch(self._change_way, "by_dice")

    @classmethod
    def reopening(cls, start: Match, entry: Entry) -> "Pad":
        """Return a pad that holds the finished turn `entry`, as it stood before its last tap."""
        if entry.moves and steps_of(start, entry.moves):
            pad = cls(start, True, Draft(moves=entry.moves, hints=entry.hints))
            pad.take_back()
        else:
            pad = cls(start, False)
            pad.suggest(entry.points)
        return pad

    @property
    def draft(self) -> Draft:
        return Draft(
            self.digits,
            tuple(map(written, self.session.steps)),
            tuple(sorted(self.coach.helped)),
            self.faces,
            tuple(sorted(self.session.picked)),
        )

    @property
    def begun(self) -> bool:
        """Whether anything has been entered."""
        return bool(self.digits or self.faces or self.session.steps)

    def take_back(self) -> None:
        """Clear the total or the roll that is being entered, or else take back the last move."""
        session, last = self.session, self.session.last
        if self.digits and not self.by_dice:
            self.suggest(0)
        elif self.faces:
            self.param.update(faces="", by_dice=True)
        elif last:
            session.undo()
            self.coach.helped = frozenset(n for n in self.coach.helped if n <= len(session.steps))
            self.by_dice = True
            if isinstance(last.move, Roll):
                self.faces = last.dice[:-1]
            elif isinstance(last.move, Keep):
                session.prepare(last.move)

    def _change_way(self, _event: object) -> None:
        self.suggest(0 if self.by_dice else self.session.match.turn.total)

    # A total.

    @property
    def endings(self) -> list[str]:
        """The last two digits that a score can have, if there are few enough for a key each."""
        endings = [f"{ending:02}" for ending in range(0, 100, self.session.start.rules.step)]
        return endings if len(endings) <= 2 else []

    def suggest(self, points: int) -> None:
        """Fill in a total, which the next digit replaces."""
        digits = str(points) if 0 < points < 10**MOST_DIGITS else ""
        self.param.update(digits=digits, suggested=True, problem="")

    @action
    def type_digits(self, more: str) -> None:
        # A quick tap can arrive after the keys have gone.
        has_keys = not (self.by_dice or self.session.match.over)
        if has_keys and more.isascii() and more.isdigit():
            digits = str(int(more if self.suggested else self.digits + more))
            if len(digits) <= MOST_DIGITS:
                self.param.update(digits=digits, suggested=False, problem="")

    @action
    def delete_last(self) -> None:
        """Delete the last digit or die."""
        if self.by_dice:
            self.faces = self.faces[:-1]
        else:
            self.param.update(digits=self.digits[:-1], suggested=False, problem="")

    def bank_total(self) -> Entry | None:
        """Bank the typed total. If the rules refuse it, `problem` says why."""
        if not self.digits:
            self.problem = "Type the turn’s points first. If there are none, press Bust."
            return None
        start, points = self.session.start, int(self.digits)
        try:
            start.rules.check_points(points, "A score")
        except RuleError as error:
            self.problem = str(error)
            return None
        try:
            if points:
                replace(start, turn=start.turn._replace(total=points)).bank()
        except RuleError as error:
            self.problem = f"{error} If the turn has ended, press Bust."
            return None
        return Entry(points)

    # Die by die.

    @property
    def symbols(self) -> list[str]:
        """The faces that these dice have."""
        return list(dict.fromkeys(self.session.start.rules.sides))

    @property
    def tray(self) -> Tray:
        """The session's tray or, while a roll is being entered, its dice so far."""
        match = self.session.match
        if not self.faces:
            return replace(self.session.tray, thrown=False)
        dice = [Die(FACES[symbol]) for symbol in self.faces]
        blanks = [Die("blank")] * (match.turn.left - len(dice))
        return replace(tray_of(match), dice=dice + blanks)

    def why_not(self, button: str) -> str:
        """Say why the button "roll", "keep" or "bank" can't be pressed, or nothing if it can."""
        match = self.session.match
        if button == "roll" and not match.rolled and len(self.faces) not in match.dice_choices:
            if self.faces:
                return "This roll must be all the dice that are left."
            return "Tap the face of each die that you rolled first."
        if button == "bank" and self.faces:
            return "Finish entering this roll, or press Undo to clear it."
        return self.session.why_not(button)

    def add_die(self, symbol: str) -> Entry | None:
        """Enter one die of a roll. The last die that is left completes the roll."""
        match = self.session.match
        if symbol not in self.symbols or not match.dice_choices:
            return None
        self.faces += symbol
        return self.press("roll") if len(self.faces) == match.turn.left else None

    def press(self, button: str) -> Entry | None:
        """Complete the roll with the dice entered, keep the picked dice, or bank."""
        if self.why_not(button):
            return None
        if button == "roll":
            return self.play(Roll(), self.faces)
        selection = self.session.selection
        return self.play(Keep(selection.dice) if selection else Bank())

    def play(self, move: Move, dice: str = "") -> Entry | None:
        """Make a legal move. For a roll, `dice` are the faces that fell."""
        self._dice.entered, self.faces = dice, ""
        step = self.session.play(move)
        if not step.ends_turn:
            return None
        draft = self.draft
        return Entry(step.banked, draft.moves, draft.hints)
