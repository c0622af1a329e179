"""Links to a new game, a position, a finished game or a family's rules. Names are in the fragment.

Each function that makes a link takes `root`: the site's address, ending in a slash, or nothing
for a link relative to the site.

>>> from rollbank import Greed
>>> new_game_link("", Greed(target=5000), seed=7)
'play/greed/#v=1&target=5000&seed=7'
"""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

from rollbank import Match, RuleError, Rules, rules_for
from rollbank.bots.cards import CardRule
from rollbank.errors import quoted
from rollbank.solver.winning import has_table
from rollbank.wording.numbers import read_whole_number
from rollbank_lessons.games import Player, presentation_of, seated
from rollbank_lessons.games.players import YOU, tidy_name
from rollbank_lessons.kit.visit import SEED_DIGITS, Visit
from rollbank_site.table.game import YOU_AND_FOX, Game, Position, from_mover
from rollbank_site.table.rule_book import NAME_LENGTH

VERSION = 1
LONGEST = 16_000
"""The most characters in a fragment. A six-player game under the standard rules takes about 600."""
RULES = "rules"
"""The name, in an address's query, of the rules that a page is to choose."""

Kind = TypeVar("Kind", bound=Rules)
_Fields = list[tuple[str, object]]


def new_game_link(
    root: str, rules: Rules, seed: int | None = None, players: Iterable[Player] = ()
) -> str:
    """Return the address of a new game under `rules`.

    Everyone who opens it with a `seed` gets the same dice. Without `players`, whoever opens it
    plays against Fox.
    """
    return _link(root, rules, [("seed", seed), *_players(players)])


def position_link(
    root: str, match: Match, players: Iterable[Player] = (), *, fresh: bool = False
) -> str:
    """Return the address of a game that goes on from the position `match`.

    `players` are in the order of play, beginning with the mover. With `fresh`, the link starts a
    new attempt each time that it is followed, and doesn't resume the last one.
    """
    fields = [*_players(players), *_position(Position.of(match)), ("fresh", 1 if fresh else None)]
    return _link(root, match.rules, fields)


def seated_position_link(root: str, game: Game) -> str:
    """Return the address of the position in `game`, with its seats but not its people's names."""
    players = _nameless(game)
    return position_link(root, game.match, [players[seat] for seat in from_mover(game.match)])


def game_link(root: str, game: Game) -> str:
    """Return the address of `game` with its dice and moves. A finished game opens as a replay."""
    moves = game.moves.replace(" ", "")
    fields: _Fields = [
        ("seed", game.seed),
        *_players(game.players),
        ("starter", game.starter or None),
        ("direction", None if game.direction == 1 else game.direction),
        *(_position(game.position) if game.position else ()),
        ("moves", moves or None),
    ]
    return _link(root, game.rules, fields, length=len(moves) or None)


def challenge_link(root: str, game: Game) -> str:
    """Return the address of a new game with the seats and dice of `game`, but not its names."""
    return game_link(root, replace(game.until(0), players=_nameless(game)))


def _nameless(game: Game) -> tuple[Player, ...]:
    return seated(Player(bot=player.bot) for player in game.players)


def _players(players: Iterable[Player]) -> _Fields:
    fields: _Fields = [("bot", each.bot) if each.bot else ("person", each.name) for each in players]
    if [field for field in fields if field[0] == "person"] == [("person", YOU)]:
        return [(kind, "" if kind == "person" else value) for kind, value in fields]
    return fields


def _position(position: Position) -> _Fields:
    fields = asdict(position) | {"scores": "-".join(map(str, position.scores))}
    return [(name, value) for name, value in fields.items() if value != ""]


def _link(root: str, rules: Rules, fields: _Fields, length: int | None = None) -> str:
    # The length of the moves comes first, so that it survives when the link is cut short.
    every = [("v", VERSION), ("length", length), *rules.changes().items(), *fields]
    given = [(name, value) for name, value in every if value is not None]
    return f"{root}play/{rules.slug}/#{urlencode(given)}"


def own_rules_link(root: str, rules: Rules, name: str = "") -> str:
    """Return the address that shares `rules` under `name`, to read, print and keep."""
    # The count of the fields comes first, and the name last, so that a cut is noticed.
    changes = rules.changes()
    named = [("v", VERSION), ("count", len(changes) + 1), *changes.items(), ("name", name)]
    return f"{root}{presentation_of(rules).own_rules_page}#{urlencode(named)}"


def read_own_rules_link(fragment: str, kind: type[Kind]) -> tuple[str, Kind]:
    """Return the name and the rules in the fragment of an `own_rules_link`, or raise an error."""
    fields, _ = _read_fields(fragment, repeating=())
    count = _take_number(fields, "count")
    if count != len(fields):
        raise RuleError("It was cut short or changed, so some of its rules are missing.")
    name = tidy_name(fields.pop("name", ""))[:NAME_LENGTH].rstrip()
    return name, kind.parse(fields)


def rules_card_link(root: str, rules: Rules) -> str:
    """Return the address of the card that follows `rules`, or else of their game's standard one."""
    page = presentation_of(rules).own_rules_page
    if page and rules.changes():
        return f"{with_rules(root + page, rules)}#card"
    return f"{root}rules/{rules.slug}/"


def drills_link(root: str, rules: Rules, habit: str = "") -> str:
    """Return the address of drills, on one `habit` if it is given.

    They follow `rules` if those can have a win table, and otherwise their standard game.
    """
    address = f"{root}play/drills/"
    if rules.changes() and (rules.solvable_on_device or has_table(rules)):
        address = with_rules(address, rules)
    else:
        address = f"{address}?game={rules.slug}"
    return f"{address}&habit={habit}" if habit else address


def card_link(root: str, rules: Rules, rule: CardRule | None) -> str:
    """Return the address of one rule of the game's strategy card, or else of the whole card."""
    anchor = f"{rules.slug}-{rule.id}" if rule else rules.slug
    return f"{root}play/strategy/#{anchor}"


def settings_of(rules: Rules) -> str:
    """Return the game and its house rules as one text, such as "greed dice=6"."""
    return " ".join([rules.slug, *(f"{name}={value}" for name, value in rules.changes().items())])


def with_rules(address: str, rules: Rules) -> str:
    """Return the `address` of a page, with a query that has it choose `rules`."""
    return f"{address}?{urlencode({RULES: settings_of(rules)}, safe='=')}"


def asked_rules(visit: Visit) -> Rules | None:
    """Return the rules that `with_rules` put in the page's address. Bad ones get a notice."""
    if RULES not in visit.query:
        return None
    game, _, settings = visit.query[RULES].partition(" ")
    try:
        return rules_for(game, settings)
    except RuleError as error:
        visit.notify(f"The rules in that link could not be read. {error}")
        return None


def is_link(fragment: str) -> bool:
    """Return whether `fragment` holds data, and not just the name of a section."""
    return "=" in fragment or len(fragment) > LONGEST


def has_field(fragment: str, name: str) -> bool:
    """Return whether the link whose fragment this is gives a value for `name`."""
    return name in dict(parse_qsl(fragment))


def read_link(fragment: str, kind: type[Rules], seed: int) -> Game:
    """Return the game that a link describes, or raise `RuleError` with the cause.

    Args:
        fragment: What follows `#` in the address.
        kind: The game of the page that the link leads to.
        seed: The dice to use if the link has none.
    """
    fields, seats = _read_fields(fragment, repeating=("person", "bot"))
    moves = fields.pop("moves", "")
    if fields.pop("length", str(len(moves))) != str(len(moves)):
        raise RuleError("It was cut short or changed, so some of its moves are missing.")

    players = [Player(bot=value) if name == "bot" else Player(value) for name, value in seats]
    position = _take_position(fields)
    rivals = len(position.scores) - 1 if position else 1
    players = players or [Player(), *[YOU_AND_FOX[1]] * rivals]
    own_seed = _take_number(fields, "seed")
    if moves and own_seed is None:
        raise RuleError("It has moves, but no seed for their dice.")
    starter, direction = _take_number(fields, "starter"), _take_number(fields, "direction")
    fields.pop("fresh", None)
    rules = kind.parse(fields)
    Match.start(rules, len(players))  # Refuses a crowd before they are all given names.
    return Game(
        rules,
        seated(players),
        seed if own_seed is None else own_seed,
        starter or 0,
        1 if direction is None else direction,
        position,
    ).with_moves(moves)


def _read_fields(
    fragment: str, repeating: tuple[str, ...]
) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """Check a link's length and version. Return its single fields, and those that may repeat."""
    if len(fragment) > LONGEST:
        raise RuleError(f"It has {len(fragment):,} characters, and the limit is {LONGEST:,}.")
    pairs = parse_qsl(fragment, keep_blank_values=True)
    repeated = [(name, value) for name, value in pairs if name in repeating]
    fields = {name: value for name, value in pairs if name not in repeating}
    repeats = len(pairs) - len(repeated) - len(fields)
    version = _take_number(fields, "v")
    if version is not None and version > VERSION:
        raise RuleError("It comes from a newer version of Roll or Bank.")
    if version != VERSION:
        raise RuleError("It has no version, so part of it may be missing.")
    if repeats:
        raise RuleError("It gives the same thing twice.")
    return fields, repeated


def _take_position(fields: dict[str, str]) -> Position | None:
    if "scores" not in fields:
        return None
    scores = tuple(_whole("score", text) for text in fields.pop("scores").split("-"))
    turn, left = _take_number(fields, "turn"), _take_number(fields, "left")
    return Position(scores, turn, left, fields.pop("aside", ""), fields.pop("rolled", ""))


def _take_number(fields: dict[str, str], name: str) -> int | None:
    return _whole(name, fields.pop(name)) if name in fields else None


def _whole(name: str, text: str) -> int:
    number = read_whole_number(text)
    if number is None:
        raise RuleError(
            f"Its {name} must be a whole number of up to {SEED_DIGITS} digits, not {quoted(text)}."
        )
    return number
