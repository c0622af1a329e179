"""The ladder, and the ways to name a bot."""

import re
from collections.abc import Callable
from numbers import Real

from rollbank.bots.bot import Bot
from rollbank.bots.custom import Custom
from rollbank.bots.simple import Careful, OneAhead, Risky, Threshold
from rollbank.bots.solved import AimFor, MostPoints, Perfect
from rollbank.errors import RuleError, quoted

LADDER: tuple[Bot, ...] = (Careful(), Risky(), OneAhead(), MostPoints(), Perfect())
"""Simplest first. Each plays both games, under any house rules."""

Player = Bot | str | int | Callable[..., object]
"""A bot, its slug or name, a total to bank at, or a function."""


def as_bot(player: Player) -> Bot:
    if isinstance(player, Bot):
        return player
    if isinstance(player, type) and issubclass(player, Bot):
        raise RuleError(f"Add brackets to make the bot: {player.__name__}(...).")
    if callable(player):
        return Custom(player)
    if isinstance(player, Real):
        return Threshold(float(player))
    text = re.sub(r"[\s_]+", "-", str(player).strip().lower()).replace(",", "")
    for bot in LADDER:
        if text in (bot.slug, bot.name.lower()):
            return bot
    if found := re.fullmatch(r"(bank-at-|aim-for-)?([0-9]{1,9}(\.[0-9]+)?)", text):
        return (AimFor if found[1] == "aim-for-" else Threshold)(float(found[2]))
    slugs = ", ".join(bot.slug for bot in LADDER)
    raise RuleError(f"There is no bot {quoted(player)}: choose {slugs}, bank-at-N or aim-for-N.")
