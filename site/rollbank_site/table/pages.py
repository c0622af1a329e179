"""The pages under play/."""

from collections.abc import Iterator

from rollbank import Greed, RuleError, Rules, TossUp
from rollbank_lessons.kit import Visit
from rollbank_site.page import Live, Page


class PlayGame(Page):
    template = "templates/game_page.html"
    layout = "full"
    scripts = ("rollbank_site/table/copy.js",)

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.path, self.menu = f"play/{rules.slug}/", rules.title
        self.title = f"Play {rules.title}"
        self.summary = f"Play {rules.title} against bots or friends, with a coach and a review."

    def open(self, visit: Visit) -> Iterator[tuple[str, Live]]:
        from rollbank_site.table import links
        from rollbank_site.table.replay import Replay
        from rollbank_site.table.table import Table

        linked = None
        if links.is_link(visit.fragment):
            seed = visit.new_seed() if visit.seed is None else visit.seed
            try:
                linked = links.read_link(visit.fragment, type(self.rules), seed)
            except RuleError as error:
                visit.notify(f"That link could not be opened. {error} Here is your own game.")
        over = linked is not None and linked.match.over
        yield "table", Replay(linked) if linked and over else Table(self.rules, linked=linked)


class Play(Page):
    path = "play/"
    title = "Play"
    summary = "Play Toss Up or Greed, practise with drills, or ask the coach about a position."
    template = "templates/play_page.html"

    def open(self, visit: Visit) -> Iterator[tuple[str, Live]]:
        from rollbank_site.table.record_figure import Record

        yield "record", Record()


class DrillsPage(Page):
    path = "play/drills/"
    title = "Drills"
    summary = "Quick puzzles from the solved games. Which move gives the best chance of winning?"
    template = "templates/tool_page.html"
    layout = "full"

    def open(self, visit: Visit) -> Iterator[tuple[str, Live]]:
        from rollbank_site.table.drills import Drills

        yield "tool", Drills()


class CoachPage(Page):
    path = "play/coach/"
    title = "Ask the coach"
    summary = "Type in any position, or the dice on your own table, and see the best move."
    scripts = ("rollbank_site/table/reveal.js",)
    template = "templates/tool_page.html"
    layout = "full"

    def open(self, visit: Visit) -> Iterator[tuple[str, Live]]:
        from rollbank_site.table.ask import AskTheCoach

        yield "tool", AskTheCoach()


def play_pages() -> list[Page]:
    return [PlayGame(TossUp()), PlayGame(Greed()), Play(), DrillsPage(), CoachPage()]
