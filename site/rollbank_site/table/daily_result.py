"""A person's result in a daily game, and the text that shares it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from rollbank import GAMES
from rollbank_site.table.daily_game import written
from rollbank_site.table.record import Daily, Entry, FullEntry
from rollbank_site.table.stars import Star, stars_of


@dataclass(frozen=True)
class DailyResult:
    entry: FullEntry
    daily: Daily

    @property
    def day(self) -> date:
        return date.fromisoformat(self.daily.day)

    @property
    def lines(self) -> list[str]:
        """The result in the player's own voice. It gives away neither their name nor any dice."""
        entry, daily, stars = self.entry, self.daily, len(stars_of(self.entry))
        if entry.won:
            result = f"I beat Fox, {daily.score:,} to {daily.rival_score:,}."
        else:
            result = f"Fox beat me, {daily.rival_score:,} to {daily.score:,}."
        lines = [result]
        if entry.decisions:
            lines.append(f"Good decisions: {entry.sound} of {entry.decisions}.")
        if daily.coached:
            lines.append("The coach helped me.")
        return [*lines, "★" * stars + "☆" * (len(Star) - stars)]

    def text(self, root: str) -> str:
        """Return what is copied, with a link to that day. `root` is the address of the site."""
        heading = f"Roll or Bank: daily {GAMES[self.entry.game].title}, {written(self.day)}"
        return "\n".join([heading, *self.lines, f"{root}play/daily/?day={self.daily.day}"])


def results_in(entries: Iterable[Entry]) -> dict[tuple[str, str, date], DailyResult]:
    """Return the first finished try at each daily game, by game's slug, name and day."""
    found: dict[tuple[str, str, date], DailyResult] = {}
    for entry in entries:
        if isinstance(entry, FullEntry) and entry.daily:
            result = DailyResult(entry, entry.daily)
            found.setdefault((entry.game, entry.name, result.day), result)
    return found
