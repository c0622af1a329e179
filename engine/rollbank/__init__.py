"""Toss Up and ten-dice Greed: the rules, exact odds, solvers and bots."""

from rollbank.bots import (
    LADDER,
    AimFor,
    Bot,
    Careful,
    Choice,
    Custom,
    MostPoints,
    OneAhead,
    Perfect,
    Risky,
    Threshold,
    as_bot,
)
from rollbank.coach import Advice, Option, advise, expected_points, win_chance
from rollbank.contests import Standings, play, race, tournament
from rollbank.distribution import Distribution
from rollbank.errors import RuleError
from rollbank.exact_duel import beats
from rollbank.games import GAMES, rules_for
from rollbank.greed import Greed
from rollbank.match import Match, Phase, Step, replay
from rollbank.moves import Bank, Keep, Move, Roll, parse_moves, write_moves
from rollbank.one_roll import Odds, chance, distribution_of, odds
from rollbank.rules import Rules
from rollbank.simulation import Rolls, simulate_rolls
from rollbank.solution import Solution, is_solved, solve, solving
from rollbank.solver.winning import Basis, basis_of
from rollbank.switches import Switch
from rollbank.toss_up import TossUp
from rollbank.turn import Part, Scoring, Turn
from rollbank.whole_turn import (
    TurnOdds,
    best_chance,
    best_turn,
    ladder_for,
    simulate_turns,
    turn_odds,
)

__all__ = [
    "GAMES",
    "LADDER",
    "Advice",
    "AimFor",
    "Bank",
    "Basis",
    "Bot",
    "Careful",
    "Choice",
    "Custom",
    "Distribution",
    "Greed",
    "Keep",
    "Match",
    "MostPoints",
    "Move",
    "Odds",
    "OneAhead",
    "Option",
    "Part",
    "Perfect",
    "Phase",
    "Risky",
    "Roll",
    "Rolls",
    "RuleError",
    "Rules",
    "Scoring",
    "Solution",
    "Standings",
    "Step",
    "Switch",
    "Threshold",
    "TossUp",
    "Turn",
    "TurnOdds",
    "advise",
    "as_bot",
    "basis_of",
    "beats",
    "best_chance",
    "best_turn",
    "chance",
    "distribution_of",
    "expected_points",
    "is_solved",
    "ladder_for",
    "odds",
    "parse_moves",
    "play",
    "race",
    "replay",
    "rules_for",
    "simulate_rolls",
    "simulate_turns",
    "solve",
    "solving",
    "tournament",
    "turn_odds",
    "win_chance",
    "write_moves",
]
