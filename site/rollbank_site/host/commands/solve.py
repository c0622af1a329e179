"""Solve the two-player game exactly."""

import argparse
import sys

from rollbank import best_turn, solve, solving
from rollbank.wording.numbers import amount, percent
from rollbank_site.host.commands import _game

SLOW = (
    "With ten hot dice the rest takes roughly half a minute at a target of 3,000, six minutes at\n"
    "10,000 and 40 minutes at 20,000. Ctrl+C stops it. For an answer sooner, lower the target\n"
    "(--rule target=3000), or use rollbank advise, which goes by points and answers at once."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _game.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    rules = _game.rules_of(args)
    best = f"The best turn averages {amount(best_turn(rules), 4)} points."
    if _game.is_slow(rules):
        print(best, SLOW, sep="\n", file=sys.stderr)
    _game.show_progress(f"Solving {rules}", solving(rules))
    solution = solve(rules)
    first = percent(solution.first_player_wins, 4)
    _game.report(
        args,
        {"best_turn": solution.best_turn, "first_player_wins": solution.first_player_wins},
        [str(rules), best, f"When both play perfectly, the first player wins {first} of games."],
    )
