"""The pages under play/."""

from collections.abc import Iterator

from rollbank import RuleError, Rules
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
