"""The scorekeeper: it joins the sheet and the pad to the bots, the saved game and the review."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import param

from rollbank import GAMES, Match, Perfect, Roll, RuleError, Rules
from rollbank.analysis.coach import must_prepare, preparing
from rollbank_lessons.games import Player, Session, Tray, all_presentations, seated
from rollbank_lessons.games.players import BOTS
from rollbank_lessons.kit import REDRAW, Figure, action
from rollbank_site.table import links
from rollbank_site.table.debrief import StandingChart
from rollbank_site.table.game import Game, digest
from rollbank_site.table.new_game import NewGame
from rollbank_site.table.reviewer import Reviewer
from rollbank_site.table.rule_book import RuleBook
from rollbank_site.table.scorekeeper import wording
from rollbank_site.table.scorekeeper.correction import Correction
from rollbank_site.table.scorekeeper.pad import Pad
from rollbank_site.table.scorekeeper.saved import SCORE_SHEET, SavedSheet
from rollbank_site.table.scorekeeper.sheet import MOST_TURNS, Entry, Line, Sheet
from rollbank_site.table.settings import Settings
from rollbank_site.table.solver_bar import SolverBar

ROUNDS_SHOWN = 12
"""Older rounds are listed only on request, so that a long game answers a tap as quickly as any."""


class Scorekeeper(Figure):
    """Opens the saved game, or else asks which game to play.

    A button that can end a turn carries the `stamp`. A press with an old stamp is dropped, so a
    second tap never enters the next player's turn.
    """

    template = "scorekeeper.html"
    bots = BOTS
    wording = wording
    links = links

    sheet: "param.Parameter[Sheet | None]" = param.Parameter(doc="None until a game has begun.")
    correction: "param.Parameter[Correction | None]" = param.Parameter()
    form: "param.Parameter[NewGame | None]" = param.Parameter(doc="The new game, while it is open.")
    reviewer: "param.Parameter[Reviewer | None]" = param.Parameter(doc="The review, while open.")
    solved: "param.Parameter[float | None]" = param.Parameter(doc="The solver's progress, 0 to 1.")
    all_rounds = param.Boolean(False, label="Show every round")
    chances_open = param.Boolean()
    replaced: "param.Parameter[SavedSheet | None]" = param.Parameter(
        doc="The game that this one replaced, until a person finishes a turn in this one."
    )

    # The form for a new game, which the table shares, asks about these.
    linked = large = False

    def __init__(self) -> None:
        super().__init__()
        self.games = all_presentations()
        self.chart = StandingChart()
        self.settings = Settings(self.visit.store)
        self.book = self.visit.shared(RuleBook)
        self._saved: SavedSheet | None = None
        self._load()
        SCORE_SHEET.watch(self.visit.store, self._follow_other_tab)
        if asked := links.asked_rules(self.visit):
            self.visit.keep_in_address(links.RULES, None)
            self._offer(asked)

    # The saved game.

    def _load(self) -> None:
        self._saved = SCORE_SHEET.load(self.visit.store)
        if self._saved:
            self._open(self._saved)
        else:
            self.stop()
            self.param.update(sheet=None, correction=None, reviewer=None)

    def _open(self, saved: SavedSheet) -> None:
        self._show(saved.sheet, Pad(saved.sheet.match, saved.by_dice, saved.draft))
        if saved.reviewing:
            self.open_review()

    def _follow_other_tab(self) -> None:
        self._load()
        self.replaced = None
        self.redraw()

    def handle(self, message: dict[str, Any]) -> None:
        """Carry out one message from the page, and save whatever it changed."""
        super().handle(message)
        if self.sheet:
            saved = SavedSheet.of(self.sheet, self.turn_pad, self.reviewer is not None)
            if saved != self._saved:
                self._saved = saved
                SCORE_SHEET.save(self.visit.store, saved)

    def _show(self, sheet: Sheet, pad: Pad) -> None:
        self.stop()
        self.turn_pad = pad
        SolverBar.of(self.visit).follow(sheet.setup.rules)
        self.param.update(
            sheet=sheet, correction=None, reviewer=None, solved=None, chances_open=False
        )

    # What the page shows.

    @property
    def _sheet(self) -> Sheet:
        assert self.sheet is not None
        return self.sheet

    @property
    def pad(self) -> Pad:
        """The pad that takes the taps: that of a correction, or else that of the present turn."""
        return self.correction.pad if self.correction else self.turn_pad

    @property
    def session(self) -> Session:
        return self.pad.session

    @property
    def match(self) -> Match:
        """The position in the present turn."""
        return self.turn_pad.session.match

    @property
    def bots_turn(self) -> bool:
        return self._sheet.bots_turn

    @property
    def under_way(self) -> bool:
        """Whether a new game would end one that has begun."""
        if self.sheet is None or self.match.over:
            return False
        return bool(self.sheet.lines) or self.turn_pad.begun

    @property
    def stamp(self) -> str:
        """A short digest of the turn that the pad holds, apart from what is being typed."""
        session = self.session
        seen = len(self._sheet.lines), self.correction is None, session.match, len(session.steps)
        return digest(repr(seen))

    @property
    def tray(self) -> Tray:
        """The pad's tray. Until something is entered, it shows how the last turn ended."""
        if self.correction or self.pad.begun or not self._sheet.counted:
            return self.pad.tray
        return self._sheet.last_tray

    @property
    def rounds(self) -> list[tuple[Line | None, ...]]:
        """The rounds to list, newest first."""
        rounds = self._sheet.rounds[::-1]
        return rounds if self.all_rounds else rounds[:ROUNDS_SHOWN]

    # Entering a turn.

    @property
    def _takes_taps(self) -> bool:
        if self.correction:
            return self.correction.entry is None
        return self.sheet is not None and not (
            self.match.over or self.bots_turn or self.sheet.is_full
        )

    @action
    def press(self, button_and_stamp: str) -> None:
        """Press "total" or "bust" for a total, or "roll", "keep" or "bank" for dice."""
        button, _, stamp = button_and_stamp.partition(" ")
        self._warn_if_full()
        if not self._takes_taps or stamp != self.stamp:
            return
        if button == "bust":
            self._finish(Entry(0))
        elif button == "total":
            self._finish(self.pad.bank_total())
        else:
            self._finish(self.pad.press(button))

    @action
    def add_die(self, symbol: str) -> None:
        if self._takes_taps:
            self._finish(self.pad.add_die(symbol))

    def _finish(self, entry: Entry | None) -> None:
        if entry is None:
            return
        if self.correction is None:
            self.replaced = None
            self._add(entry)
            return
        self.correction = replace(self.correction, entry=entry)
        if not self.correction.consequences:
            self.confirm()

    def _add(self, entry: Entry) -> None:
        self.sheet = sheet = self._sheet.adding([entry])
        self.turn_pad = Pad(sheet.match, self.turn_pad.by_dice)
        self._warn_if_full()

    def _warn_if_full(self) -> None:
        if self.sheet and self.sheet.is_full and not self.correction:
            self.visit.notify(
                f"This sheet is full: it holds {MOST_TURNS:,} turns. "
                "You can still correct them, or start a new game."
            )

    @property
    def why_not_undo(self) -> str:
        """Say why Undo can't be pressed, or nothing if it can."""
        if self._takes_taps and self.pad.begun:
            return ""
        if self.correction:
            return "This is the start of the turn."
        if self._sheet.surplus:
            return "A correction ended this game. To change it back, tap that turn on the sheet."
        return "" if self._sheet.peoples_lines else "There is nothing to undo yet."

    @action
    def undo(self) -> None:
        """Take back the last thing entered. Bots' turns that came after it are played again."""
        if self.sheet is None or self.why_not_undo:
            return
        if self._takes_taps and self.pad.begun:
            self.pad.take_back()
        else:
            line = self.sheet.peoples_lines[-1]
            self._show(self.sheet.until(line.number), Pad.reopening(line.before, line.entry))

    # Correcting an earlier turn.

    @action
    def correct(self, number: int) -> None:
        if self.sheet and number in range(len(self.sheet.counted)):
            line = self.sheet.lines[number]
            self.stop()
            pad = Pad.reopening(line.before, line.entry)
            correction = Correction(self.sheet, line, pad, present=self.turn_pad)
            self.param.update(correction=correction, solved=None)

    @action
    def confirm(self) -> None:
        if self.correction and self.correction.entry:
            self._show(self.correction.corrected, self.correction.next_pad())

    @action
    def show_dialog(self, dialog: str) -> None:
        """Open the dialog "chances" or, with no name, close whichever is open and drop its work."""
        self.param.update(correction=None, form=None, chances_open=dialog == "chances")

    # The coach and the bots.

    def _solve(self) -> Iterator[object]:
        if must_prepare(self.match):
            self.solved = 0.0
            yield REDRAW
            for share in preparing(self.match):
                self.solved = share
                yield None
            self.solved = None

    @action
    def hint(self) -> None:
        def work(stamp: str) -> Iterator[object]:
            yield from self._solve()
            if stamp == self.stamp:
                self.turn_pad.coach.give_hint()
                # The player may roll more dice than the coach advises, so all stay in the tray.
                self.session.dice_count = self.match.turn.left

        if self._takes_taps and not self.correction:
            self.stream(work(self.stamp))

    def _move_bot(self) -> Iterator[object]:
        setup = self._sheet.setup
        bot = BOTS[setup.players[self.match.mover].bot]
        if isinstance(bot, Perfect):
            yield from self._solve()
        move = bot.choose(self.match).move
        dice = self.match.play(move, setup.seed).dice if isinstance(move, Roll) else ""
        if entry := self.turn_pad.play(move, dice):
            self._add(entry)

    @action
    def advance(self, stamp: str) -> None:
        """Make one move for a bot."""
        if self._bot_may_move and stamp == self.stamp:
            self.stream(self._move_bot())

    @action
    def skip(self) -> None:
        """Play on until it is a person's turn."""

        def work() -> Iterator[object]:
            while self.bots_turn and not self._sheet.is_full:
                yield from self._move_bot()
                yield None

        if self._bot_may_move:
            self.stream(work())

    @property
    def _bot_may_move(self) -> bool:
        if self.sheet is None or self.sheet.is_full:
            return False
        return self.bots_turn and not (self.correction or self.busy)

    # The next game.

    @action
    def set_up(self, slug: str) -> None:
        """Open the form for a new game of the kind `slug`, or change the open form to that kind."""
        if self.sheet and self.sheet.setup.rules.slug == slug:
            like = self.sheet.setup
        elif self.sheet:
            like = replace(self.sheet.setup, rules=GAMES[slug]())
        else:
            like = Game(GAMES[slug](), seated([Player(), Player()]), seed=0)
        form = NewGame(like, self.settings, self.book)
        if self.form and self.form.kind is form.kind:
            return
        if self.form:
            form.seats = self.form.seats
            form.fill({name: self.form.fields[name] for name in ("starter", "direction")})
        self.form = form

    @action
    def set_up_named(self, slug_and_name: str) -> None:
        """Open the form for a new game under a preset or a family's rules, as in "greed Farkle"."""
        slug, _, name = slug_and_name.partition(" ")
        if rules := self.book.named(GAMES[slug]).get(name):
            self._offer(rules)

    def _offer(self, rules: Rules) -> None:
        self.set_up(rules.slug)
        assert self.form is not None
        self.form.use_rules(rules)

    @action
    def start(self, fields: dict[str, str]) -> None:
        if self.form is None:
            return
        self.form.fill(fields)
        try:
            setup = self.form.game(self.visit.new_seed())
        except RuleError as error:
            self.form.problem = str(error)
            return
        if setup.people:
            self._begin(setup)
        else:
            self.form.problem = "At least one player must be a person."

    @action
    def play_again(self) -> None:
        if self.sheet and self.match.over:
            self._begin(self.sheet.setup.again(self.visit.new_seed()))

    def _begin(self, setup: Game) -> None:
        by_dice = self.sheet is not None and self.turn_pad.by_dice
        if self.sheet and self.sheet.peoples_lines:
            self.replaced = SavedSheet.of(self.sheet, self.turn_pad, reviewing=False)
        self._show(Sheet(setup), Pad(setup.start, by_dice))
        self.param.update(form=None, all_rounds=False)

    @action
    def go_back(self) -> None:
        """Return to the game that this one replaced."""
        if self.replaced:
            saved, self.replaced = self.replaced, None
            self._open(saved)

    # The review.

    @action
    def open_review(self) -> None:
        if self.sheet and self.match.over and not self.sheet.without_dice:
            # A finished game can still be corrected, so it stays out of the record.
            self.reviewer = Reviewer(self.sheet.game(), self.visit, self.chart, for_record=False)

    @action
    def grade(self) -> None:
        if self.reviewer:
            self.stream(self.reviewer.finish())

    @action
    def close_review(self) -> None:
        self.stop()
        self.reviewer = None
