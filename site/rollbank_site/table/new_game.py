"""The form for a new game."""

import param

from rollbank import RuleError, Rules, Switch
from rollbank.game.match import SEATS
from rollbank_lessons.games import Player, seated
from rollbank_lessons.kit import action
from rollbank_site.table.forms import read_rules, rule_fields, switches_to_show
from rollbank_site.table.game import Game
from rollbank_site.table.rule_book import UNNAMED, RuleBook
from rollbank_site.table.settings import WAYS_TO_ROLL, Settings

RANDOM = "random"


class NewGame(param.Parameterized):
    """The form as far as it has been filled in. Nothing in it counts until the game starts.

    It begins like `game` and `settings`. `book` has the rules that can be picked by name. With
    `teams`, an added seat is named as a team.
    """

    seats = param.List(doc="Each seat's typed name, and the slug of its bot.")
    fields = param.Dict(doc="The text of the starter, the direction and each house rule.")
    cup: "param.Selector[bool]" = param.Selector(objects=WAYS_TO_ROLL, label="Roll the dice")
    arithmetic = param.Boolean(label="I do the sums")
    opens_house_rules = param.Boolean(doc="Whether the house rules' fields begin unfolded.")
    problem = param.String(doc="Why the game could not start.")

    def __init__(self, game: Game, settings: Settings, book: RuleBook, teams: bool = False) -> None:
        starter = RANDOM if game.random_starter else str(game.starter)
        super().__init__(  # type: ignore[no-untyped-call]
            seats=[(_typed_name(game, n), player.bot) for n, player in enumerate(game.players)],
            fields=rule_fields(game.rules) | {"starter": starter, "direction": str(game.direction)},
            cup=settings.cup,
            arithmetic=settings.arithmetic,
        )
        self.kind: type[Rules] = type(game.rules)
        self._book, self._teams = book, teams
        self.use_rules(game.rules)

    @property
    def names(self) -> list[str]:
        """The name that each seat would get."""
        try:
            return [player.name for player in self._players()]
        except RuleError:
            return [f"Player {seat + 1}" for seat in range(len(self.seats))]

    @property
    def switches(self) -> list[Switch]:
        return switches_to_show(self.kind, self.fields)

    def use_rules(self, rules: Rules) -> None:
        """Fill in `rules`, and show their fields if they have no name."""
        self.fill(rule_fields(rules))
        self.opens_house_rules = self._book.name_of(rules) == UNNAMED

    @action
    def fill(self, typed: dict[str, str]) -> None:
        self.fields = {name: typed.get(name, text) for name, text in self.fields.items()}
        self.seats = [
            (typed.get(f"name{seat}", name), typed.get(f"bot{seat}", bot))
            for seat, (name, bot) in enumerate(self.seats)
        ]

    @action
    def use_preset(self, name: str) -> None:
        if rules := self._book.named(self.kind).get(name):
            self.fill(rule_fields(rules))

    @action
    def add_seat(self) -> None:
        if len(self.seats) < SEATS[-1]:
            name = f"Team {len(self.seats) + 1}" if self._teams else ""
            self.seats = [*self.seats, (name, "")]

    @action
    def remove_seat(self, seat: int) -> None:
        if len(self.seats) > SEATS[0] and seat in range(len(self.seats)):
            self.seats = self.seats[:seat] + self.seats[seat + 1 :]
            starter = self.fields["starter"]
            if starter != RANDOM and int(starter) >= seat:
                self.fill({"starter": str(0 if int(starter) == seat else int(starter) - 1)})

    def game(self, seed: int) -> Game:
        """Return the game that the form describes, or raise `RuleError`."""
        at_random = self.fields["starter"] == RANDOM
        return Game(
            read_rules(self.kind, self.fields),
            self._players(),
            seed,
            starter=0 if at_random else int(self.fields["starter"]),
            direction=int(self.fields["direction"]),
            random_starter=at_random,
        ).again(seed)

    def _players(self) -> tuple[Player, ...]:
        return seated(Player("" if bot else name, bot) for name, bot in self.seats)


def _typed_name(game: Game, seat: int) -> str:
    """A name that we made up leaves the field empty."""
    player = game.players[seat]
    unnamed = seated(Player(bot=each.bot) for each in game.players)[seat]
    made_up = player.bot or player.name in (unnamed.name, f"Player {seat + 1}")
    return "" if made_up else player.name
