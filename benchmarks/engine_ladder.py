"""Measures the ladder for docs/bots.md: `python -m benchmarks.engine_ladder`. It takes minutes."""

from statistics import mean

from rollbank import (
    Greed,
    Match,
    MostPoints,
    Perfect,
    TossUp,
    beats,
    ladder_for,
    play,
    tournament,
    turn_odds,
    win_chance,
)


def against(rules, bot, rival, games):
    if not (bot.reads_scores or rival.reads_scores):
        return f"{beats(rules, bot, rival):.1%}"
    standings = tournament(rules, [bot, rival], games, seed=1)
    low, high = standings.interval()
    return f"{standings.share():.1%} ± {(high - low) * 50:.1f}"


def ladder(rules, games):
    bots = ladder_for(rules)
    rivals = bots[:-1]
    print(f"| {rules} | points a turn | busts |", *(f"beats {rival} |" for rival in rivals))
    print("|---" * (3 + len(rivals)) + "|")
    for place, bot in enumerate(bots):
        turn = turn_odds(rules, bot)
        wins = [
            against(rules, bot, rival, games) if i < place else "" for i, rival in enumerate(rivals)
        ]
        print(f"| {bot} | {turn.mean:,.1f} | {turn.bust:.0%} |", *(f"{cell} |" for cell in wins))


def four_seats(rules, games):
    """How the estimate for three or more players plays, and how well it foretells the winner."""
    print(
        f"\nFour seats of {rules}:",
        tournament(rules, [Perfect(), *[MostPoints()] * 3], games, seed=1),
        sep="\n",
    )
    bands = [[] for _ in range(5)]
    for seed in range(300):
        steps = list(play(Match.start(rules, 4), [Perfect()] * 4, seed))
        for match in (step.after for step in steps if step.ends_turn and step.after.closer is None):
            chance = win_chance(match)
            bands[min(int(chance * 5), 4)].append((chance, steps[-1].after.winner == match.mover))
    for band in filter(None, bands):
        foretold, won = (mean(column) for column in zip(*band, strict=True))
        print(f"estimated {foretold:.1%}, won {won:.1%}, in {len(band):,} positions")
    print()


if __name__ == "__main__":
    for rules, games in ((TossUp(), 10_000), (Greed(), 1000)):
        ladder(rules, games)
        four_seats(rules, games=2000)
