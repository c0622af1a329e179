"""The record across games: how well each person chose, whatever the dice did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from rollbank import GAMES, Rules, rules_for
from rollbank.habits import Habit, HabitReport
from rollbank.review import Review
from rollbank.wording.numbers import percent, plural
from rollbank_lessons.kit import Store
from rollbank_lessons.kit.records import Format
from rollbank_site.table.daily_game import day_of
from rollbank_site.table.game import Game
from rollbank_site.table.rivals import rival_in
from rollbank_site.table.rule_book import with_standard_target

STRETCH = 5
"""The trend compares up to this many games with as many before them."""
CLEAR_CHANGE = 0.05
"""A change in the share of good decisions that is big enough to call a trend."""
MOST_DECISIONS = 10**6


@dataclass(frozen=True)
class Entry:
    """One person's game. The last three fields are the review's `Tally`.

    An entry of version 1 has no more than this, so its habits and its rival are unknown.
    """

    id: str
    game: str
    name: str
    won: bool
    decisions: int
    sound: int
    given_up: float

    def __post_init__(self) -> None:
        if self.game not in GAMES or not 0 <= self.sound <= self.decisions < MOST_DECISIONS:
            raise ValueError("This entry is of no real game.")
        if not 0 <= self.given_up < MOST_DECISIONS:
            raise ValueError("This entry gives up an impossible amount.")

    @property
    def filed_under(self) -> Rules:
        """The rules that the game is counted with. They always have the standard target."""
        return _rules_with(self.game, ())


@dataclass(frozen=True)
class Daily:
    """What the result of a daily game needs, beyond the rest of its entry."""

    day: str
    """The game's date, as YYYY-MM-DD."""
    score: int
    rival_score: int
    coached: bool
    """Whether there was a hint, or a warning from the tutor."""

    def __post_init__(self) -> None:
        date.fromisoformat(self.day)


@dataclass(frozen=True)
class FullEntry(Entry):
    """An entry with what the habits, the ladder and the daily game need."""

    habits: dict[str, int]
    """At how many decisions each `Habit` showed. One that never did is left out."""
    rival: str
    """The slug of the bot, in a game between one person and one bot. Otherwise it is empty."""
    daily: Daily | None
    changes: dict[str, int | str]
    """The house rules, other than the target."""

    @property
    def filed_under(self) -> Rules:
        return _rules_with(self.game, tuple(self.changes.items()))

    def __post_init__(self) -> None:
        super().__post_init__()
        if "target" in self.filed_under.changes():
            raise ValueError("The record does not hold a game's target.")
        if not set(self.habits) <= set(Habit):
            raise ValueError("There is no such habit.")
        if not all(0 < times <= self.decisions - self.sound for times in self.habits.values()):
            raise ValueError("A habit can show only in a poor decision.")


@dataclass(frozen=True)
class GameHistory:
    games: list[FullEntry | Entry]
    """Every entry, oldest first."""


def _add_changes(old: Any) -> Any:
    games = [entry | {"changes": {}} if "habits" in entry else entry for entry in old["games"]]
    return old | {"games": games}


# Version 2 adds a kind of entry, and leaves those of version 1 as they are.
FORMAT = Format(
    "record", GameHistory, "Your record of games", {1: lambda old: old, 2: _add_changes}
)


@lru_cache(maxsize=256)
def _rules_with(game: str, changes: tuple[tuple[str, int | str], ...]) -> Rules:
    return rules_for(game, dict(changes))


def load(store: Store) -> list[Entry]:
    history = FORMAT.load(store)
    return history.games if history else []


def wants(store: Store, game: Game) -> bool:
    """Return whether a finished game belongs in the record, and isn't there yet."""
    return _belongs(game) and game.identity not in {entry.id for entry in load(store)}


def _belongs(game: Game) -> bool:
    return bool(game.people) and game.position is None


def add(
    store: Store, game: Game, review: Review, habits: Mapping[int, Sequence[HabitReport]]
) -> list[str]:
    """Enter a game unless it is there already, and return the trend of each of its people.

    `habits` holds what `habits_of` gives for each person's seat.
    """
    if not _belongs(game):
        return []
    if wants(store, game):
        new = [_entry(game, review, seat, habits[seat]) for seat in game.people]
        FORMAT.save(store, GameHistory([*load(store), *new]))
    entries = load(store)
    names, rules = (
        (game.players[seat].name for seat in game.people),
        with_standard_target(game.rules),
    )
    return [trend(games_under(entries, rules, name)) for name in names]


def _entry(game: Game, review: Review, seat: int, habits: Sequence[HabitReport]) -> FullEntry:
    tally, day = review.tally(seat), day_of(game)
    daily = None
    if day:
        score, rival_score = game.match.scores
        daily = Daily(day.isoformat(), score, rival_score, bool(game.helped or game.stopped))
    return FullEntry(
        id=game.identity,
        game=game.rules.slug,
        name=game.players[seat].name,
        won=game.match.winner == seat,
        decisions=tally.decisions,
        sound=tally.good,
        given_up=round(tally.given_up, 6),
        habits={report.habit.value: report.times for report in habits},
        rival=rival_in(game),
        daily=daily,
        changes=with_standard_target(game.rules).changes(),
    )


def games_of(entries: Sequence[Entry], game: str, name: str) -> list[Entry]:
    """Return one person's entries in the game with this slug, under any house rules."""
    return [entry for entry in entries if (entry.game, entry.name) == (game, name)]


def games_under(entries: Sequence[Entry], rules: Rules, name: str) -> list[Entry]:
    """Return one person's entries that are filed under `rules`."""
    return [entry for entry in games_of(entries, rules.slug, name) if entry.filed_under == rules]


def share_good(entries: Sequence[Entry]) -> float:
    return sum(entry.sound for entry in entries) / sum(entry.decisions for entry in entries)


def trend(entries: Sequence[Entry]) -> str:
    """Say whether the decisions in one person's games are improving."""
    graded = [entry for entry in entries if entry.decisions]
    if not graded:
        return "The record has no decisions made without the coach yet."
    count = min(len(graded) // 2, STRETCH)
    if count < 2:
        return (
            f"In {plural(len(entries), 'game')} so far, {percent(share_good(graded), 0)} of the "
            "decisions were good. After four games you can see whether they are improving."
        )
    recent, earlier = share_good(graded[-count:]), share_good(graded[-2 * count : -count])
    if abs(recent - earlier) < CLEAR_CHANGE:
        verdict = "The decisions are holding steady."
    elif recent > earlier:
        verdict = "The decisions are improving."
    else:
        verdict = "The decisions are slipping."
    return (
        f"{verdict} In the last {count} games {percent(recent, 0)} were good, "
        f"and in the {count} before that {percent(earlier, 0)} were."
    )
