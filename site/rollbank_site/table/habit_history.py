"""Each habit of one person over time, from the record."""

from collections.abc import Sequence
from dataclasses import dataclass

from rollbank.habits import Habit
from rollbank.wording.habits import WORDS
from rollbank.wording.numbers import plural
from rollbank_site.table.record import STRETCH, Entry, FullEntry

GAMES_SHOWN = 10


def with_habits(entries: Sequence[Entry]) -> dict[int, FullEntry]:
    """Return the games in which a habit could have been seen, by their numbers from 1.

    A game that was recorded without its habits, or has no decisions, says nothing about them.
    """
    numbered = enumerate(entries, 1)
    return {n: entry for n, entry in numbered if isinstance(entry, FullEntry) and entry.decisions}


@dataclass(frozen=True)
class HabitHistory:
    habit: Habit
    games: dict[int, FullEntry]
    """As `with_habits` gives them."""

    @property
    def title(self) -> str:
        return WORDS[self.habit].title

    @property
    def latest(self) -> dict[int, int]:
        """How often the habit showed in each of the latest games, by the game's number."""
        shown = list(self.games.items())[-GAMES_SHOWN:]
        return {number: entry.habits.get(self.habit, 0) for number, entry in shown}

    @property
    def trend(self) -> str:
        """The habit's share of the decisions in the last few games, and in as many before."""
        games = list(self.games.values())
        count = min(len(games) // 2, STRETCH)
        if count < 2:
            return f"So far: {self._share(games)}."
        recent, earlier = games[-count:], games[-2 * count : -count]
        return (
            f"In the last {count} games: {self._share(recent)}. "
            f"In the {count} before that: {self._share(earlier)}."
        )

    def _share(self, games: Sequence[FullEntry]) -> str:
        times = sum(entry.habits.get(self.habit, 0) for entry in games)
        decisions = sum(entry.decisions for entry in games)
        return f"{times:,} of {plural(decisions, 'decision')}"


def histories(entries: Sequence[Entry]) -> list[HabitHistory]:
    """Return each habit that shows in one person's games, the commonest of late first."""
    games = with_habits(entries)
    seen = {habit for entry in games.values() for habit in entry.habits}
    found = [HabitHistory(habit, games) for habit in Habit if habit in seen]
    return sorted(found, key=lambda each: (each.habit is Habit.OTHER, -sum(each.latest.values())))
