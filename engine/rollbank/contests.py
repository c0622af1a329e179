"""Bots against each other: single games, tournaments, and exact chances."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import sqrt

import numpy as np

from rollbank.bots import Bot, Player, as_bot
from rollbank.bots.simple import RuleOfThumb
from rollbank.errors import RuleError
from rollbank.match import Match, Step
from rollbank.rules import Rules
from rollbank.simulation import check_tries
from rollbank.solver.arrays import Floats
from rollbank.solver.lap import lap_of
from rollbank.solver.reach import last_licks
from rollbank.solver.turns import chase_chances
from rollbank.whole_turn import turn_odds
from rollbank.words import percent

STALLED = 2000
"""A game is given up after this many turns in a row in which nobody banks."""
Z95 = 1.959964
_NEVER_ENDS = "These bots hardly ever bank, so their game would not end."


def play(match: Match, players: Sequence[Player], seed: int) -> Iterator[Step]:
    """Every step of a game between bots, one for each seat."""
    bots = [as_bot(player) for player in players]
    if len(bots) != match.seats:
        raise RuleError(f"This game has {match.seats} seats, so it needs as many bots.")
    busts = 0
    while not match.over:
        step = match.play(bots[match.mover].choose(match).move, seed)
        busts = 0 if step.banked else busts + step.bust
        if busts > STALLED:
            raise RuleError(_NEVER_ENDS)
        yield step
        match = step.after


@dataclass(frozen=True)
class Standings:
    """A tournament so far."""

    names: tuple[str, ...]
    wins: tuple[int, ...]

    @property
    def games(self) -> int:
        return sum(self.wins)

    def share(self, seat: int = 0) -> float:
        return self.wins[seat] / self.games

    def interval(self, seat: int = 0) -> tuple[float, float]:
        """Wilson's 95% confidence interval for a bot's true share of wins."""
        share, room = self.share(seat), Z95**2 / self.games
        middle = (share + room / 2) / (1 + room)
        margin = sqrt(room * share * (1 - share) + room**2 / 4) / (1 + room)
        return max(middle - margin, 0.0), min(middle + margin, 1.0)

    def __repr__(self) -> str:
        return "\n".join(
            f"{name} won {self.wins[seat]:,} of {self.games:,}: {percent(self.share(seat))} "
            f"(95% interval {' to '.join(map(percent, self.interval(seat)))})"
            for seat, name in enumerate(self.names)
        )


def race(
    rules: Rules, players: Sequence[Player], games: int = 1000, seed: int = 0
) -> Iterator[Standings]:
    """The standings after each game. The start goes round, and game g has seed 2³² × seed + g."""
    bots = [as_bot(player) for player in players]
    check_tries(games, "games")
    first = Match.start(rules, len(bots))

    def standings() -> Iterator[Standings]:
        wins = [0] * len(bots)
        for game in range(games):
            match = replace(first, mover=game % len(bots))
            (last,) = deque(play(match, bots, seed * 2**32 + game), maxlen=1)
            wins[last.after.leader or 0] += 1
            yield Standings(tuple(bot.name for bot in bots), tuple(wins))

    return standings()


def tournament(
    rules: Rules, players: Sequence[Player], games: int = 1000, seed: int = 0
) -> Standings:
    """The last standings of a `race`."""
    return deque(race(rules, players, games, seed), maxlen=1)[0]


def beats(rules: Rules, player: Player, rival: Player, starts: bool | None = None) -> float:
    """The exact chance that one bot beats another. Unless told who `starts`, a coin decides."""
    bots = as_bot(player), as_bot(rival)
    if rules.chooses and rules.fresh_dice:
        raise RuleError("With hot dice the exact chance takes too long: play a tournament.")
    for bot in bots:
        if bot.reads_scores:
            raise RuleError(
                f"{bot.name} looks at the scores, so the exact chance takes too long: "
                f"play a tournament."
            )
    first, second = _exact_duel(rules, *bots)
    return (first + 1 - second) / 2 if starts is None else first if starts else 1 - second


def _exact_duel(rules: Rules, one: Bot, other: Bot) -> tuple[float, float]:
    """Each bot's chance of winning if it starts."""
    size = rules.target // rules.step
    turns = [_turns_by_score(rules, bot) for bot in (one, other)]
    if all(turn[0, 0] > 1 - 1e-9 for turn in turns):
        raise RuleError(_NEVER_ENDS)
    # ends[b][theirs, mine] is bot b's chance when it has just ended a turn.
    ends = []
    for turn, rival in zip(turns, (other, one), strict=True):
        end = np.ones((size, size + turn.shape[1]))
        if rules.final_round != "none":
            needs = np.arange(size, end.shape[1]) - np.arange(size)[:, None] + 1
            end[:, size:] = 1 - _chases(rules, rival, int(needs.max()))[needs]
        ends.append(end)
    gains = [np.flatnonzero(turn.sum(0)[1:]) + 1 for turn in turns]
    for both in reversed(range(2 * size - 1)):
        mine = np.arange(max(0, both - size + 1), min(both, size - 1) + 1)
        theirs = both - mine
        sides = [
            (turn[me, 0], (turn[me[:, None], up] * end[you[:, None], me[:, None] + up]).sum(1))
            for turn, end, up, me, you in zip(
                turns, ends, gains, (mine, theirs), (theirs, mine), strict=True
            )
        ]
        (bust, wins), (other_bust, other_wins) = sides
        first = (wins + bust * (1 - other_wins - other_bust)) / (1 - bust * other_bust)
        second = other_wins + other_bust * (1 - first)
        ends[1][mine, theirs], ends[0][theirs, mine] = 1 - first, 1 - second
    return float(first[0]), float(second[0])


@lru_cache(maxsize=32)
def _turns_by_score(rules: Rules, bot: Bot) -> Floats:
    """The chance of each turn total, by the bot's own score, which matters only to a sudden win."""
    size = rules.target // rules.step
    scores = range(size if rules.final_round == "none" else 1)
    turns = [turn_odds(Match.at(rules, (score * rules.step, 0)), bot) for score in scores]
    chances = np.zeros((len(turns), max(map(max, turns)) // rules.step + 1))
    for row, turn in zip(chances, turns, strict=True):
        row[np.array(list(turn)) // rules.step] = list(turn.values())
    return np.broadcast_to(chances, (size, chances.shape[1]))


def _chases(rules: Rules, bot: Bot, most: int) -> Floats:
    """The chance that a bot's last turn makes each total up to `most` steps."""
    needs = np.arange(most + 1)
    if not (rules.chooses and isinstance(bot, RuleOfThumb)):
        return last_licks(rules).chances(needs)
    lap = lap_of(rules)
    hopeless = Match.at(rules, (0, rules.target + lap.most * rules.step))
    return chase_chances(lap, bot.plan(hopeless, 0), needs, hopeless.last_roll)
