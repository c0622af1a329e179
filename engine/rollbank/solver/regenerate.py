"""`python -m rollbank.solver.regenerate` rewrites every file in `rollbank/tables`."""

from itertools import product
from pathlib import Path

from rollbank.greed import Greed
from rollbank.rules import Rules
from rollbank.solver import hands, store
from rollbank.solver.arrays import Ints
from rollbank.solver.lap import lap_of
from rollbank.solver.outlook import FAR_WITH_CHOICES
from rollbank.solver.reach import NEGLIGIBLE, Reach
from rollbank.solver.two_player import pack_table, solve_table
from rollbank.toss_up import TossUp
from rollbank.waiting import finish

SCORINGS = tuple(
    Greed(doubles=doubles, four_of_a_kind=fours)
    for doubles, fours in product(("singles", "nothing"), ("times_face", "double"))
)
LAPS = tuple(rules.but(hot_dice=hot) for rules in SCORINGS for hot in ("no", "yes"))
SOLVED: tuple[Rules, ...] = (TossUp(), Greed(), Greed.presets()["By the letter"])


def main() -> None:
    # The hands come first, since the rest is solved from them.
    for scoring in SCORINGS:
        _report(store.save(store.FOLDER, "hands", scoring, hands.pack(hands.explore(scoring))))
    for lap in LAPS:
        _report(store.save(store.FOLDER, "reach", lap, packed_reach(lap)))
    for rules in SOLVED:
        _report(store.save(store.FOLDER, "wins", rules, pack_table(finish(solve_table(rules)))))


def packed_reach(rules: Rules) -> list[Ints]:
    """As much of the table as a first move needs."""
    reach = Reach(lap_of(rules), last_roll=False)
    reach.furthest(FAR_WITH_CHOICES if rules.fresh_dice else NEGLIGIBLE)
    return reach.pack()


def _report(path: Path) -> None:
    print(f"{path.name}: {path.stat().st_size:,} bytes", flush=True)


if __name__ == "__main__":
    main()
