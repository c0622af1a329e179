"""Habits in words: their names, what they cost, and what the strategy card says of them."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from rollbank.bots.cards.card import CardRule
from rollbank.habits import CardHelp, Citation, Habit, HabitReport
from rollbank.solver.winning import Basis
from rollbank.wording.moves import spoken
from rollbank.wording.numbers import amount
from rollbank.wording.words import counted, spelled


class HabitWords(NamedTuple):
    title: str
    report: str
    """What a player did, with places for their `name`, the `times` and the `cost`."""
    tip: str
    """What to think about next time."""


WORDS: Mapping[Habit, HabitWords] = {
    Habit.BANKING_EARLY: HabitWords(
        "Banking too early",
        "{name} banked too early {times}, which cost {cost}.",
        "Before you bank, look at how many dice are left, and at who is ahead.",
    ),
    Habit.STOPPING_SHORT: HabitWords(
        "Stopping short at the end",
        "{name} banked too little at the end of the game {times}, which cost {cost}.",
        "At the end, ask whether banking gives you a lead that is hard to catch.",
    ),
    Habit.ROLLING_ON: HabitWords(
        "Rolling once too often",
        "{name} rolled when banking was better {times}, which cost {cost}.",
        "Before you roll, think about what a bust would take away.",
    ),
    Habit.ROLLING_TOO_FEW: HabitWords(
        "Rolling too few dice",
        "{name} rolled too few dice {times}, which cost {cost}.",
        "Fewer dice are not safer. More dice have more ways to score.",
    ),
    Habit.KEEPING_TOO_MANY: HabitWords(
        "Keeping too many dice",
        "{name} kept too many dice {times}, which cost {cost}.",
        "You don’t have to keep every die that scores. Leave some, and you have more to roll.",
    ),
    Habit.LEAVING_POINTS: HabitWords(
        "Leaving good points behind",
        "{name} passed up a better keep with more points {times}, which cost {cost}.",
        "Look at all the dice before you choose, especially if you are about to bank.",
    ),
    Habit.MISSING_A_SET: HabitWords(
        "Missing a set that can grow",
        "{name} passed up a better set to build on {times}, which cost {cost}.",
        "Think about what one more matching die would add to each set.",
    ),
    Habit.OTHER: HabitWords(
        "Other moves",
        "{name} chose a poor move of another kind {times}, which cost {cost}.",
        "These fit none of the usual habits. The list of decisions gives the reason for each.",
    ),
}

# On the card, these rules follow on from the ones above them. Quoted alone, they need that context.
_RULE_IN_CONTEXT = {
    "keep-a-single": "Rule {number} is for a roll with no set that the card keeps: “{words}”",
    "keep-most": "Rule {number} is for a roll with no set or single that the card keeps: “{words}”",
    "keep-before-banking": "Rule {number} is for the last keep before you bank: “{words}”",
}


def times(count: int) -> str:
    """Return how often something happened, such as "once" or "three times"."""
    return {1: "once", 2: "twice"}.get(count, f"{spelled(count)} times")


def what_happened(report: HabitReport, name: str = "You") -> str:
    """Say how often the player called `name` showed a habit, and what that cost."""
    sentences = []
    if report.played:
        sentence = WORDS[report.habit].report
        sentences.append(
            sentence.format(name=name, times=times(len(report.played)), cost=_cost(report))
        )
    if report.taken_back:
        sentences.append(
            f"{name} took back a move like this {times(report.taken_back)}, "
            "after the tutor’s warning."
        )
    return " ".join(sentences)


def _cost(report: HabitReport) -> str:
    bases = {decision.advice.basis for decision in report.played}
    win = _win_chance(report.win_cost, estimated=Basis.APPROXIMATE in bases)
    if Basis.POINTS not in bases:
        return win
    points = f"about {amount(report.points_cost, 0)} points of score"
    return points if bases == {Basis.POINTS} else f"{points} and {win}"


def _win_chance(cost: float, estimated: bool) -> str:
    if cost < 0.001:
        return "less than 0.1 points of win chance"
    size = amount(100 * cost, 0 if cost >= 0.1 else 1)
    exact = "1 point of win chance" if size == "1" else f"{size} points of win chance"
    return f"about {exact}" if estimated else exact


def what_the_card_says(citation: Citation, errors: int) -> str:
    """Say in how many of a habit's `errors` a rule would have done better, with an example."""
    (error, found), helped = citation.helps[0], len(citation.helps)
    if errors == 1:
        opening = "The strategy card would have done better here."
    elif helped == errors:
        opening = "The strategy card would have done better every time."
    else:
        opening = (
            "One rule of the strategy card would have done better "
            f"in {helped} of those {errors} moves."
        )
    example = f"At move {error.number + 1}, that means: {_card_move(found)}."
    return " ".join([opening, _quoted_rule(citation.rule), example, *_what_the_table_says(found)])


def card_instead(found: CardHelp) -> str:
    """Say what the card does in place of one poor move, and by which rule."""
    opening = "The strategy card does better here."
    example = f"That means: {_card_move(found)}."
    return " ".join([opening, _quoted_rule(found.rule), example, *_what_the_table_says(found)])


def _quoted_rule(rule: CardRule | None) -> str:
    if rule is None:
        return "It says to roll all the dice left."
    sentence = _RULE_IN_CONTEXT.get(rule.id, "Rule {number} says: “{words}”")
    return sentence.format(number=rule.number, words=rule.words)


def _what_the_table_says(found: CardHelp) -> list[str]:
    """Return one sentence if the card's table decided its move, and otherwise none."""
    if found.bank_at is None:
        return []
    dice = counted(found.better.advice.match.turn.left, "die")
    if found.bank_at == inf:
        return [f"In that position, with {dice} left, the table says never to bank."]
    if found.bank_at == 0:
        return [f"In that position, with {dice} left, the table says to bank any total."]
    return [f"In that position, with {dice} left, the table says to bank at {found.bank_at:,}."]


def _card_move(found: CardHelp) -> str:
    return spoken(found.better.advice.match, found.better.move)
