"""The class game's large display, and all that the teacher can do to it."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import param

from rollbank import RuleError, odds
from rollbank.class_game import BOTS, MOST_PUPILS, ROUNDS, RULES, ClassGame
from rollbank_lessons.games.tray import Die, Tray, tray_of
from rollbank_lessons.kit import Upload, action
from rollbank_lessons.kit.dice import FACES
from rollbank_site.classroom.game.good_or_lucky import contest_of, entrants_of
from rollbank_site.classroom.game.groups import Seating, seating_of, split_headings, with_headings
from rollbank_site.classroom.game.results import Results
from rollbank_site.classroom.game.saved import CLASS_GAME, SEEDED_CLASS_GAMES, SavedClassGame
from rollbank_site.classroom.labels import short_names, width_in_ems
from rollbank_site.classroom.luck.long_run import LongRun
from rollbank_site.classroom.luck.screen import AsksAboutLuck
from rollbank_site.classroom.preview import RosterPreview
from rollbank_site.classroom.results.saved import CLASS_LISTS, ClassList
from rollbank_site.classroom.roster import LONGEST_NAME, for_a_game, told_apart
from rollbank_site.classroom.sheet import MOST_BYTES
from rollbank_site.errors import InputError

LETTERS_ACROSS = 76
"""About how many letters fit across the board, at a size that the back row can read."""


class Seat(NamedTuple):
    name: str
    label: str
    """The name as it is shown, shortened if need be."""
    ems: float
    score: int
    sat_with: int
    why_not: str
    """Why a tap on the seat can do nothing now. It is empty if it can."""


class Place(NamedTuple):
    rank: int
    name: str
    score: int


class Board(AsksAboutLuck):
    template = "board.html"
    bots = BOTS
    limit = MOST_BYTES
    longest_name = LONGEST_NAME

    saved: SavedClassGame = param.Parameter()  # type: ignore[assignment]
    revealed = param.Boolean(False, doc="Whether the odds of the next roll are showing.")
    closing = param.Boolean(False, doc="Whether the closing screen is showing.")
    staying: frozenset[int] | None = param.Parameter(  # type: ignore[assignment]
        doc="While the teacher is tapping who stays up, those pupils. Otherwise None."
    )
    letter_keys = param.Boolean(True, label="Letter and number keys")
    dialog: Any = param.Selector(objects=["", "set_up", "preview", "replace", "latecomer"])
    draft = param.String("", doc="The names in the set-up form.")
    rounds: Any = param.Selector(objects=list(ROUNDS), label="Rounds")
    fault = param.String("", doc="What is wrong with the names in the form.")
    preview: RosterPreview = param.Parameter()  # type: ignore[assignment]

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.chart = Results()
        self._checked_names: set[str] = set()
        own = CLASS_GAME.load(self.visit.store)
        self._format, self._key = CLASS_GAME, ""
        if own and self.visit.seed not in (None, own.seed):
            self._format, self._key = SEEDED_CLASS_GAMES, str(self.visit.seed)
        self._usual = own if own and self._key else SavedClassGame([], ROUNDS[0], 0)
        self._load()
        self._format.watch(self.visit.store, self._load, self._key)

    def _load(self) -> None:
        saved = self._format.load(self.visit.store, self._key)
        names, groups = list(self._usual.names), list(self._usual.groups)
        self.saved = saved or SavedClassGame(names, ROUNDS[0], self._seed(), groups=groups)
        self._show(closing=self.game.over)
        self.redraw()

    # What the template shows.

    @property
    def game(self) -> ClassGame:
        return self.saved.game

    @property
    def seating(self) -> Seating:
        return seating_of(self.game.pupils, self.saved.groups)

    @property
    def seats(self) -> list[Seat]:
        game, names = self.game, self.saved.names
        labels = short_names(names, LETTERS_ACROSS // (self.seating.across * self.seating.abreast))
        rows = zip(names, labels, game.scores, game.round.banked, strict=False)
        return [
            Seat(name, label, width_in_ems(label), score, sat_with, self._why_not_tap(pupil))
            for pupil, (name, label, score, sat_with) in enumerate(rows)
        ]

    @property
    def why_not_sit(self) -> str:
        if self.game.round.over:
            return "This round is over."
        return "" if self.game.can_sit else "There are no points to bank yet. Roll first."

    def why_not_tap_group(self, pupils: list[int]) -> str:
        if self.why_not_sit or not all(map(self._why_not_tap, pupils)):
            return self.why_not_sit
        return "Everyone here has sat down already."

    def _why_not_tap(self, pupil: int) -> str:
        if self.staying is not None and self.game.round.banked[pupil]:
            return "This player has sat down already."
        if self.game.can_sit and self.game.round.banked[pupil] and not self.game.can_stand(pupil):
            return "This player sat down before the last roll. Use Undo to go back."
        return self.why_not_sit

    @property
    def can_join(self) -> bool:
        return bool(self.saved.moves) and 0 < self.game.pupils < MOST_PUPILS and not self.game.over

    @property
    def tray(self) -> Tray:
        """The dice of the last roll. Of real dice, only the greens and a bust's red are known."""
        position, steps = self.game.round.position, self.game.round.steps
        if not steps:
            return tray_of(position)
        fell = steps[-1].dice
        partly_known = self.saved.last_roll_was_real and set(fell) != {"Y"}
        dice = [Die("blank" if partly_known and die == "Y" else FACES[die]) for die in fell]
        return Tray(dice, aside=[], total=position.turn.total, thrown=True)

    @property
    def bust(self) -> Fraction:
        return odds(RULES, self.game.round.position.turn.left).bust

    @property
    def places(self) -> list[Place]:
        """The pupils from the highest score down; without names, the bots. Ties share a rank."""
        names = self.saved.names or [bot.name for bot in BOTS]
        scores = self.game.scores[: len(names)]
        return sorted(
            (
                Place(1 + sum(other > score for other in scores), name, score)
                for name, score in zip(names, scores, strict=True)
            ),
            key=lambda place: place.rank,
        )

    @property
    def leaders(self) -> list[str]:
        """Those with the top score. Without names they are bots, for the class to compare with."""
        return [place.name for place in self.places if place.rank == 1]

    @property
    def bots_that_just_sat(self) -> list[str]:
        was, now = (each.round.banked[-len(BOTS) :] for each in (self.saved.previous, self.game))
        return [bot.name for bot, had, has in zip(BOTS, was, now, strict=True) if has and not had]

    # Playing.

    @action
    def go_on(self) -> None:
        """Do whatever comes next: roll, begin the next round, or show the results."""
        if self.game.over:
            self._show(closing=True)
        elif self.game.round.over:
            self._play("next")
        elif not self.saved.real:
            self._roll("roll")

    @action
    def enter(self, result: str) -> None:
        """Enter real dice as a number of greens, or "bust". The other dice don't matter."""
        left = self.game.round.position.turn.left
        dice = "R" if result == "bust" else "G" * min(int(result), left)
        self._roll(f"real {dice.ljust(left, 'Y')}")

    def _roll(self, move: str) -> None:
        """If some pupils are marked as staying up, the rest sit first."""
        if self.staying:
            self.all_sit()
        self._play(move)

    @action
    def tap(self, pupil: int) -> None:
        self._tap([pupil])

    @action
    def tap_group(self, place: int) -> None:
        for group in self.seating.groups[place : place + 1]:
            self._tap(group.pupils)

    def _tap(self, pupils: list[int]) -> None:
        """Seat those of `pupils` who stand. If none does, those who have just sat stand again."""
        standing = {pupil for pupil in pupils if pupil in self.game.standing}
        if self.staying is not None:
            all_marked = standing <= self.staying
            self.staying = self.staying - standing if all_marked else self.staying | standing
        elif standing:
            self._move("sit", standing)
        else:
            self._move("stand", filter(self.game.can_stand, pupils))

    def _move(self, verb: str, pupils: Iterable[int]) -> None:
        self._play(" ".join([verb, *map(str, sorted(pupils))]))

    @action
    def all_but(self) -> None:
        """Begin to mark the pupils who stay up, or give that up."""
        self.staying = frozenset() if self.staying is None and self.game.can_sit else None

    @action
    def all_sit(self) -> None:
        """Seat everyone who stands, except any who are marked as staying up."""
        staying, self.staying = self.staying, None
        if staying:
            self._move("sit", set(self.game.standing) - staying)
        else:
            self._play("all")

    @action
    def reveal(self) -> None:
        self.revealed = not self.revealed

    @action
    def undo(self) -> None:
        if not self.closing and self.staying is None:
            self.saved.undo()
            self._save()
        self._show()

    @action
    def switch_dice(self) -> None:
        self.saved.real = not self.saved.real
        self._save()

    def new_long_run(self) -> LongRun | None:
        if not self.closing:
            return None
        entrants = entrants_of(self.game, self.saved.names)
        contest = contest_of(self.game)
        return LongRun(contest, entrants, self.saved.stops, self.rng, self._save_stops)

    def _save_stops(self, stops: dict[str, int]) -> None:
        self.saved.stops = stops
        self._save()

    # Setting up.

    @property
    def classes(self) -> dict[str, ClassList]:
        """The class lists of the results page that have names, by key and in order of title."""
        store = self.visit.store
        loaded = ((key, CLASS_LISTS.load(store, key)) for key in CLASS_LISTS.keys(store))
        lists = [(key, each) for key, each in loaded if each and each.pupils]
        return dict(sorted(lists, key=lambda pair: pair[1].title.casefold()))

    @action
    def use_class(self, key: str) -> None:
        """Put the names of one of `classes` into the set-up form."""
        if listed := self.classes.get(key):
            self._checked_names = set(listed.pupils)
            self.param.update(draft="\n".join(listed.pupils), fault="")

    @action
    def set_up(self) -> None:
        self._checked_names = set(self.saved.names)
        draft = "\n".join(with_headings(self.saved.names, self.saved.groups))
        self.param.update(dialog="set_up", draft=draft, rounds=self.game.length, fault="")

    @action
    def cancel(self) -> None:
        self.dialog = "set_up" if self.dialog in ("preview", "replace") else ""

    @action
    def ask_for_latecomer(self) -> None:
        self.dialog = "latecomer"

    @action
    def join(self, fields: dict[str, str]) -> None:
        name = " ".join(fields["name"].split())[:LONGEST_NAME]
        if name and self.can_join and self.dialog == "latecomer":
            (name,) = told_apart([name], taken=self.saved.names)
            self.saved.join(name, fields.get("group", ""))
            self._save()
            self.dialog = ""

    @action
    def read_file(self, uploads: list[Upload]) -> None:
        if len(uploads) > 1:
            self.fault = "Choose one class list at a time."
        else:
            self.param.update(preview=RosterPreview(uploads[0]), dialog="preview", fault="")

    @action
    def use_names(self) -> None:
        """Put the previewed names into the set-up form."""
        if self.dialog == "preview" and self.preview.names and not self.preview.fault:
            self._checked_names = set(self.preview.names)
            self.param.update(draft="\n".join(self.preview.names), dialog="set_up")

    @action
    def start(self) -> None:
        """Begin the game in the form, but ask first if that would erase any scores."""
        if not self.saved.moves:
            self.replace_game()
        elif self._drafted() is not None:
            self.dialog = "replace"

    @action
    def replace_game(self) -> None:
        drafted = self._drafted()
        if drafted is not None:
            names, groups = drafted
            real = self.saved.real
            self.saved = SavedClassGame(names, self.rounds, self._seed(), real, groups=groups)
            self.dialog = ""
            self._save()
            self._show()

    def _drafted(self) -> tuple[list[str], list[str]] | None:
        """Return the form's names and groups, or show a fault or a pasted table's preview."""
        lines = [line.strip() for line in self.draft.splitlines() if line.strip()]
        try:
            lines, groups = split_headings(lines)
            new = [line for line in lines if line not in self._checked_names]
            if new and not groups and RosterPreview("\n".join(new)).names != new:
                self.param.update(preview=RosterPreview(self.draft), dialog="preview", fault="")
                return None
            return for_a_game(lines), groups
        except InputError as error:
            self.fault = str(error)
            return None

    def _seed(self) -> int:
        return self.visit.new_seed() if self.visit.seed is None else self.visit.seed

    def _play(self, move: str) -> None:
        # A press may arrive after the position that it was meant for has gone.
        with suppress(RuleError):
            self.saved.play(move)
            self.staying = None
            self._save()
            self.revealed = self.revealed and move.startswith(("sit", "stand"))

    def _save(self) -> None:
        self._format.save(self.visit.store, self.saved, self._key)

    def _show(self, closing: bool = False) -> None:
        if closing:
            self.chart.show(self.game, self.saved.names, short_names(self.saved.names, 0))
        self.luck = None
        self.param.update(closing=closing, revealed=False, staying=None)
