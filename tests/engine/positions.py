"""Seeded random rules and positions, and every way that a roll can fall."""

from rollbank import Greed, Match, TossUp

LETTER = Greed.presets()["By the letter"]


def random_rules(random):
    game = random.choice([TossUp, Greed])
    settings = {s.name: random.choice(s.choices)[0] for s in game.switches() if s.choices}
    if game is TossUp:
        return TossUp(target=random.randint(1, 25), dice=random.randint(1, 12), **settings)
    return Greed(target=random.randrange(1000, 3000, 50), **settings)


def random_position(random, rules, scores, most_left=10):
    """Where random moves lead within one turn, waiting for a roll."""
    while True:
        match, seed = Match.at(rules, scores), random.getrandbits(32)
        while True:
            if not match.rolled and match.turn.left <= most_left and random.random() < 0.5:
                return match
            step = match.play(random.choice(match.moves), seed)
            if step.ends_turn:
                break
            match = step.after


def falls(match, dice):
    """Each step that rolling this many dice can make, with its chance."""
    rules = match.rules
    return [(match.roll(rules.text(roll)), ways / 6**dice) for roll, ways in rules.rolls(dice)]
