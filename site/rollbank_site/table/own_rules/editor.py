"""The editor of a family's rules: the scoring table as a form, and the rules card that it makes."""

from fractions import Fraction

import param

from rollbank import Greed, RuleError, Switch, odds
from rollbank_lessons.games import presentation_of
from rollbank_lessons.kit import Figure, action
from rollbank_site.table import links
from rollbank_site.table.forms import read_rules, read_switch, rule_fields
from rollbank_site.table.rule_book import NAME_LENGTH, NameInUse, RuleBook
from rollbank_site.table.solver_bar import SolverBar

SWITCHES = {switch.name: switch for switch in Greed.switches()}
MOST_DICE_COUNTED = 6
"""The chance of a bust is shown for up to this many dice. More would slow every change."""


class RulesEditor(Figure):
    """Opens the rules in the page's address, or else the family's latest, or else Farkle."""

    template = "editor.html"
    switches = SWITCHES
    name_length = NAME_LENGTH
    presentation = presentation_of(Greed)

    fields = param.Dict(doc="The text of each switch's field.")
    title = param.String(doc="What is typed as the name.")
    rules: "param.Parameter[Greed]" = param.Parameter(doc="The latest rules that could be read.")
    problem = param.String(doc="Why the fields can't be read as rules.")
    refusal = param.String(doc="Why the rules could not be kept.")
    name_in_use = param.String(doc="The name of other kept rules, if that was why.")
    news = param.String(doc="What the last press did.")
    editing = param.String(doc="The name of the kept table that Keep may overwrite.")
    deleted: "param.Parameter[tuple[str, Greed] | None]" = param.Parameter(
        doc="The name and rules of the table that was just deleted."
    )

    def __init__(self) -> None:
        super().__init__()
        self.book = self.visit.shared(RuleBook)
        self.solver = SolverBar.of(self.visit)
        self._show_named([*self.book.own(Greed)][-1] if self.book.own(Greed) else "Farkle")
        self._open_address()
        self.book.param.watch(lambda _: self.redraw(), "tables")

    def _open_address(self) -> None:
        if links.is_link(self.visit.fragment):
            try:
                name, rules = links.read_own_rules_link(self.visit.fragment, Greed)
            except RuleError as error:
                self.visit.notify(f"That link could not be opened. {error}")
            else:
                self._show(rules, name)
                if not self.is_kept:
                    self.news = "These rules came from a link. Keep them to have them next time."
        asked = links.asked_rules(self.visit)
        if isinstance(asked, Greed):
            own = (name for name, rules in self.book.own(Greed).items() if rules == asked)
            self._show(asked, next(own, self.title if asked == self.rules else ""))

    def _show_named(self, name: str) -> None:
        rules = self.book.named(Greed)[name]
        assert isinstance(rules, Greed)
        self._show(rules, name if name in self.book.own(Greed) else "")

    def _show(self, rules: Greed, title: str) -> None:
        self.param.update(rules=rules, fields=rule_fields(rules), title=title, name_in_use="")
        self.param.update(problem="", refusal="", news="", editing=title if self.is_kept else "")

    # What the page shows.

    @property
    def is_kept(self) -> bool:
        """Whether the book has just these rules under just this name."""
        return self.book.own(Greed).get(self.title) == self.rules

    def is_wrong(self, switch: Switch) -> bool:
        """Whether the field of `switch` holds a value that is not allowed."""
        try:
            read_switch(switch, self.fields[switch.name])
        except RuleError:
            return True
        return False

    @property
    def heading(self) -> str:
        """The name on the rules card."""
        return self.title.strip() or self.book.name_of(self.rules)

    @property
    def busts(self) -> dict[int, Fraction]:
        """The chance of a bust with no set aside, by the number of dice."""
        counts = range(1, min(self.rules.dice, MOST_DICE_COUNTED) + 1)
        return {dice: odds(self.rules, dice).bust for dice in counts}

    @property
    def link(self) -> str:
        return links.own_rules_link(self.visit.root, self.rules, self.title.strip())

    def link_to_page(self, path: str) -> str:
        """Return the address of the page at `path`, with these rules chosen."""
        return links.with_rules(self.visit.root + path, self.rules)

    # Changes.

    @action
    def start_from(self, name: str) -> None:
        if name in self.book.named(Greed):
            self._show_named(name)
            self._changed()

    @action
    def edit(self, typed: dict[str, str]) -> None:
        fields = {name: typed.get(name, text) for name, text in self.fields.items()}
        self.param.update(fields=fields, title=typed.get("name", self.title))
        self.param.update(refusal="", name_in_use="", news="")
        try:
            self.param.update(rules=read_rules(Greed, fields), problem="")
        except RuleError as error:
            self.problem = str(error)
        self._changed()

    def _changed(self) -> None:
        self.visit.keep_in_address(links.RULES, links.settings_of(self.rules))
        if self.rules != self.solver.rules:
            self.solver.follow(None)

    @action
    def keep(self, typed: dict[str, str]) -> None:
        self.edit(typed)
        if self.problem:
            return
        try:
            name = self.book.keep(self.title, self.rules, replacing=self.editing)
        except NameInUse as error:
            self.param.update(refusal=str(error), name_in_use=error.name)
            return
        except RuleError as error:
            self.refusal = str(error)
            return
        news = f"“{name}” is kept. Pick it at the table, the scorekeeper or the coach."
        self.param.update(title=name, editing=name, news=news)
        self.solver.follow(self.rules)

    @action
    def overwrite(self) -> None:
        """Keep the rules in place of the other ones that have their name."""
        if self.name_in_use:
            self.editing = self.name_in_use
            self.keep({})

    @action
    def delete(self) -> None:
        name = self.editing
        rules = self.book.own(Greed).get(name)
        if isinstance(rules, Greed):
            self.book.delete(name, Greed)
            self.param.update(deleted=(name, rules), editing="", news=f"“{name}” is deleted.")

    @action
    def bring_back(self) -> None:
        if self.deleted:
            (name, rules), self.deleted = self.deleted, None
            self._show(rules, name)
            self.keep({})
