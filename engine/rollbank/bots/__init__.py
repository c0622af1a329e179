"""Players that choose a move from the position alone, and say why."""

from rollbank.bots.bot import Bot, Choice
from rollbank.bots.custom import Custom
from rollbank.bots.ladder import LADDER, Player, as_bot
from rollbank.bots.simple import Careful, OneAhead, Risky, Threshold
from rollbank.bots.solved import AimFor, MostPoints, Perfect

__all__ = [
    "LADDER",
    "AimFor",
    "Bot",
    "Careful",
    "Choice",
    "Custom",
    "MostPoints",
    "OneAhead",
    "Perfect",
    "Player",
    "Risky",
    "Threshold",
    "as_bot",
]
