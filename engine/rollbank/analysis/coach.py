"""The coach: the value of every move in a position."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass

from rollbank.analysis.solution import is_solved
from rollbank.bots import Perfect, endings
from rollbank.errors import RuleError, quoted
from rollbank.game.match import Match, check_position
from rollbank.game.moves import Keep, Move, Roll
from rollbank.game.turn import Turn
from rollbank.solver.lap import lap_of
from rollbank.solver.outlook import for_points
from rollbank.solver.two_player import ensure_table
from rollbank.solver.winning import Basis, basis_of, chance_of
from rollbank.wording.moves import comparison, label, obvious_move

ROUNDING = 1e-12
"""A chance that is this close to 1 is a certainty."""
NOTES: Mapping[Basis, str] = {
    Basis.EXACT: "These chances are exact, if everyone plays perfectly from here.",
    Basis.APPROXIMATE: "With three or more players, these chances of winning are estimates.",
    Basis.POINTS: "These house rules have no win table, so moves are judged by expected points.",
}


@dataclass(frozen=True)
class Option:
    """A legal move, and what it is worth."""

    move: Move
    label: str
    """The move's short name, such as "Bank 450"."""
    bust: float
    """The chance that this roll busts; for a keep, that rolling all the dice it leaves would."""
    points: float
    """The turn's expected total, if the rest of it is played for points."""
    win: float | None
    """The mover's chance of winning, from 0 to 1. If the rules have no win table it is None, or 0
    for a move that is known to lose."""
    cost: float
    """How much worse it is than the best move: in win chance or, if `win` is None, in points."""


@dataclass(frozen=True)
class Advice:
    """What the coach knows about one position."""

    match: Match
    options: tuple[Option, ...]
    """Every legal move, best first."""
    basis: Basis
    """Whether the values are exact chances, estimated chances or expected points."""
    sentence: str
    """The best move, with its value and that of its nearest rival."""

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def win(self) -> float | None:
        """The mover's chance of winning with the best move."""
        return self.best.win

    @property
    def shortlist(self) -> tuple[Option, ...]:
        """The best three options, and the one that most tempts a player."""
        tempting = obvious_move(self.match)
        return (*self.options[:3], *(each for each in self.options[3:] if each.move == tempting))

    @property
    def note(self) -> str:
        """A sentence that says how far the figures can be trusted."""
        return NOTES[self.basis]

    def option(self, move: Move) -> Option:
        """Return the option for `move`, such as `Bank()`. An illegal move raises `RuleError`."""
        move = Roll(self.match.turn.left) if move == Roll() else move
        for option in self.options:
            if option.move == move:
                return option
        raise RuleError(f"{quoted(move)} is not a legal move here.")

    def __repr__(self) -> str:
        return self.sentence


def advise(match: Match) -> Advice:
    """Return the value of every legal move, best first.

    Args:
        match: the position. One that no play could lead to raises `RuleError`.

    >>> from rollbank import Bank, Match, TossUp
    >>> advice = advise(Match.at(TossUp(), scores=(60, 75), turn=17))
    >>> advice
    Bank 17: your chance of winning is 48.8%, against 48.6% for rolling three dice.
    >>> round(advice.option(Bank()).win, 3)
    0.488
    """
    check_position(match)
    match.check_playing()
    basis, aim = basis_of(match), Perfect().aim(match)
    ranked = aim.outlook.ranked(match)
    points = for_points(match.rules, match.last_roll, match.minimum).options(match)
    if basis is Basis.POINTS:
        wins: dict[Move, float] = dict.fromkeys(endings.losing_moves(match), 0.0)
        contenders = endings.contenders(match, ranked)
    else:
        wins = {move: min(max(value, 0.0), 1.0) for move, value in ranked.items()}
        contenders = ranked
    busts, best = _busts(match), max(contenders.values())
    options = tuple(
        Option(
            move=move,
            label=label(match, move),
            bust=busts.get(move, 0.0),
            points=points[move],
            win=wins.get(move),
            cost=max(best - value, 0.0),
        )
        for move, value in (contenders | ranked).items()
    )
    return Advice(match, options, basis, comparison(match, contenders, aim.measure))


def must_prepare(match: Match) -> bool:
    """Return whether `preparing` has any work to do for the position `match`."""
    return match.rules.quick_to_solve and not match.final_round and not is_solved(match.rules)


def preparing(match: Match) -> Generator[float, None, None]:
    """Solve the win table that the coach or Owl would stall for, yielding the fraction done.

    Args:
        match: the position that they will be asked about.
    """
    if must_prepare(match):
        yield from ensure_table(match.rules)


def win_chance(match: Match, seat: int | None = None) -> float | None:
    """Return a player's chance of winning, from 0 to 1, or None if the rules have no win table.

    Args:
        match: the position, which may be before a roll, waiting for a keep, or over.
        seat: the player, counted from 0. If it is left out, the player whose turn it is.

    >>> from rollbank import Match, TossUp
    >>> round(win_chance(Match.start(TossUp())), 4)
    0.5393
    """
    check_position(match)
    seat = match.mover if seat is None else seat
    if seat not in range(match.seats):
        raise RuleError(f"The seats are 0 to {match.seats - 1}, not {quoted(seat)}.")
    return None if basis_of(match) is Basis.POINTS else chance_of(match, int(seat))


def expected_points(match: Match) -> float:
    """Return the average total of the mover's turn, if the rest of it is played for points.

    Args:
        match: the position. The points already set aside in this turn are part of the total.
    """
    check_position(match)
    match.check_playing()
    return for_points(match.rules, match.last_roll, match.minimum).value(match)


def _busts(match: Match) -> dict[Move, float]:
    lap = lap_of(match.rules)

    def bust(turn: Turn, dice: int) -> float:
        level, node = lap.level_of(lap.locate(turn)[0])
        return float(level.bust[node, level.choices.index(dice)])

    if not match.rolled:
        return {Roll(dice): bust(match.turn, dice) for dice in match.dice_choices}
    going_on = [keep for keep in match.keeps if keep.after.left and not match.last_roll]
    return {Keep(keep.dice): bust(keep.after, keep.after.left) for keep in going_on}
