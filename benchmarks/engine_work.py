"""The work that `engine.py` times. The same text runs natively and in the browser."""

import json
import sys
import time
from fractions import Fraction
from statistics import median, quantiles

from rollbank import (
    LADDER,
    Greed,
    Match,
    Perfect,
    TossUp,
    advise,
    odds,
    play,
    rules_for,
    simulate_turns,
    tournament,
)
from rollbank.solver.two_player import solve_table
from rollbank.waiting import finish


def game(rules, timed):
    name = rules.title
    yield f"first advice: {name}", timed(advise, Match.start(rules))
    # Games between simple bots give positions that the solver has not seen.
    for work, ask, seeds in (
        ("perfect move", Perfect().choose, range(10)),
        ("advice", advise, range(10, 20)),
    ):
        steps = [s for seed in seeds for s in play(Match.start(rules), LADDER[:3:2], seed)]
        times = [timed(ask, step.before) for step in steps]
        yield f"{work}: {name}, median", median(times)
        yield f"{work}: {name}, 99th percentile", quantiles(times, n=100)[-1]
    slowest = max(timed(simulate_turns, rules, bot, 100_000, 1) for bot in LADDER)
    yield f"100,000 turns: {name}, slowest bot", slowest
    behind = [rules.target // 10 * tenths for tenths in (5, 6, 7, 8, 9, 10)]
    yield f"first in a six-seat final round: {name}", timed(advise, Match.at(rules, behind))
    if rules == TossUp():
        yield "solve Toss Up", timed(finish, solve_table(rules))
        yield "1,000 games of Toss Up: Fox v Hare", timed(tournament, rules, ["fox", "hare"])
    else:
        hot = Match.start(rules.but(hot_dice="yes"))
        yield "first advice: Greed with hot dice", timed(advise, hot)


def solve_greed(timed):
    yield "solve Greed", timed(finish, solve_table(Greed()))
    if sys.platform == "linux":
        import resource

        yield (
            "solve Greed, peak memory (MB)",
            resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
        )


def beside_icepool(timed):
    """Both start cold, and icepool is lent our scorer, so it does the same work for each roll."""
    import icepool

    rules, found = Greed(), {}

    def score(dice):
        return rules.highest(rules.opening, tuple(map(dice.count, range(1, 7)))) or 0

    ours = timed(lambda: found.update(ours=odds(rules).points))
    theirs = timed(lambda: found.update(theirs=icepool.d6.pool(10).expand().map(score, star=False)))
    cases = found["theirs"].denominator()
    assert found["ours"] == {p: Fraction(ways, cases) for p, ways in found["theirs"].items()}
    yield "odds of ten dice in Greed", ours
    yield "the same by icepool", theirs
    yield "icepool's time over ours (ratio)", theirs / ours


def run(group, clock):
    def timed(work, *arguments):
        start = clock()
        work(*arguments)
        return clock() - start

    special = {"icepool": beside_icepool, "solve-greed": solve_greed}
    figures = special[group](timed) if group in special else game(rules_for(group), timed)
    return json.dumps(dict(figures))


if __name__ == "__main__":
    print(run(sys.argv[1], time.process_time))
