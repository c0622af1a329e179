"""Games between one person and one bot: who the rival is, and who comes next on the ladder."""

from dataclasses import replace

from rollbank_lessons.games import Player, presentation_of, seated
from rollbank_site.table.game import Game


def rival_in(game: Game) -> str:
    """Return the bot's slug if `game` is between one person and one bot, or else ""."""
    bots = [player.bot for player in game.players if player.bot]
    return bots[0] if len(bots) == len(game.people) == 1 else ""


def next_rival(game: Game) -> str:
    """Return the slug of the next bot up the ladder if the person beat the rival, or else ""."""
    ladder, rival = presentation_of(game.rules).ladder, rival_in(game)
    if game.match.winner not in game.people or rival not in ladder[:-1]:
        return ""
    return ladder[ladder.index(rival) + 1]


def with_rival(game: Game, bot: str) -> Game:
    """Return `game` with the bot of this slug in its rival's seat."""
    players = seated(Player(bot=bot) if player.bot else player for player in game.players)
    return replace(game, players=players)
