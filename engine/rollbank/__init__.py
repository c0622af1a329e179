"""Toss Up and ten-dice Greed: the rules, exact odds, solvers and bots."""

from rollbank.bots import Choice, Threshold, play
from rollbank.distribution import Distribution
from rollbank.errors import RuleError
from rollbank.games import GAMES, rules_for
from rollbank.greed import Greed
from rollbank.match import Match, Phase, Step, replay
from rollbank.moves import Bank, Keep, Move, Roll, parse_moves, write_moves
from rollbank.one_roll import Odds, chance, distribution_of, odds
from rollbank.rules import Rules
from rollbank.simulation import Rolls, simulate_rolls
from rollbank.switches import Switch
from rollbank.toss_up import TossUp
from rollbank.turn import Part, Scoring, Turn

__all__ = [
    "GAMES",
    "Bank",
    "Choice",
    "Distribution",
    "Greed",
    "Keep",
    "Match",
    "Move",
    "Odds",
    "Part",
    "Phase",
    "Roll",
    "Rolls",
    "RuleError",
    "Rules",
    "Scoring",
    "Step",
    "Switch",
    "Threshold",
    "TossUp",
    "Turn",
    "chance",
    "distribution_of",
    "odds",
    "parse_moves",
    "play",
    "replay",
    "rules_for",
    "simulate_rolls",
    "write_moves",
]
