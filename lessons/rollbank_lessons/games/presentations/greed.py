"""How Greed is presented."""

from typing import ClassVar, NamedTuple

from rollbank import Greed, Rules, Step
from rollbank.wording.words import spelled
from rollbank_lessons.games.presentation import Presentation


class Example(NamedTuple):
    """How a table of scores shows one kind of combination."""

    label: str
    dice: str
    switch: str
    """The house rule that sets its points."""


class GreedPresentation(Presentation):
    game = Greed
    rank = 2
    ladder = ("risky", "careful", "one-ahead", "card", "most-points", "perfect")
    summary = "Ten ordinary dice. Choose which to keep, grow your sets, and race to a huge score."
    emblem = "33315"
    equipment = "You need 10 ordinary dice, a pencil and paper."
    lessons = ("scoring-greed", "a-turn-of-greed")
    card_template = "rollbank_lessons/games/presentations/greed_card.html"
    scores_template = "rollbank_lessons/games/presentations/greed_scores.html"
    own_rules_page = "play/own-rules/"
    known_as = ("Farkle",)
    combinations: ClassVar[dict[str, Example]] = {
        "straight": Example("Straight", "123456", "straight"),
        "three pairs": Example("Three pairs", "224466", "three_pairs"),
        "four and a pair": Example("Four and a pair", "333366", "four_and_pair"),
        "two triples": Example("Two triples", "222444", "two_triples"),
    }

    def changes_in_brief(self, rules: Rules) -> dict[str, int | str]:
        in_table = ["three_ones", "big_sets", *(each.switch for each in self.combinations.values())]
        changes = super().changes_in_brief(rules)
        return {name: value for name, value in changes.items() if name not in in_table}

    def all_dice(self, rules: Greed) -> str:
        """Return words such as "all ten dice"."""
        return f"all {spelled(rules.dice)} dice"

    def score_headings(self, rules: Greed) -> list[str]:
        """Return a heading for single dice, and one for each size of set that `rules` has."""
        return ["One", "Three", "Four", "Five", "Six"][: 1 + len(rules.table.rows[0].sets)]

    def how_to_score(self, rules: Rules) -> str:
        if rules.keeps("55"):
            return "1s, 5s and three of a kind score. A roll with no score is a bust."
        return "A lone 1 or 5 scores, and so does three of a kind. A roll with no score is a bust."

    def why_bust(self, step: Step) -> str:
        # A 1 or a 5 is part of a bust only under the house rule that doubles are worth nothing.
        ones, fives = "1" in step.dice, "5" in step.dice
        if ones and fives:
            return "In this game doubles are worth nothing, so two 1s and two 5s don’t score."
        if ones or fives:
            face = 1 if ones else 5
            return f"In this game doubles are worth nothing, so two {face}s don’t score."
        for face, size in enumerate(step.before.turn.sets, 1):
            if size and str(face) in step.dice:
                return f"Nothing scores: one more {face} would not make the set worth more."
        return "Nothing scores."
