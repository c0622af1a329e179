"""The whole table: a saved game, its settings, the form for the next one, and the review."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, ClassVar

from markupsafe import Markup

from rollbank import RuleError, Rules, Step, ladder_for
from rollbank.review import reviewing
from rollbank_lessons.kit import action, templates
from rollbank_site.table import felt, game, links, narration, reasons, record
from rollbank_site.table.coaching import COACHES, Coaching
from rollbank_site.table.debrief import Debrief, StandingChart
from rollbank_site.table.forms import Setup, rule_fields
from rollbank_site.table.game import BOTS, YOU_AND_FOX, Game, Player, digest, seated

SETTINGS, SETTINGS_VERSION = "table-settings", 1
_SETTINGS = ("coach", "pace", "cup", "arithmetic", "shortcuts")
_STAMPED = ("roll", "bank", "keep", "play_again", "step_up")


class Table(Coaching):
    """Opens the saved game, or else a new one under `rules`.

    `players` sit at a first game. `saved_as` names the record, so that a page can have a game of
    its own. `large` is for a projector: big type, and no record or links. `linked` is the game
    that the address describes, which is saved apart from any other.
    """

    template = "templates/table.html"
    replaying: ClassVar[bool] = False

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
        self.setup: Setup | None = None
        self.settings_open = False
        self.review_open = False
        self.debrief: Debrief | None = None
        self.reviewed: dict[str, float] = {}
        """The fraction done of each review under way, by its game's identity."""

        visit = self.visit
        self.fixed_seed = visit.seed
        if linked and "&seed=" in f"&{visit.fragment}":
            self.fixed_seed = linked.seed
        self._first = linked or Game(rules, seated(players), self._next_seed())
        self.saved_as = saved_as or f"game/{rules.slug}"
        if linked or visit.seed is not None:
            origin = f"{visit.seed}#{visit.fragment if linked else ''}"
            self.saved_as += f"/link-{digest(origin)}"

        self.param.update(self._load_settings() or {})
        self.param.watch(lambda *_: self._save_settings(), list(_SETTINGS))
        self._load()
        visit.store.watch(self.saved_as, self._follow_other_tab)

    def render(self) -> Markup:
        shared = {"narration": narration, "bots": BOTS, "coaches": COACHES, "links": links}
        return templates.render(
            templates.template_of(type(self)), it=self, why=reasons.why, **shared
        )

    def wake(self, messages: list[dict[str, Any]]) -> None:
        """A press on a picture of some other game must not count in this one."""
        stale = [m for m in messages if m.get("do") in _STAMPED and m["arg"] != self.game.stamp]
        if stale:
            self.visit.notify("Your game is ready now. Have a look before you move.")
        super().wake([message for message in messages if message not in stale])

    # Saving.

    def _load(self) -> None:
        saved = self.visit.store.load(self.saved_as, game.VERSION, self._read, "Your saved game")
        loaded, self.review_open = saved or (self._first, False)
        self.lay_out(loaded)

    def _read(self, version: int, data: Any) -> tuple[Game, bool]:
        saved = Game.from_data(data)
        if type(saved.rules) is not type(self._first.rules):
            raise ValueError("This is a game of another kind.")
        return saved, data.get("reviewing") is True

    def _follow_other_tab(self) -> None:
        self._load()
        self.redraw()

    def save(self) -> None:
        data = self.game.to_data() | ({"reviewing": True} if self.review_open else {})
        self.visit.store.save(self.saved_as, game.VERSION, data)

    def _load_settings(self) -> dict[str, Any] | None:
        return self.visit.store.load(
            SETTINGS, SETTINGS_VERSION, self._read_settings, "Your choice of table settings"
        )

    def _read_settings(self, version: int, data: Any) -> dict[str, Any]:
        settings = {name: data[name] for name in _SETTINGS}
        for name, value in settings.items():
            if repr(value) not in map(repr, getattr(self.param[name], "objects", (True, False))):
                raise ValueError(f"{name} can't be {value!r}.")
        return settings

    def _save_settings(self) -> None:
        self._load_settings()  # Sets a bad record aside, which saving would overwrite.
        settings = {name: getattr(self, name) for name in _SETTINGS}
        self.visit.store.save(SETTINGS, SETTINGS_VERSION, settings)

    def lay_out(self, game: Game) -> None:
        super().lay_out(game)
        self.review_open &= game.match.over

    # What the template shows.

    @property
    def felt(self) -> felt.Felt:
        return felt.felt_of(self.match, self.game.steps, self.picked, self.to_roll, self.tidied)

    @property
    def turns(self) -> list[list[Step]]:
        """The step that ended each of a seat's turns, seat by seat."""
        ends = [step for step in self.game.steps if step.ends_turn]
        return [[step for step in ends if step.seat == seat] for seat in range(self.match.seats)]

    @property
    def stronger(self) -> str:
        """The next bot up the ladder, for a person who has just beaten one."""
        match = self.match
        if match.seats > 2 or match.winner not in self.game.people or self.game.position:
            return ""
        ladder = [bot.slug for bot in ladder_for(match.rules)]
        beaten = self.game.players[1 - (match.winner or 0)].bot
        return ladder[ladder.index(beaten) + 1] if beaten in ladder[:-1] else ""

    # A new game.

    def _next_seed(self) -> int:
        return self.visit.new_seed() if self.fixed_seed is None else self.fixed_seed

    def _begin(self, game: Game) -> None:
        self.setup = None
        self.lay_out(game)
        self.save()

    @action
    def play_again(self, stamp: str) -> None:
        if stamp == self.game.stamp and (self.match.over or self.game.position):
            self._begin(replace(self.game.until(0), seed=self._next_seed()))

    @action
    def step_up(self, stamp: str) -> None:
        if stamp == self.game.stamp and (bot := self.stronger):
            players = seated(Player(bot=bot) if p.bot else p for p in self.game.players)
            self._begin(replace(self.game.until(0), players=players, seed=self._next_seed()))

    @action
    def open_setup(self) -> None:
        self.setup = Setup.like(self.game)

    @action
    def close_setup(self) -> None:
        self.setup = None

    @action
    def edit_setup(self, fields: dict[str, str]) -> None:
        if self.setup:
            self.setup.fill(fields)

    @action
    def add_seat(self) -> None:
        if self.setup:
            self.setup.add(f"Team {len(self.setup.seats) + 1}" if self.large else "")

    @action
    def remove_seat(self, seat: int) -> None:
        if self.setup:
            self.setup.remove(seat)

    @action
    def use_preset(self, name: str) -> None:
        """Change the rules. A game under way is given up only through the form."""
        rules = self.game.rules.presets()[name]
        if self.setup or self.game.steps or self.game.position:
            self.setup = self.setup or Setup.like(self.game)
            self.setup.fill(rule_fields(rules))
        else:
            self._begin(replace(self.game, rules=rules))

    @action
    def start(self, fields: dict[str, str]) -> None:
        if self.setup:
            self.setup.fill(fields)
            try:
                self._begin(self.setup.game(self._next_seed()))
            except RuleError as error:
                self.setup.problem = str(error)

    @action
    def toggle_settings(self) -> None:
        self.settings_open = not self.settings_open

    # The review.

    @property
    def finished(self) -> Game:
        """The game to review."""
        return self.game

    @property
    def ready_debrief(self) -> Debrief | None:
        current = self.debrief and self.debrief.game.identity == self.finished.identity
        return self.debrief if current else None

    @property
    def unrecorded(self) -> bool:
        """Whether the game is over, and has yet to be graded for the record."""
        if not self.match.over or self.large or self.replaying:
            return False
        graded = self.ready_debrief or self.game.identity in self.reviewed
        return not graded and record.wants(self.visit.store, self.game)

    @action
    def grade(self) -> None:
        done = self.finished
        if done.match.over and not self.ready_debrief and done.identity not in self.reviewed:
            self.reviewed[done.identity] = 0.0
            self.run(self._review(done))

    def _review(self, done: Game) -> Iterator[None]:
        work = reviewing(done.steps)
        try:
            while True:
                self.reviewed[done.identity] = next(work)
                yield
        except StopIteration as end:
            debrief = Debrief(done, end.value, self.visit.root)
        finally:
            del self.reviewed[done.identity]
        if not (self.large or self.replaying):
            debrief.progress = record.add(self.visit.store, done, debrief.review)
        if done.identity == self.finished.identity:
            self.debrief = debrief
            self.chart.show(debrief)

    @action
    def toggle_review(self) -> None:
        self.review_open = self.finished.match.over and not self.review_open
        self.save()  # So that Back, from one of the review's links, comes to the review.
        self.grade()
