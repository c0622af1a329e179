from rollbank import Greed, Rules, TossUp, best_turn, odds
from rollbank_site.page import Page


class _Card(Page):
    """The rules of a game on one sheet of paper. Its template asks `rules` for every score."""

    rules: Rules
    scripts = ("rollbank_site/reference/print.js",)

    def __init__(self) -> None:
        self.path = f"rules/{self.rules.slug}/"
        self.title = f"How to play {self.rules.title}"
        self.summary = f"All the rules of {self.rules.title}, on one page to print."


class TossUpCard(_Card):
    template = "toss_up.html"
    rules = TossUp()


class GreedCard(_Card):
    template = "greed.html"
    rules = Greed()


class Glossary(Page):
    path = "glossary/"
    title = "Glossary"
    summary = "The words of the two games, and of probability, in plain English."
    template = "glossary.html"
    toss_up, greed = TossUp(), Greed()
    odds, best_turn = staticmethod(odds), staticmethod(best_turn)


def reference_pages() -> list[Page]:
    return [TossUpCard(), GreedCard(), Glossary()]
