"""The table: it joins a session to the coach, the bots, the saved game and the review."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date

import param

from rollbank import Choice, Keep, Match, Move, Perfect, RuleError, Rules
from rollbank.analysis.coach import must_prepare, preparing
from rollbank_lessons.games import Player, Session, seated
from rollbank_lessons.games.coach import Coach, mark
from rollbank_lessons.games.dice_sources import SeededDice
from rollbank_lessons.games.players import BOTS
from rollbank_lessons.kit import REDRAW, Figure, action
from rollbank_site.table import links
from rollbank_site.table.arithmetic import Sum
from rollbank_site.table.daily_game import day_of, written
from rollbank_site.table.debrief import StandingChart
from rollbank_site.table.game import YOU_AND_FOX, Game
from rollbank_site.table.new_game import NewGame
from rollbank_site.table.reviewer import Reviewer
from rollbank_site.table.rivals import next_rival, rival_in, with_rival
from rollbank_site.table.rule_book import RuleBook
from rollbank_site.table.saving import SavedGame, Slot
from rollbank_site.table.score_sheet import latest_rounds
from rollbank_site.table.settings import Settings
from rollbank_site.table.solver_bar import SolverBar


class Table(Figure):
    """A table that opens the saved game, or else a new one.

    A button that moves carries the game's `stamp`. A press with an old stamp is dropped, whether
    it is a repeat or was made just before another tab moved.

    Its page must also give a slot to `SolverBar.of(visit)`.

    Args:
        rules: The game, with the house rules of the first one played.
        players: Who sits at the first game.
        saved_as: The name of the saved record, so that a page can have a game of its own.
        large: Whether it is for a projector, with big type and no record or links to share.
        linked: The game that the page's address describes. It is saved apart from any other.
    """

    template = "templates/table.html"
    bots = BOTS
    links = links
    written = staticmethod(written)
    latest_rounds = staticmethod(latest_rounds)

    dialog: "param.Selector[str]" = param.Selector(
        objects=["", "new game", "settings", "chances", "link games"]
    )
    waiting_for: "param.Selector[str]" = param.Selector(objects=["", "solver", "bots", "record"])
    solved = param.Magnitude(0.0, doc="The share of the solver's work that is done.")
    intent: "param.Parameter[Choice | None]" = param.Parameter(doc="A bot's next move.")
    sum: "param.Parameter[Sum | None]" = param.Parameter(doc="The sum that is being asked.")
    just_ended = param.Boolean(doc="Whether a second tap could still follow the game's last move.")
    review_open = param.Boolean()
    replaced: "param.Parameter[Game | None]" = param.Parameter(
        doc="The unfinished game that this one replaced, until a person moves in this one."
    )

    def __init__(
        self,
        rules: Rules,
        players: Iterable[Player] = YOU_AND_FOX,
        saved_as: str = "",
        large: bool = False,
        linked: Game | None = None,
    ) -> None:
        super().__init__()
        self.large, self.linked = large, linked
        self.chart = StandingChart()
        self.settings = Settings(self.visit.store)
        self.book = self.visit.shared(RuleBook)
        self.fixed_seed = self.visit.seed
        if linked and links.has_field(self.visit.fragment, "seed"):
            self.fixed_seed = linked.seed
        self._first = linked or Game(rules, seated(players), self._next_seed())
        self.slot = Slot(self.visit, saved_as or f"game/{rules.slug}", rules.slug, bool(linked))

        saved = self.slot.load()
        if saved and not self.slot.resumes(saved):
            self.replaced = saved.restored if saved.restored.under_way else None
            saved = None
        self._open(saved)
        self.form = NewGame(self.game, self.settings, self.book, teams=large)
        self.slot.watch(self._follow_other_tab)

    # The game on the table.

    @property
    def game(self) -> Game:
        steps, coach = self.session.steps, self.coach
        return replace(self._game, steps=steps, helped=coach.helped, stopped=coach.stopped)

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def bots_turn(self) -> bool:
        return not self.match.over and bool(self._game.players[self.match.mover].bot)

    @property
    def day(self) -> date | None:
        """The date, if this is a daily game."""
        return day_of(self._game)

    def _open(self, saved: SavedGame | None) -> None:
        if saved is None:
            self._lay_out(self._first)
            return
        self._lay_out(saved.restored, frozenset(saved.picked), saved.dice_count)
        self.review_open = saved.reviewing and self.match.over

    def _lay_out(
        self, game: Game, picked: frozenset[int] = frozenset(), dice_count: int | None = None
    ) -> None:
        self.stop()
        self._game = game
        SolverBar.of(self.visit).follow(game.rules)
        self.session = Session(game.start, SeededDice(game.seed), game.steps)
        self.session.param.update(picked=picked, dice_count=dice_count or game.match.turn.left)
        self.coach = Coach(self.session, helped=game.helped, stopped=game.stopped)
        self.session.param.watch(self._save, ["notation", "picked", "dice_count"])
        self.coach.param.watch(self._save, ["helped", "stopped"])
        self.reviewer = self._reviewer()
        self.param.update(waiting_for="", intent=None, sum=None, review_open=False)

    def _save(self, *_changes: object) -> None:
        self.slot.save(SavedGame.of(self.game, self.session, self.review_open))

    def _follow_other_tab(self) -> None:
        saved = self.slot.load()
        if saved is None or self.slot.resumes(saved):
            self._open(saved)
            self.param.update(replaced=None, dialog="")
            self.redraw()

    def _make(self, move: Move) -> None:
        step = self.session.play(move)
        self.reviewer = self._reviewer()
        self.param.update(intent=None, just_ended=self.match.over)
        if self.bots_turn and not step.ends_turn and self.waiting_for != "bots":
            self.intent = self._bots_choice()
            self.session.prepare(self.intent.move)

    @action
    def show_dialog(self, dialog: str) -> None:
        """Open a dialog or, with no name, close the one that is open."""
        if dialog == "new game":
            self.form = NewGame(self.game, self.settings, self.book, teams=self.large)
        self.dialog = dialog

    # A person's moves.

    def why_not(self, button: str) -> str:
        """Say why the button "roll", "keep" or "bank" can't be pressed, or nothing if it can."""
        if self.bots_turn:
            return f"Wait for {self.game.mover.name} to finish, or press Skip."
        return "Just a moment." if self.waiting_for else self.session.why_not(button)

    @action
    def press(self, button_and_stamp: str) -> None:
        button, _, stamp = button_and_stamp.partition(" ")
        move = self.session.move_for(button)
        if move is None or stamp != self.game.stamp or self.why_not(button):
            return
        if self.settings.coach == "tutor" and len(self.match.moves) > 1:
            self._once_solved(lambda: self._check_with_tutor(move))
        else:
            self._accept(move)

    def _check_with_tutor(self, move: Move) -> None:
        if not self.coach.stops(move):
            self._accept(move)

    def _accept(self, move: Move) -> None:
        self.param.update(replaced=None, dialog="")
        if self.settings.arithmetic and isinstance(move, Keep):
            match = self.match
            self.sum = Sum.before_keep(match.rules.score(move.dice, match.rolled, match.turn))
        else:
            self._make(move)
            self.sum = Sum.after_roll(self.session.steps[-1]) if self.settings.arithmetic else None

    @action
    def insist(self) -> None:
        """Make the move that the tutor stopped."""
        if doubt := self.coach.doubt:
            self.coach.think_again()
            self._accept(doubt.move)

    @action
    def answer(self, fields: dict[str, str]) -> None:
        if self.sum and self.sum.check(fields.get("answer", "")):
            keep, self.sum = self.sum.keep, None
            if keep:
                self._make(Keep(keep.dice))

    @action
    def drop_sum(self) -> None:
        self.sum = None

    @action
    def hint(self) -> None:
        persons_turn = not (self.match.over or self.bots_turn or self.waiting_for)
        if persons_turn and self.settings.coach != "off":
            self._once_solved(self.coach.give_hint)

    @property
    def first_move_mark(self) -> str:
        """What the coach says of a person's first move from a set position, just after it."""
        game, start = self.game, self.game.start
        if not game.position or len(game.steps) != 1 or game.players[start.mover].bot:
            return ""
        return "" if self.settings.coach == "off" or must_prepare(start) else mark(game.steps[0])

    @property
    def position_link(self) -> str:
        return links.seated_position_link(self.visit.root, self.game)

    # The bots' moves.

    def _bots_choice(self) -> Choice:
        return self.intent or BOTS[self.game.mover.bot].choose(self.match)

    @action
    def advance(self, stamp: str) -> None:
        """Make one move for a bot."""
        if stamp == self.game.stamp and self.bots_turn and not self.waiting_for:
            self.stream(self._move_bot())

    @action
    def skip(self) -> None:
        """Play on until it is a person's turn."""
        if self.bots_turn and not self.waiting_for:
            self.stream(self._skip())

    @action
    def hurry(self) -> None:
        self.settings.pace = "steady" if self.settings.pace == "fast" else "fast"

    def _move_bot(self) -> Iterator[object]:
        if isinstance(BOTS[self.game.mover.bot], Perfect):
            yield from self._solve()
        self._make(self._bots_choice().move)

    def _skip(self) -> Iterator[object]:
        while self.bots_turn:
            self.waiting_for = "bots"
            yield from self._move_bot()
            yield None
        self.waiting_for = ""

    # Waiting for the solver.

    def _solve(self) -> Iterator[object]:
        """Do the work of `preparing` with a progress bar, if this position needs any."""
        if must_prepare(self.match):
            before = self.waiting_for
            self.param.update(waiting_for="solver", solved=0.0)
            yield REDRAW
            for share in preparing(self.match):
                self.solved = share
                yield None
            self.waiting_for = before

    def _once_solved(self, then: Callable[[], None]) -> None:
        def work() -> Iterator[object]:
            yield from self._solve()
            then()

        self.stream(work())

    # The next game.

    def _next_seed(self) -> int:
        return self.visit.new_seed() if self.fixed_seed is None else self.fixed_seed

    def _begin(self, game: Game) -> None:
        """Replace the game. A finished one enters the record first, and any other can come back."""

        def work() -> Iterator[object]:
            if self.reviewer and self.reviewer.owed:
                self.param.update(waiting_for="record", review_open=False)
                yield from self.reviewer.finish()
            if self.game.under_way and not self.replaced:
                self.replaced = self.game
            self._lay_out(game)
            self._save()

        self.dialog = ""
        self.stream(work())

    @action
    def go_back(self) -> None:
        """Return to the game that this one replaced."""
        if self.replaced:
            game, self.replaced = self.replaced, None
            self._lay_out(game)
            self._save()

    @action
    def play_again(self, stamp: str) -> None:
        if stamp == self.game.stamp and (self.match.over or self.linked):
            self._begin(self.game.again(self._next_seed()))

    @property
    def stronger(self) -> str:
        """The slug of the next bot up the ladder, for a person who has just beaten one."""
        game = self.game
        challenge = self.linked and (game.position or links.has_field(self.visit.fragment, "seed"))
        return "" if challenge else next_rival(game)

    @action
    def step_up(self, stamp: str) -> None:
        if stamp == self.game.stamp and (bot := self.stronger):
            self._begin(with_rival(self.game.again(self._next_seed()), bot))

    def take_on(self, bot: str) -> None:
        """Seat the first person against the bot with this slug.

        A game against that bot goes on. Before any other unfinished game is left, the form asks.
        """
        game = self.game
        if rival_in(game) == bot and not self.match.over:
            return
        name = self.form.seats[game.people[0]][0] if game.people else ""
        duel = Game(game.rules, seated([Player(name), Player(bot=bot)]), self._next_seed())
        if game.under_way:
            self.form = NewGame(duel, self.settings, self.book)
            self.dialog = "new game"
        else:
            self._begin(duel)

    @action
    def use_preset(self, name: str) -> None:
        """Change the rules. Once the game has begun, the form asks first."""
        self.show_dialog("new game")
        self.form.use_preset(name)
        if not self.session.steps:
            self.start({})

    def offer(self, rules: Rules) -> None:
        """Open the form for a new game, filled in with `rules` if they are of this game."""
        if isinstance(rules, self.form.kind):
            self.show_dialog("new game")
            self.form.use_rules(rules)

    @action
    def start(self, fields: dict[str, str]) -> None:
        if self.dialog != "new game":
            return
        self.form.fill(fields)
        try:
            game = self.form.game(self._next_seed())
        except RuleError as error:
            self.form.problem = str(error)
            return
        self.settings.param.update(cup=self.form.cup, arithmetic=self.form.arithmetic)
        self._begin(game)

    @action
    def delete_link_games(self) -> None:
        if self.dialog == "link games":
            self.slot.delete_other_links()
            self.dialog = ""

    # The review.

    def _reviewer(self) -> Reviewer | None:
        if not self.match.over:
            return None
        return Reviewer(self.game, self.visit, self.chart, for_record=not self.large)

    @action
    def settle(self) -> None:
        self.just_ended = False

    @action
    def grade(self) -> None:
        if self.reviewer and not self.busy:
            self.stream(self.reviewer.finish())

    @action
    def open_review(self) -> None:
        if self.match.over:
            self.review_open = True
            self._save()  # So that a return from one of the review's links finds the review.

    @action
    def close_review(self) -> None:
        if self.review_open:
            self.review_open = False
            self._save()
