"""The work that `engine.py` times. The same text runs natively and in the browser."""

import json
import sys
import time
from fractions import Fraction
from functools import partial
from itertools import product
from statistics import median, quantiles

from rollbank import (
    LADDER,
    Greed,
    Match,
    Perfect,
    TossUp,
    advise,
    is_solved,
    odds,
    play,
    rules_for,
    simulate_turns,
    solve,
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
    yield f"first in a six-seat final round: {name}", timed(advise, final_round(rules, 6))
    if rules == TossUp():
        yield "solve Toss Up", timed(finish, solve_table(rules))
        yield "1,000 games of Toss Up: Fox v Hare", timed(tournament, rules, ["fox", "hare"])


def final_round(rules, seats):
    """The first to answer has half the target, and each player after has a tenth more."""
    scores = [rules.target // 10 * tenths for tenths in range(5, 4 + seats)]
    return Match.at(rules, [*scores, rules.target])


def hot_dice(timed):
    rules = Greed(hot_dice="yes")
    yield "first advice: Greed with hot dice", timed(advise, Match.start(rules))
    steps = [s for seed in range(10) for s in play(Match.start(rules), LADDER[:3:2], seed)]
    times = [timed(advise, step.before) for step in steps]
    yield "advice: Greed with hot dice, 99th percentile", quantiles(times, n=100)[-1]
    for case, match in (
        ("no final round", Match.at(rules.but(final_round="none"), (0, 500))),
        ("three-seat final round", final_round(rules, 3)),
        ("six-seat final round", final_round(rules, 6)),
    ):
        yield f"first in a turn: hot dice, {case}", timed(advise, match)


def house_rules(timed):
    """Each shipped kind of Greed, and the longest and shortest turns of Toss Up, met anew."""
    shipped = ("doubles", "four_of_a_kind", "hot_dice", "final_round")
    switches = {s.name: list(dict(s.choices)) for s in Greed.switches() if s.name in shipped}
    every = [Greed(**dict(zip(switches, row, strict=True))) for row in product(*switches.values())]
    yield "first advice: slowest Greed rules", max(timed(advise, Match.start(r)) for r in every)
    tosses = [TossUp(dice=dice, faces=faces) for dice in (1, 12) for faces in ("5/0/1", "1/0/5")]
    for games in every, tosses:
        rounds = [final_round(rules, 6) for rules in games if rules.final_round != "none"]
        slowest = max(timed(advise, match) for match in rounds)
        yield f"first in a six-seat final round: slowest {games[0].title} rules", slowest


def own_table(name, rules, timed):
    """Owl and the coach, before the rules are solved if a device would solve them, and after."""
    yield f"first advice: {name}", timed(advise, Match.start(rules))
    games = [list(play(Match.start(rules), LADDER[:3:2], seed)) for seed in range(4)]
    if rules.solvable_on_device and not is_solved(rules):
        times = [timed(Perfect().choose, step.before) for step in games[0]]
        yield f"move for points: {name}, slowest", max(times)
        solve(rules)
    times = [timed(Perfect().choose, step.before) for step in games[0] + games[1]]
    times += [timed(advise, step.before) for step in games[2] + games[3]]
    yield f"later moves and advice: {name}, median", median(times)
    yield f"later moves and advice: {name}, slowest", max(times)
    yield f"first in a six-seat final round: {name}", timed(advise, final_round(rules, 6))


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

    special = {
        "icepool": beside_icepool,
        "solve-greed": solve_greed,
        "hot-dice": hot_dice,
        "farkle": partial(own_table, "Farkle", Greed.preset("Farkle")),
        "six-hot": partial(own_table, "six hot dice", Greed(dice=6, hot_dice="yes", opening=500)),
        "ten-own": partial(own_table, "ten dice", Greed(straight=1500)),
        "ten-own-hot": partial(own_table, "ten hot dice", Greed(straight=1500, hot_dice="yes")),
        "house-rules": house_rules,
    }
    figures = special[group](timed) if group in special else game(rules_for(group), timed)
    return json.dumps(dict(figures))


if __name__ == "__main__":
    print(run(sys.argv[1], time.process_time))
