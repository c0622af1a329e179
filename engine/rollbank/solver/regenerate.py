"""`python -m rollbank.solver.regenerate` rewrites every file in `rollbank/tables`."""

from itertools import product
from pathlib import Path

from rollbank.greed import Greed
from rollbank.rules import Rules
from rollbank.solver import hands, store
from rollbank.solver.two_player import pack_table, solve_table
from rollbank.toss_up import TossUp
from rollbank.waiting import finish

SCORINGS = tuple(
    Greed(doubles=doubles, four_of_a_kind=fours)
    for doubles, fours in product(("singles", "nothing"), ("times_face", "double"))
)
SOLVED: tuple[Rules, ...] = (TossUp(), Greed(), Greed.presets()["By the letter"])


def main() -> None:
    # The hands come first, since the win tables are solved from them.
    for scoring in SCORINGS:
        _report(store.save(store.FOLDER, "hands", scoring, hands.pack(hands.explore(scoring))))
    for rules in SOLVED:
        _report(store.save(store.FOLDER, "wins", rules, pack_table(finish(solve_table(rules)))))


def _report(path: Path) -> None:
    print(f"{path.name}: {path.stat().st_size:,} bytes", flush=True)


if __name__ == "__main__":
    main()
