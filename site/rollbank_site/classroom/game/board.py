"""The class game's large display, and all that the teacher can do to it."""

from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import param

from rollbank import RuleError, odds
from rollbank.class_game import BOTS, MOST_PUPILS, ROUNDS, RULES, ClassGame
from rollbank_lessons.kit import Figure, Upload, action
from rollbank_site.classroom.alphabets import Reading
from rollbank_site.classroom.game import record
from rollbank_site.classroom.game.record import Record
from rollbank_site.classroom.game.results import Results
from rollbank_site.classroom.roster import read_roster, short_names
from rollbank_site.classroom.sheet import MOST_BYTES, contents, decode, ways_to_read
from rollbank_site.errors import InputError

COLUMNS = {4: 4, 6: 3, 12: 4, 20: 5, 30: 6, 35: 7, MOST_PUPILS: 8}
"""For up to so many names, how many stand side by side."""
LETTERS_ACROSS = 80
WIDTHS = dict.fromkeys("mw", 0.92) | dict.fromkeys("MW", 1.15) | dict.fromkeys("fijlrtI .()-", 0.37)


class Place(NamedTuple):
    rank: int
    name: str
    score: int


class Board(Figure):
    template = "board.html"
    bots = BOTS
    lengths = ROUNDS
    limit = MOST_BYTES

    revealed = param.Boolean(False, doc="Whether the odds of the next roll are showing.")
    closing = param.Boolean(False, doc="Whether the closing screen is showing.")
    setting_up = param.Boolean(False)
    draft = param.String("", doc="The names in the set-up form.")
    rounds: Any = param.Selector(objects=list(ROUNDS))
    message = param.String("", doc="What came of reading the names.")
    refused = param.Boolean(False)
    encoding = param.String("", doc="How the class list is read, if it isn't Unicode.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Results()
        self.readings: list[Reading] = []
        self._list = Upload("", 0, b"")
        self.lists_read = 0
        """Gives the field of names a new id, since one that has the focus keeps its own text."""
        self.load()
        self.visit.store.watch(record.NAME, self.load)

    def load(self) -> None:
        saved = self.visit.store.load(
            record.NAME, record.VERSION, Record.from_data, "The saved class game"
        )
        self.record = saved or Record([], ROUNDS[0], self._seed())
        self._show(closing=self.game.over)
        self.redraw()

    # What the template shows.

    @property
    def game(self) -> ClassGame:
        return self.record.game

    @property
    def columns(self) -> int:
        pupils = self.game.pupils
        return min(pupils, next(across for most, across in COLUMNS.items() if pupils <= most))

    @property
    def labels(self) -> list[str]:
        return short_names(self.record.names, LETTERS_ACROSS // (self.columns or 1))

    @staticmethod
    def width(label: str) -> float:
        """About how wide a name is, in ems, so that it can be sized to its seat."""
        return round(
            sum(WIDTHS.get(letter, 0.78 if letter.isupper() else 0.62) for letter in label), 1
        )

    @property
    def bust(self) -> Fraction:
        return odds(RULES, self.game.round.position.turn.left).bust

    @property
    def places(self) -> list[Place]:
        """The pupils from the highest score down; without names, the bots. Ties share a rank."""
        names = self.record.names or [bot.name for bot in BOTS]
        scores = self.game.scores[: len(names)]
        return sorted(
            (
                Place(1 + sum(other > score for other in scores), name, score)
                for name, score in zip(names, scores, strict=True)
            ),
            key=lambda place: place.rank,
        )

    @property
    def winners(self) -> list[str]:
        """Without names, the best of the bots, for the class to compare with."""
        pupils = [self.record.names[pupil] for pupil in self.game.winners]
        return pupils or [place.name for place in self.places if place.rank == 1]

    # Playing.

    @action
    def go_on(self) -> None:
        """The one key: roll, begin the next round, or show the results."""
        if self.game.over:
            self._show(closing=True)
        else:
            self._play("next" if self.game.round.over else "roll")

    @action
    def enter(self, result: str) -> None:
        """Real dice: a number of greens, or `bust`. Which other dice were red changes nothing."""
        left = self.game.round.position.turn.left
        dice = "R" if result == "bust" else "G" * min(int(result), left)
        self._play(f"real {dice.ljust(left, 'Y')}")

    @action
    def tap(self, pupil: int) -> None:
        self._play(f"{'sit' if pupil in self.game.standing else 'stand'} {pupil}")

    @action
    def all_sit(self) -> None:
        self._play("all")

    @action
    def reveal(self) -> None:
        self.revealed = not self.revealed

    @action
    def undo(self) -> None:
        if not self.closing:
            self.record.undo()
            self._save()
        self._show()

    @action
    def switch_dice(self) -> None:
        self.record.real = not self.record.real
        self._save()

    # Setting up.

    @action
    def set_up(self) -> None:
        draft = self.draft or "\n".join(map(_as_line, self.record.names))
        self.readings = []
        self.param.update(setting_up=True, draft=draft, rounds=self.game.length, message="")

    @action
    def cancel(self) -> None:
        self.setting_up = False

    @action
    def read_file(self, uploads: list[Upload]) -> None:
        self._list, self.readings = uploads[0], []
        if len(uploads) > 1:
            self.param.update(message="Choose one class list at a time.", refused=True)
            return
        self.readings = ways_to_read(self._list.data or b"")
        with param.discard_events(self):
            self.encoding = self.readings[0].encoding if self.readings else ""
        self._read_list()
        if self.refused:
            self.readings = []

    @param.depends("encoding", watch=True)
    def _read_list(self) -> None:
        upload = self._list
        try:
            names = read_roster(decode(contents(upload), self.encoding))
            if not names:
                raise InputError("There are no names in it.")
        except InputError as error:
            self.param.update(message=f"{upload.name} was not read. {error}", refused=True)
            return
        self.lists_read += 1
        self.param.update(
            draft="\n".join(map(_as_line, names)),
            message=f"Names read from {upload.name}: {len(names)}. Check them, then start.",
            refused=False,
        )

    @action
    def start(self) -> None:
        try:
            names = read_roster(self.draft)
        except InputError as error:
            self.param.update(message=str(error), refused=True)
            return
        self.record = Record(names, self.rounds, self._seed(), self.record.real)
        self.param.update(setting_up=False, draft="")
        self._save()
        self._show()

    def _seed(self) -> int:
        return self.visit.new_seed() if self.visit.seed is None else self.visit.seed

    def _play(self, move: str) -> None:
        # A press may arrive after the position that it was meant for has gone.
        with suppress(RuleError):
            self.record.play(move)
            self._save()
            self.revealed = self.revealed and move.startswith(("sit", "stand"))

    def _save(self) -> None:
        self.visit.store.save(record.NAME, record.VERSION, self.record.to_data())

    def _show(self, closing: bool = False) -> None:
        if closing:
            self.chart.show(self.game, self.record.names, short_names(self.record.names, 0))
        self.param.update(closing=closing, revealed=False)


def _as_line(name: str) -> str:
    """A name as a line that reads back as that one name."""
    return '"{}"'.format(name.replace('"', '""')) if set(name) & set(',;"') else name
