"""The common mistakes. Each one about chance has an experiment that shows it to be wrong.

A wrong `Option` of a question names one by its id. Ids are permanent, since lessons and a
teacher's results refer to them.

>>> mistake = MISTAKES["ignoring-order"]
>>> mistake.experiment.claimed, mistake.experiment.exact
(Fraction(1, 3), Fraction(1, 2))
"""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, combinations, permutations, product
from typing import Any

Outcome = tuple[Any, ...]

_COIN = ("heads", "tails")
_DIE = (1, 2, 3, 4, 5, 6)
_TOSS_UP_DIE = ("green", "green", "green", "yellow", "yellow", "red")


@dataclass(frozen=True)
class Counterexample:
    """A small experiment for which a mistake predicts the wrong result."""

    setup: str
    """What is done in one try, and the question that the tries answer."""
    outcomes: Callable[[], Iterable[Outcome]]
    """Lists the equally likely outcomes of one try."""
    result: Callable[[Outcome], int]
    """Whether the event happened in an outcome, or the outcome's points."""
    claim: str
    """What the mistake predicts, in a few words."""
    claimed: Fraction | None
    """That prediction as a number, if it is one."""
    conclusion: str
    """Why the result is what it is."""
    is_average: bool = False
    """True if the result is an average number of points, and False if it is a chance."""

    @cached_property
    def _outcomes(self) -> list[Outcome]:
        return list(self.outcomes())

    @cached_property
    def exact(self) -> Fraction:
        """The chance of the event, or the expected points, counted over every outcome."""
        return Fraction(sum(map(self.result, self._outcomes)), len(self._outcomes))

    @cached_property
    def largest(self) -> int:
        """The largest result that one try can have."""
        return int(max(map(self.result, self._outcomes)))

    def run(self, times: int, rng: random.Random) -> list[Outcome]:
        """Return the outcomes of this many tries, drawn with `rng`."""
        return rng.choices(self._outcomes, k=times)


@dataclass(frozen=True)
class Mistake:
    """A wrong way of thinking that many learners share."""

    id: str
    name: str
    """What a pupil and a teacher see it called."""
    explanation: str
    """What is true instead, for a pupil."""
    experiment: Counterexample | None = None
    """None for a mistake in a game's rules, in arithmetic or in reading, which no dice can test."""


def _coins_that_showed_two_heads() -> Iterable[Outcome]:
    coins = [("trick coin", ("heads", "heads")), *[("fair coin", _COIN)] * 9]
    for name, sides in coins:
        for flips in product(sides, repeat=2):
            if flips == ("heads", "heads"):
                yield name, *flips


def _ever_leads_by_four(winners: Outcome) -> bool:
    leads = accumulate(1 if winner == "A" else -1 for winner in winners)
    return any(abs(lead) >= 4 for lead in leads)


_ALL = (
    Mistake(
        "gamblers-fallacy",
        "Thinking that earlier results change the next one",
        "Dice and coins have no memory. No result is ever due. "
        "This mistake is called the gambler's fallacy.",
        Counterexample(
            "A coin has just shown heads three times. We flip it again. How often is it tails?",
            lambda: (flips for flips in product(_COIN, repeat=4) if "tails" not in flips[:3]),
            lambda flips: flips[3] == "tails",
            "more than half the time",
            None,
            "After three heads, tails still comes half the time.",
        ),
    ),
    Mistake(
        "equal-chances",
        "Thinking that all results have the same chance",
        "Some results can happen in more ways than others. Count the ways for each result.",
        Counterexample(
            "A die has 3 green faces, 2 yellow faces and 1 red face. How often is it red?",
            lambda: product(_TOSS_UP_DIE),
            lambda roll: roll[0] == "red",
            "three colours, so 1/3",
            Fraction(1, 3),
            "There are three colours, but only 1 of the 6 faces is red.",
        ),
    ),
    Mistake(
        "small-sample",
        "Trusting a few tries",
        "A few tries can be far from the true chance, just by luck. Many tries tell you more.",
        Counterexample(
            "We flip a fair coin 10 times. How often does one side come up 7 times or more?",
            lambda: product(_COIN, repeat=10),
            lambda flips: not 3 < flips.count("heads") < 7,
            "almost never",
            None,
            "In only 10 flips, a fair coin often looks unfair.",
        ),
    ),
    Mistake(
        "judging-by-result",
        "Judging a choice by how it turned out",
        "A good choice can lose, and a poor choice can win. "
        "Judge a choice by the chances before the roll.",
        Counterexample(
            "You can pick “1, 2, 3 or 4” or “5 or 6”. The first is the better choice, "
            "so you pick it. We roll a die. How often do you lose?",
            lambda: product(_DIE),
            lambda roll: roll[0] > 4,
            "a good choice never loses",
            Fraction(0),
            "The better choice sometimes loses. It is still the better choice.",
        ),
    ),
    Mistake(
        "adding-overlap",
        "Adding chances that overlap",
        "If two events can happen together, adding their chances counts those outcomes twice.",
        Counterexample(
            "We flip two coins. How often is the first coin or the second coin heads?",
            lambda: product(_COIN, repeat=2),
            lambda flips: "heads" in flips,
            "1/2 + 1/2, so always",
            Fraction(1),
            "Adding counts “heads, heads” twice. Take it away once: 1/2 + 1/2 − 1/4.",
        ),
    ),
    Mistake(
        "ignoring-order",
        "Counting two orders as one outcome",
        "A 1 and then a 2 is one outcome. A 2 and then a 1 is another. Count every order.",
        Counterexample(
            "We flip two coins. How often is one heads and the other tails?",
            lambda: product(_COIN, repeat=2),
            lambda flips: flips[0] != flips[1],
            "0, 1 or 2 heads, so 1/3",
            Fraction(1, 3),
            "There are four outcomes. “Heads, tails” and “tails, heads” are two of them.",
        ),
    ),
    Mistake(
        "swapped-condition",
        "Swapping what you know and what you ask",
        "P(A given B) and P(B given A) answer different questions. "
        "Start with the group that you know you are in.",
        Counterexample(
            "We roll a die until it shows an even number. How often is that number a 6?",
            lambda: product((2, 4, 6)),
            lambda roll: roll[0] == 6,
            "a 6 is always even, so always",
            Fraction(1),
            "Every 6 is even. But only one of the three even numbers is a 6.",
        ),
    ),
    Mistake(
        "base-rate",
        "Forgetting how rare something is",
        "A rare thing can still be unlikely after a clue points to it. "
        "Count the common cases that give the same clue. This is called using the base rate.",
        Counterexample(
            "A bag has 9 fair coins and 1 trick coin with heads on both sides. We take a coin and "
            "flip it twice. We only count tries with two heads. How often is it the trick coin?",
            _coins_that_showed_two_heads,
            lambda outcome: outcome[0] == "trick coin",
            "most of the time",
            None,
            "There are so many fair coins that most pairs of heads come from them.",
        ),
    ),
    Mistake(
        "part-to-part",
        "Comparing with the rest, and not with the total",
        "The bottom of the fraction counts all the outcomes. That includes the ones you want.",
        Counterexample(
            "A bag has 1 red counter and 2 blue counters. We take one. How often is it red?",
            lambda: product(("red", "blue", "blue")),
            lambda taken: taken[0] == "red",
            "1 red and 2 blue, so 1/2",
            Fraction(1, 2),
            "The red counter is 1 of 3 counters.",
        ),
    ),
    Mistake(
        "adding-for-and",
        "Adding when both things must happen",
        "It is harder for two things to happen than one. Multiply the chances, and do not add.",
        Counterexample(
            "We flip a coin and roll a die. How often do we get heads and a 6?",
            lambda: product(_COIN, _DIE),
            lambda outcome: outcome == ("heads", 6),
            "1/2 + 1/6 = 2/3",
            Fraction(2, 3),
            "Half of the tries have heads. One sixth of those also have a 6.",
        ),
    ),
    Mistake(
        "not-replaced",
        "Forgetting that the first one is gone",
        "If the first one is not put back, there are fewer left. So the second chance changes.",
        Counterexample(
            "A bag has 2 red counters and 2 blue counters. We take one, keep it, and take another. "
            "How often are both red?",
            lambda: permutations(("red", "red", "blue", "blue"), 2),
            lambda taken: taken == ("red", "red"),
            "1/2 × 1/2 = 1/4",
            Fraction(1, 4),
            "After one red, only 1 of the 3 counters in the bag is red.",
        ),
    ),
    Mistake(
        "ignoring-condition",
        "Not using what you know",
        "What you are told rules out some outcomes. Count only the outcomes that are left.",
        Counterexample(
            "We roll a die until it shows more than 4. How often is that number a 6?",
            lambda: product((5, 6)),
            lambda roll: roll[0] == 6,
            "six faces, so 1/6",
            Fraction(1, 6),
            "Only the 5 and the 6 are still possible.",
        ),
    ),
    Mistake(
        "unweighted-average",
        "Averaging without the chances",
        "A likely value counts for more than a rare one. Multiply each value by its chance.",
        Counterexample(
            "A spinner has four equal parts: 0, 0, 0 and 8 points. What is the average spin?",
            lambda: product((0, 0, 0, 8)),
            lambda spin: spin[0],
            "halfway from 0 to 8, so 4",
            Fraction(4),
            "The 8 comes in only one quarter of the spins.",
            is_average=True,
        ),
    ),
    Mistake(
        "ignoring-the-loss",
        "Forgetting what you can lose",
        "An expected value counts every result. Count the losses as well as the gains.",
        Counterexample(
            "You have 6 points, and roll a die. A 1, 2 or 3 gives you 2 more. "
            "A 4, 5 or 6 loses them all. How many points do you end with, on average?",
            lambda: product(_DIE),
            lambda roll: 8 if roll[0] <= 3 else 0,
            "6 and half of 2, so 7",
            Fraction(7),
            "Half the time you end with 8 points. Half the time you end with none.",
            is_average=True,
        ),
    ),
    Mistake(
        "stopping-early",
        "Stopping when the result looks good",
        "Each look gives luck another chance to fool you. Fix the number of games first.",
        Counterexample(
            "A and B are equally good, and play 10 games. We look at the score after every game. "
            "How often do we ever see a lead of 4 or more?",
            lambda: product("AB", repeat=10),
            _ever_leads_by_four,
            "as often as at the end, 11/32",
            Fraction(11, 32),
            "A lucky lead can come and go. Looking after every game finds more lucky leads.",
        ),
    ),
    Mistake(
        "chance-words",
        "Mixing up the words for chance",
        "Count the ways that it can happen. Then compare that with half of all the ways.",
        Counterexample(
            "A bag has 1 red ball and 4 blue balls. We take one. How often is it red?",
            lambda: product(["red"] + ["blue"] * 4),
            lambda taken: taken[0] == "red",
            "red can happen, so it is likely",
            None,
            "Red happens less than half of the time. So it is unlikely.",
        ),
    ),
    Mistake(
        "rare-is-impossible",
        "Being too sure about a chance",
        "Likely is not the same as certain. An unlikely thing can still happen.",
        Counterexample(
            "We flip three coins. How often are they all heads?",
            lambda: product(_COIN, repeat=3),
            lambda flips: "tails" not in flips,
            "it is unlikely, so never",
            Fraction(0),
            "It is unlikely, but it does happen.",
        ),
    ),
    Mistake(
        "not-counting",
        "Comparing chances without counting",
        "A result can look likely and still be rare. Count its ways, and count all the ways.",
        Counterexample(
            "We roll four dice. How often are all four numbers different?",
            lambda: product(_DIE, repeat=4),
            lambda roll: len(set(roll)) == 4,
            "it looks usual, so most of the time",
            None,
            "There are many more ways for some of the dice to match.",
        ),
    ),
    Mistake(
        "fewer-is-safer",
        "Thinking that more dice are no safer",
        "You need only one die to score. Each extra die is one more chance.",
        Counterexample(
            "We roll three dice. How often do we get a 1 or a 5?",
            lambda: product(_DIE, repeat=3),
            lambda roll: 1 in roll or 5 in roll,
            "no more often than with one die, 1/3",
            Fraction(1, 3),
            "If the first die does not score, two more dice still can.",
        ),
    ),
    Mistake(
        "opposite-event",
        "Answering for the opposite event",
        "Check if the question asks for “happens” or “does not happen”. "
        "The two chances add up to 1.",
        Counterexample(
            "We roll a die. How often is it not a 6?",
            lambda: product(_DIE),
            lambda roll: roll[0] != 6,
            "one face is a 6, so 1/6",
            Fraction(1, 6),
            "Five of the six faces are not a 6.",
        ),
    ),
    Mistake(
        "count-for-chance",
        "Mixing up a count and a probability",
        "A count says how many. A probability is a share of the total, from 0 to 1.",
        Counterexample(
            "A bag has 3 red counters and 9 blue counters. We take one. How often is it red?",
            lambda: product(["red"] * 3 + ["blue"] * 9),
            lambda taken: taken[0] == "red",
            "3 are red, so the probability is 3",
            None,
            "Divide the 3 red counters by all 12 counters.",
        ),
    ),
    Mistake(
        "missing-outcomes",
        "Leaving out some outcomes",
        "There is often more than one way for something to happen. List all the ways.",
        Counterexample(
            "We roll a die. How often is it at least 5?",
            lambda: product(_DIE),
            lambda roll: roll[0] >= 5,
            "one face is a 5, so 1/6",
            Fraction(1, 6),
            "The 6 is in the event too.",
        ),
    ),
    Mistake(
        "extra-outcomes",
        "Counting outcomes that do not belong",
        "Check each outcome against the words of the event. Leave out any that do not fit.",
        Counterexample(
            "We flip two coins. How often is exactly one of them heads?",
            lambda: product(_COIN, repeat=2),
            lambda flips: flips.count("heads") == 1,
            "three outcomes have heads, so 3/4",
            Fraction(3, 4),
            "“Heads, heads” has two heads. It is not in the event.",
        ),
    ),
    Mistake(
        "adding-choices",
        "Adding choices, and not multiplying",
        "Each first choice goes with every second choice. So multiply the numbers of choices.",
        Counterexample(
            "You have 3 shirts and 4 hats. We pick one of each at random. "
            "How often is the shirt red?",
            lambda: product(("red", "blue", "white"), ("hat 1", "hat 2", "hat 3", "hat 4")),
            lambda outfit: outfit[0] == "red",
            "4 of the 3 + 4 outfits, so 4/7",
            Fraction(4, 7),
            "There are 3 × 4 = 12 outfits, and 4 of them have the red shirt.",
        ),
    ),
    Mistake(
        "counting-twice",
        "Counting the same choice more than once",
        "If a new order gives the same result, count that result only once.",
        Counterexample(
            "We pick a team of two from Ada, Bo and Cy. How often is it Ada and Bo?",
            lambda: combinations(("Ada", "Bo", "Cy"), 2),
            lambda team: "Cy" not in team,
            "3 × 2 = 6 teams, so 1/6",
            Fraction(1, 6),
            "“Ada and Bo” is the same team as “Bo and Ada”. There are only 3 teams.",
        ),
    ),
    Mistake(
        "one-event-only",
        "Using one event when all must happen",
        "Each extra event that must happen makes the chance smaller. Multiply by its chance.",
        Counterexample(
            "We flip two coins. How often are both heads?",
            lambda: product(_COIN, repeat=2),
            lambda flips: "tails" not in flips,
            "heads has 1/2, so 1/2",
            Fraction(1, 2),
            "The second coin must be heads too: 1/2 × 1/2.",
        ),
    ),
    Mistake(
        "and-for-or",
        "Mixing up “and” and “or”",
        "“A and B” needs both events. “A or B” needs at least one of them.",
        Counterexample(
            "We roll a die. How often is it a 1 or a 2?",
            lambda: product(_DIE),
            lambda roll: roll[0] <= 2,
            "1/6 × 1/6 = 1/36",
            Fraction(1, 36),
            "Either face is enough, so add: 1/6 + 1/6.",
        ),
    ),
    Mistake(
        "untested-independence",
        "Deciding about independence without a test",
        "A and B are independent only if P(A and B) = P(A) × P(B). Work out both sides.",
        Counterexample(
            "We roll a die. How often is the number both even and more than 3?",
            lambda: product(_DIE),
            lambda roll: roll[0] in (4, 6),
            "1/2 × 1/2 = 1/4",
            Fraction(1, 4),
            "Two of the three numbers above 3 are even. So the events are not independent.",
        ),
    ),
    Mistake(
        "ignoring-repeats",
        "Forgetting that results can repeat",
        "Each try can give a result that you have had before.",
        Counterexample(
            "Each box has one of 3 prizes. We open 3 boxes. How often do we get all 3 prizes?",
            lambda: product(("star", "moon", "fish"), repeat=3),
            lambda prizes: len(set(prizes)) == 3,
            "3 boxes for 3 prizes, so always",
            Fraction(1),
            "Most of the time, one prize comes more than once.",
        ),
    ),
    Mistake(
        "wrong-model",
        "Using a model with the wrong probability",
        "Count the parts of your model that mean success. Divide by all its parts, and compare.",
        Counterexample(
            "A player scores 1/3 of her shots. We say that a 3 on a die means “scores”. "
            "How often does this model score?",
            lambda: product(_DIE),
            lambda roll: roll[0] == 3,
            "as often as the player, 1/3",
            Fraction(1, 3),
            "One face is only 1/6 of the die. This model needs two faces.",
        ),
    ),
    Mistake(
        "wrong-trial",
        "Using a trial that does not match the story",
        "One trial is the whole story, done once. Count whole trials.",
        Counterexample(
            "A family has 3 children. We flip a coin for each child. How often are all 3 girls?",
            lambda: product(("girl", "boy"), repeat=3),
            lambda children: "boy" not in children,
            "one flip is enough, so 1/2",
            Fraction(1, 2),
            "One flip is only one child. The story needs three.",
        ),
    ),
    Mistake(
        "ignoring-evidence",
        "Thinking that results tell you nothing",
        "Luck can do anything, but it almost never does some things. "
        "A result like that is evidence.",
        Counterexample(
            "We flip a fair coin 10 times. How often do we get 9 heads or more?",
            lambda: product(_COIN, repeat=10),
            lambda flips: flips.count("heads") >= 9,
            "it can happen, so it often does",
            None,
            "A fair coin almost never does this. If you see it, doubt the coin.",
        ),
    ),
    Mistake(
        "likeliest-value",
        "Using one value for the expected value",
        "An expected value uses every value, each multiplied by its chance.",
        Counterexample(
            "A spinner has four equal parts: 8, 8, 8 and 0 points. What is the average spin?",
            lambda: product((8, 8, 8, 0)),
            lambda spin: spin[0],
            "it is usually 8, so 8",
            Fraction(8),
            "The 0 comes in one quarter of the spins, and makes the average lower.",
            is_average=True,
        ),
    ),
    Mistake(
        "most-points-now",
        "Looking only one step ahead",
        "The game goes on after your next move. Count what can happen later too.",
        Counterexample(
            "You can take 2 points and stop. Or you can take 1 point, and add the roll of a die. "
            "What does the second choice give, on average?",
            lambda: product(_DIE),
            lambda roll: 1 + roll[0],
            "only 1, so it is the worse choice",
            Fraction(1),
            "It gives fewer points now, but more points in the end.",
            is_average=True,
        ),
    ),
    Mistake(
        "size-for-spread",
        "Mixing up size and spread",
        "Spread is how far the values are from their own mean. Big values can be close together.",
        Counterexample(
            "A spinner has 98, 99, 101 and 102. "
            "How far is a spin from the mean of 100, on average?",
            lambda: product((98, 99, 101, 102)),
            lambda spin: abs(spin[0] - 100),
            "the numbers are big, so very far",
            None,
            "The values are big, but they are all close to their mean.",
            is_average=True,
        ),
    ),
    Mistake(
        "no-square-root",
        "Forgetting the square root of the tries",
        "More tries make the error smaller, but slowly. It takes four times as many to halve it.",
        Counterexample(
            "After 1 flip, the share of heads is 50 points away from 50%. We flip 4 times. "
            "How many points away is it, on average?",
            lambda: product(_COIN, repeat=4),
            lambda flips: abs(25 * flips.count("heads") - 50),
            "50 ÷ 4 = 12.5",
            Fraction(25, 2),
            "Four times as many flips do not make the error four times smaller.",
            is_average=True,
        ),
    ),
    Mistake(
        "bust-rule",
        "Getting the rule for a bust wrong",
        "In Toss Up, a bust is a red with no green. In Greed, it is a roll where no die scores. "
        "A bust ends your turn. It loses this turn's points, and never your banked points.",
    ),
    Mistake(
        "scoring-rule",
        "Getting a rule for points wrong",
        "Find every die that scores. Count each one only once.",
    ),
    Mistake(
        "turn-rule",
        "Getting a rule for turns wrong",
        "The rules say who rolls next, and which dice they roll.",
    ),
    Mistake(
        "place-value",
        "Mixing up ones, tens and hundreds",
        "Ten ones make a ten. Ten tens make a hundred. Ten hundreds make a thousand.",
    ),
    Mistake(
        "wrong-operation",
        "Choosing the wrong calculation",
        "First decide if you need to add, take away, multiply or divide.",
    ),
    Mistake(
        "missing-step",
        "Missing a step",
        "Your answer is only part of the work. Check each step.",
    ),
    Mistake(
        "misread",
        "Answering a different question",
        "Read the question again. Say what it asks in your own words.",
    ),
    Mistake(
        "calculation-is-random",
        "Thinking that a calculation depends on luck",
        "A calculation uses probabilities and rolls no dice. It always ends with the same answer.",
    ),
)

MISTAKES = {mistake.id: mistake for mistake in _ALL}
"""Every mistake, by its id."""
