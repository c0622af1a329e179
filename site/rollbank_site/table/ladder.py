"""The ladder of bots, with the stars that a person has earned against each."""

from typing import NamedTuple

import param

from rollbank import Bot
from rollbank_lessons.games import all_presentations
from rollbank_lessons.games.players import BOTS
from rollbank_lessons.kit import Figure, action
from rollbank_site.table import record
from rollbank_site.table.stars import FEWEST_DECISIONS, Star, stars_against


class Rung(NamedTuple):
    bot: Bot
    stars: set[Star]
    is_next: bool
    """Whether this is the bot to suggest: the one after the strongest that has been beaten."""


class Ladder(Figure):
    """Shows one person's stars. It opens on the first of `names`. Every bot can be played."""

    template = "templates/ladder.html"
    games = all_presentations()
    all_stars = tuple(Star)
    fewest_decisions = FEWEST_DECISIONS

    duels = param.List(item_type=record.FullEntry, doc="The games of one person against one bot.")
    who = param.Integer(0, doc="The place in `names` of the person who is shown.")

    def __init__(self) -> None:
        super().__init__()
        self._load()
        record.FORMAT.watch(self.visit.store, self._load)

    def _load(self) -> None:
        entries = record.load(self.visit.store)
        duels = [each for each in entries if isinstance(each, record.FullEntry) and each.rival]
        self.param.update(duels=duels, who=0)

    @property
    def names(self) -> list[str]:
        """Everyone who has played a bot, the latest first.

        Daily games come last. They are played as "You", and must not hide a named person's stars.
        """
        at_the_table = [entry.name for entry in reversed(self.duels) if not entry.daily]
        daily = [entry.name for entry in reversed(self.duels) if entry.daily]
        return list(dict.fromkeys([*at_the_table, *daily]))

    def rungs(self, slug: str) -> list[Rung]:
        """Return the bots of the game with this slug, weakest first."""
        games = record.games_of(self.duels, slug, self.names[self.who]) if self.duels else []
        stars = {bot: stars_against(games, bot) for bot in self.games[slug].ladder}
        beaten = [place for place, bot in enumerate(stars) if Star.WIN in stars[bot]]
        suggested = max(beaten, default=-1) + 1
        return [Rung(BOTS[bot], stars[bot], place == suggested) for place, bot in enumerate(stars)]

    def count(self, slug: str) -> int:
        """Return how many stars the person has in the game with this slug."""
        return sum(len(rung.stars) for rung in self.rungs(slug))

    @action
    def choose(self, fields: dict[str, str]) -> None:
        if int(fields["who"]) in range(len(self.names)):
            self.who = int(fields["who"])
