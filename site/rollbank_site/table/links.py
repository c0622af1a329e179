"""Links to a new game, a position or a finished game. All their data is in the fragment."""

from collections.abc import Iterable
from dataclasses import asdict
from urllib.parse import parse_qsl, urlencode

from rollbank import Match, RuleError, Rules
from rollbank.errors import quoted
from rollbank_lessons.kit.visit import SEED_DIGITS
from rollbank_site.table.game import YOU_AND_FOX, Game, Player, Position, seated

VERSION = 1
LONGEST = 16_000
"""Characters in a fragment. A six-player game under the standard rules takes about 600."""

_Fields = list[tuple[str, object]]


def new_game_link(
    root: str, rules: Rules, seed: int | None = None, players: Iterable[Player] = ()
) -> str:
    """The address of a new game. Everyone who opens it with a `seed` gets the same dice.

    `root` is the site's address, ending in a slash. Without `players`, it is you against Fox.
    """
    return _link(root, rules, [("seed", seed), *_players(players)])


def position_link(root: str, match: Match, players: Iterable[Player] = ()) -> str:
    """The address of a game that goes on from a position. `players` begin with its mover."""
    return _link(root, match.rules, [*_players(players), *_position(Position.of(match))])


def game_link(root: str, game: Game) -> str:
    """The address of a game with its dice and moves: a replay, or with no moves a challenge."""
    fields: _Fields = [
        ("seed", game.seed),
        *_players(game.players),
        ("starter", game.starter or None),
        ("direction", None if game.direction == 1 else game.direction),
        *(_position(game.position) if game.position else ()),
        ("moves", game.moves.replace(" ", "") or None),
    ]
    return _link(root, game.rules, fields)


def _players(players: Iterable[Player]) -> _Fields:
    return [("bot", player.bot) if player.bot else ("person", player.name) for player in players]


def _position(position: Position) -> _Fields:
    fields = asdict(position) | {"scores": "-".join(map(str, position.scores))}
    return [(name, value) for name, value in fields.items() if value != ""]


def _link(root: str, rules: Rules, fields: _Fields) -> str:
    every = [("v", VERSION), *rules.changes().items(), *fields]
    given = [(name, value) for name, value in every if value is not None]
    return f"{root}play/{rules.slug}/#{urlencode(given)}"


def is_link(fragment: str) -> bool:
    """Whether a fragment holds data, and not just the name of a section."""
    return "=" in fragment or len(fragment) > LONGEST


def read_link(fragment: str, kind: type[Rules], seed: int) -> Game:
    """The game that a fragment describes. `seed` serves if the link has none."""
    if len(fragment) > LONGEST:
        raise RuleError(f"It has {len(fragment):,} characters, and the limit is {LONGEST:,}.")
    pairs = parse_qsl(fragment, keep_blank_values=True)
    seats = [(name, value) for name, value in pairs if name in ("person", "bot")]
    fields = {name: value for name, value in pairs if name not in ("person", "bot")}
    version = _number(fields, "v")
    if version is not None and version > VERSION:
        raise RuleError("It comes from a newer version of Roll or Bank.")
    if version != VERSION:
        raise RuleError("It has no version, so part of it may be missing.")
    if len(fields) + 1 + len(seats) < len(pairs):
        raise RuleError("It gives the same thing twice.")

    players = [Player(bot=value) if name == "bot" else Player(value) for name, value in seats]
    position = _read_position(fields)
    rivals = len(position.scores) - 1 if position else 1
    players = players or [Player(), *[Player(bot=YOU_AND_FOX[1].bot)] * rivals]
    own_seed, moves = _number(fields, "seed"), fields.pop("moves", "")
    starter, direction = _number(fields, "starter") or 0, _number(fields, "direction")
    if moves and own_seed is None:
        raise RuleError("It has moves, but no seed for their dice.")
    rules = kind.parse(fields)
    Match.start(rules, len(players))
    return Game(
        rules,
        seated(players),
        seed if own_seed is None else own_seed,
        starter,
        1 if direction is None else direction,
        position,
    ).with_moves(moves)


def _read_position(fields: dict[str, str]) -> Position | None:
    if "scores" not in fields:
        return None
    scores = tuple(_whole("A score", text) for text in fields.pop("scores").split("-"))
    turn, left = _number(fields, "turn"), _number(fields, "left")
    return Position(scores, turn, left, fields.pop("aside", ""), fields.pop("rolled", ""))


def _number(fields: dict[str, str], name: str) -> int | None:
    return _whole(f"Its {name}", fields.pop(name)) if name in fields else None


def _whole(what: str, text: str) -> int:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= SEED_DIGITS):
        raise RuleError(
            f"{what} must be a whole number of up to {SEED_DIGITS} digits, not {quoted(text)}."
        )
    return int(text)
