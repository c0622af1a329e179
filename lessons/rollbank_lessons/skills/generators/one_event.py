"""The probability of one event, in theory and by experiment, for a reader of eleven."""

from fractions import Fraction
from typing import NamedTuple

from rollbank.wording.numbers import fraction
from rollbank.wording.words import listed
from rollbank_lessons.learning.question import Option, Question, Table
from rollbank_lessons.skills.contexts import COLLECTIONS, NAMES, REPEATED
from rollbank_lessons.skills.draws import Draws
from rollbank_lessons.skills.tasks import Spinner
from rollbank_lessons.skills.writing import choice, doing, joined, percentage, ratio, split, typed

_WORDS = ("BANANA", "PEPPER", "LETTER", "SUCCESS", "BALLOON", "TOMORROW", "CHEESE", "COFFEE")


def simple_probability(draws: Draws, level: str) -> Question:
    if level == "core" and draws.one_in(4):
        word = draws.choice(_WORDS)
        letter = draws.choice(word)
        lines = [f"Each letter of {word} is on its own card.", "You take one without looking."]
        return _one_pick(lines, letter, word.count(letter), len(word), len(set(word)))
    things = draws.choice(COLLECTIONS)
    size = 2 if level == "support" else 3
    kinds, counts = draws.sample(things.kinds, size), draws.sample(range(1, 5 + size), size)
    if level == "stretch" and draws.one_in(2):
        return _how_many_more(draws, things.holding(kinds, counts), things.pick_one, kinds, counts)
    lines = [things.holding(kinds, counts), things.pick_one]
    places = sorted(draws.sample(range(size), 2 if level == "stretch" else 1))
    asked = listed([kinds[place] for place in places], "or")
    ways = sum(counts[place] for place in places)
    return _one_pick(lines, asked, ways, sum(counts), Fraction(size, len(places)))


def _one_pick(
    lines: list[str], asked: str, ways: int, total: int, kinds: Fraction | int
) -> Question:
    return typed(
        [*lines, f"What is the probability that you get {asked}?"],
        Fraction(ways, total),
        Option("kinds", 1 / Fraction(kinds), "Count every one, not each kind.", "equal-chances"),
        Option("rest", Fraction(ways, total - ways), f"There are {total} in all.", "part-to-part"),
        Option(
            "opposite",
            Fraction(total - ways, total),
            "That is the chance of the others.",
            "opposite-event",
        ),
        Option(
            "count", ways, "That is the number of ways. Divide it by the total.", "count-for-chance"
        ),
        hint="Write a fraction. The ways to get it go on top. All the outcomes go below.",
        steps=[
            f"There are {total} equally likely outcomes.",
            f"Count the ways to get {asked}: {ways}.",
            f"The probability is {ratio(ways, total)}.",
        ],
    )


def _how_many_more(
    draws: Draws, holding: str, pick: str, kinds: list[str], counts: list[int]
) -> Question:
    added = draws.between(2, 6)
    others, total = sum(counts[1:]), sum(counts) + added
    chance = Fraction(counts[0] + added, total)
    return typed(
        [
            holding,
            f"Some more are added. They are all {kinds[0]}.",
            f"{pick} Now the probability of {kinds[0]} is {fraction(chance)}.",
            "How many were added?",
        ],
        added,
        Option(
            "now",
            counts[0] + added,
            f"That is all the {kinds[0]} ones. Some were there before.",
            "missing-step",
        ),
        Option("total", total, "That is the new total.", "missing-step"),
        hint="The other kinds do not change. What fraction of the new total are they?",
        steps=[
            f"There are still {others} of the other kinds. They are {1 - chance} of the total.",
            f"So the new total is {others} ÷ {1 - chance} = {total}.",
            f"The old total was {sum(counts)}. {total} − {sum(counts)} = {added}.",
        ],
    )


_SPINNERS = (
    ("Build a spinner for a board game.", ("red", "blue", "green"), ("red", "observed", "green")),
    ("Build a spinner to give prizes.", ("pen", "ball", "toy"), ("violet", "yellow", "green")),
    (
        "Build a spinner for the weather in a game.",
        ("sun", "rain", "fog"),
        ("yellow", "observed", "violet"),
    ),
    (
        "Build a spinner to choose a snack.",
        ("apple", "banana", "grape"),
        ("red", "yellow", "violet"),
    ),
)


def build_a_spinner(draws: Draws, level: str) -> Question:
    purpose, names, tones = draws.choice(_SPINNERS)
    if level == "stretch":
        parts = draws.choice((10, 12))
        times = draws.between(2, 3)
        least = draws.between(1, (parts - 1) // (times + 1))
        counts = [parts - least * (times + 1), least * times, least]
    else:
        parts = draws.choice((5, 6, 8) if level == "support" else (8, 10, 12))
        counts = split(draws, parts, 3)
    chances = [fraction(Fraction(count, parts)) for count in counts]
    if level == "support":
        chances = [f"{count}/{parts}" for count in counts]
    elif parts == 10:
        chances = [percentage(Fraction(count, parts)) for count in counts]

    stated = {"support": 3, "core": 2, "stretch": 1}[level]
    facts = [f"The probability of {names[n]} must be {chances[n]}." for n in range(stated)]
    steps = [
        f"For {names[n]}, {chances[n]} of {parts} parts is {counts[n]}." for n in range(stated)
    ]
    if level == "core":
        facts.append(f"The other parts are for {names[2]}.")
        steps.append(f"For {names[2]}, {parts} − {counts[0]} − {counts[1]} = {counts[2]}.")
    elif level == "stretch":
        facts.append(f"The probability of {names[1]} must be {times} times that of {names[2]}.")
        steps.append(f"That leaves {parts - counts[0]} parts. Share them as {times} to 1.")
        steps.append(f"That gives {counts[1]} for {names[1]} and {counts[2]} for {names[2]}.")
    return doing(
        [f"{purpose} It has {parts} equal parts.", *facts, "Fill all the parts."],
        Spinner(names, tones, counts),
        hint=f"Each part has probability 1/{parts}. How many parts make {chances[0]}?",
        steps=steps,
    )


class _Trial(NamedTuple):
    alone: str
    together: str
    tries: str
    results: tuple[str, str, str]
    weights: tuple[int, int, int]


_TRIALS = (
    _Trial(
        "{} drops a paper cup many times.",
        "Three friends each drop the same paper cup.",
        "Drops",
        ("on its side", "upside down", "standing"),
        (6, 3, 1),
    ),
    _Trial(
        "{} spins a home-made spinner many times.",
        "Three friends each spin the same spinner.",
        "Spins",
        ("red", "blue", "green"),
        (5, 3, 2),
    ),
    _Trial(
        "{} watches a robot throw balls at a target.",
        "Three friends watch different throws by the same robot.",
        "Throws",
        ("hit", "too high", "too low"),
        (4, 3, 3),
    ),
    _Trial(
        "{} counts the traffic on a road.",
        "Three friends count the traffic on one road, on different days.",
        "Vehicles",
        ("car", "bike", "bus"),
        (6, 2, 2),
    ),
)


def _count_near(draws: Draws, tries: int, tenths: int) -> int:
    spread = round(tries**0.5 / 2)
    return max(1, tries * tenths // 10 + draws.between(-spread, spread))


def relative_frequency(draws: Draws, level: str) -> Question:
    trial = draws.choice(_TRIALS)
    if level == "stretch":
        return _several_samples(draws, trial)
    tries = draws.choice((10, 20) if level == "support" else (25, 40, 50, 80, 100))
    counts = [_count_near(draws, tries, trial.weights[0])]
    if level == "support":
        results = [trial.results[0], "something else"]
        counts.append(tries - counts[0])
    else:
        results = list(trial.results)
        counts += sorted(split(draws, tries - counts[0], 2), reverse=True)
    place = 0 if level == "support" else draws.below(3)
    count, result = counts[place], results[place]
    ask = f"What is the relative frequency of “{result}”?"
    if level == "core" and draws.one_in(2):
        ask = f"Use the results to estimate the probability of “{result}”."
    return typed(
        [trial.alone.format(draws.choice(NAMES)), ask],
        Fraction(count, tries),
        Option("rest", Fraction(count, tries - count), f"The total is {tries}.", "part-to-part"),
        Option("kinds", Fraction(1, len(counts)), "Use the counts in the table.", "equal-chances"),
        Option(
            "count", count, "That is the frequency. Divide it by the total.", "count-for-chance"
        ),
        hint="Divide the number of times that it happened by the total number of tries.",
        steps=[
            f"The total is {joined('+', counts)} = {tries}.",
            f"The count for “{result}” is {count}.",
            f"The relative frequency is {ratio(count, tries)}.",
        ],
        table=Table("Results", ["Result", "Frequency"], list(zip(results, counts, strict=True))),
    )


def _several_samples(draws: Draws, trial: _Trial) -> Question:
    names, result = draws.sample(NAMES, 3), trial.results[0]
    tries = draws.shuffled([10, draws.choice((20, 30, 40)), draws.choice((150, 200, 250))])
    counts = [_count_near(draws, each, trial.weights[0]) for each in tries]
    table = Table(
        "Results",
        ["Who counted", trial.tries, result.capitalize()],
        list(zip(names, tries, counts, strict=True)),
    )
    setup = trial.together
    if draws.one_in(2):
        most = tries.index(max(tries))
        return choice(
            [setup, f"Whose results should you trust most for the probability of “{result}”?"],
            [
                Option(str(seat), name, f"{name} counted only {tries[seat]}.", "small-sample")
                for seat, name in enumerate(names)
            ],
            str(most),
            hint="Luck changes a short experiment more than a long one.",
            steps=[
                "With more tries, the relative frequency is usually closer to the probability.",
                f"{names[most]} counted the most tries: {tries[most]}.",
            ],
            table=table,
        )
    shares = [Fraction(count, each) for count, each in zip(counts, tries, strict=True)]
    return typed(
        [setup, f"Use all the results to estimate the probability of “{result}”. Give a fraction."],
        Fraction(sum(counts), sum(tries)),
        Option(
            "mean-of-shares",
            sum(shares) / 3,
            "That gives the short experiments as much weight as the long one.",
            "small-sample",
        ),
        hint="Put all the tries together, as one big experiment.",
        steps=[
            f"Add the tries: {joined('+', tries)} = {sum(tries)}.",
            f"Add the counts for “{result}”: {joined('+', counts)} = {sum(counts)}.",
            f"The estimate is {ratio(sum(counts), sum(tries))}.",
        ],
        table=table,
    )


_SAMPLES = (
    (
        "A factory tests {} lamps at random. {} of them are broken.",
        "It makes {:,} lamps.",
        "About how many of those are broken?",
    ),
    (
        "A school asks {} pupils at random. {} of them walk to school.",
        "The school has {:,} pupils.",
        "About how many of them walk to school?",
    ),
    (
        "A farmer checks {} apples at random. {} of them are bad.",
        "The farmer has {:,} apples.",
        "About how many of them are bad?",
    ),
)


def expected_count(draws: Draws, level: str) -> Question:
    wrong = []
    if level == "support":
        tried = draws.choice(REPEATED)
        chance = draws.choice(tried.chances)
        times = chance.denominator * draws.choice((4, 5, 6, 10, 20))
        lines = [tried.fact.format(chance), tried.repeat.format(times)]
        lines.append(f"About how many {tried.successes} do you expect?")
        first = f"The probability is {chance} each time."
    elif level == "core":
        things = draws.choice((COLLECTIONS[0], COLLECTIONS[3], COLLECTIONS[4]))
        kinds, counts = draws.sample(things.kinds, 3), draws.sample(range(1, 7), 3)
        place, total = draws.below(3), sum(counts)
        chance, times = Fraction(counts[place], total), total * draws.choice((3, 6, 10, 30))
        lines = [things.holding(kinds, counts), things.pick_one]
        lines.append(f"This happens {times} times. All {total} are possible each time.")
        lines.append(f"About how many times do you expect {kinds[place]}?")
        first = f"The probability of {kinds[place]} is {ratio(counts[place], total)}."
        feedback = "The three kinds are not equally likely."
        wrong.append(Option("kinds", Fraction(times, 3), feedback, "equal-chances"))
    else:
        sample, whole, ask = draws.choice(_SAMPLES)
        size, found = draws.choice((40, 50, 80, 120)), draws.between(3, 14)
        chance, times = Fraction(found, size), size * draws.choice((10, 15, 20, 25))
        lines = [sample.format(size, found), whole.format(times), ask]
        first = f"The relative frequency is {ratio(found, size)}. Use it as the probability."
    expected = chance * times
    return typed(
        lines,
        expected,
        *wrong,
        Option(
            "opposite",
            times - expected,
            "That is how many times it does not happen.",
            "opposite-event",
        ),
        Option(
            "chance",
            chance,
            f"That is the probability. Multiply it by {times:,}.",
            "count-for-chance",
        ),
        hint="Multiply the probability by the number of tries.",
        steps=[first, f"{chance} × {times:,} = {fraction(expected)}. The real count may differ."],
    )
