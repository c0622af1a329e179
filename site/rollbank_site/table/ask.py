"""The coach's page: ask about any position, such as one on a real table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

import param

from rollbank import GAMES, Advice, Match, RuleError, Rules, Switch, advise
from rollbank.analysis.coach import preparing
from rollbank.errors import quoted
from rollbank.game.match import SEATS
from rollbank.review import Decision, hint
from rollbank.wording.numbers import read_whole_number
from rollbank_lessons.games import Tray, places_of, tray_of
from rollbank_lessons.kit import Figure, action
from rollbank_site.table import links
from rollbank_site.table.forms import read_rules, rule_fields, switches_to_show
from rollbank_site.table.game import Position
from rollbank_site.table.rule_book import UNNAMED, RuleBook
from rollbank_site.table.solver_bar import SolverBar

BLANK_POSITION = dict.fromkeys(["mine", "turn", "left", "aside", "rolled"], "")


class AskTheCoach(Figure):
    template = "templates/ask.html"
    most_rivals: ClassVar[int] = SEATS[-1] - 1
    hint = staticmethod(hint)

    game: "param.Selector[str]" = param.Selector(label="Game")
    position = param.Dict(BLANK_POSITION, doc="What is typed in each of the position's fields.")
    rivals = param.List([""], item_type=str, doc="What is typed as each other player's score.")
    house_rules = param.Dict({}, doc="For each game, what is in the fields of its house rules.")
    advice = param.ClassSelector(class_=Advice)
    decision = param.ClassSelector(class_=Decision, doc="The move that the visitor asks about.")
    problem = param.String(doc="Why the position was refused.")
    solved = param.Number(0.0, doc="The fraction done, while house rules are being solved.")

    def __init__(self) -> None:
        super().__init__()
        self.param.game.objects = {game.title: slug for slug, game in GAMES.items()}
        self.house_rules = {slug: rule_fields(game()) for slug, game in GAMES.items()}
        asked_for = self.visit.query.get("game", "")
        self.game = asked_for if asked_for in GAMES else next(iter(GAMES))
        self.book = self.visit.shared(RuleBook)
        self.opens_house_rules = False
        if rules := links.asked_rules(self.visit):
            self.game = rules.slug
            self.edit(rule_fields(rules))
            self.opens_house_rules = self.book.name_of(rules) == UNNAMED
        self.solver = SolverBar.of(self.visit)
        self.solver.param.watch(self._advise_again, "finished")

    @property
    def kind(self) -> type[Rules]:
        return GAMES[self.game]

    @property
    def rule_fields(self) -> dict[str, str]:
        fields: dict[str, str] = self.house_rules[self.game]
        return fields

    @property
    def switches(self) -> list[Switch]:
        return switches_to_show(self.kind, self.rule_fields)

    @property
    def has_sets(self) -> bool:
        """Whether to ask for the sets aside. Until the house rules can be read, the game says."""
        try:
            return read_rules(self.kind, self.rule_fields).has_sets
        except RuleError:
            return self.kind().has_sets

    # The form.

    @param.depends("game", watch=True)
    @action
    def clear(self) -> None:
        """Empty the position. The house rules and the number of players stay."""
        self.param.update(position=BLANK_POSITION, rivals=[""] * len(self.rivals))

    @param.depends("game", "position", "rivals", "house_rules", watch=True)
    def _forget_answer(self) -> None:
        self.stop()
        self.param.update(advice=None, decision=None, problem="", solved=0.0)

    @action
    def edit(self, fields: dict[str, str]) -> None:
        rules = {name: fields.get(name, text) for name, text in self.rule_fields.items()}
        self.param.update(
            position={name: fields.get(name, text) for name, text in self.position.items()},
            rivals=[fields.get(f"rival{n}", text) for n, text in enumerate(self.rivals)],
            house_rules=self.house_rules | {self.game: rules},
        )

    @action
    def change_rivals(self, by: int) -> None:
        count = min(max(len(self.rivals) + by, 1), self.most_rivals)
        self.rivals = [*self.rivals, ""][:count]

    @action
    def add_die(self, symbol: str) -> None:
        self.edit({"rolled": self._rolled_symbols() + symbol})

    @action
    def drop_die(self) -> None:
        self.edit({"rolled": self._rolled_symbols()[:-1]})

    def _rolled_symbols(self) -> str:
        """Return the typed roll with one character for each die, if it can be read."""
        typed: str = self.position["rolled"].strip()
        try:
            return read_rules(self.kind, self.rule_fields).read_dice(typed)
        except RuleError:
            return typed

    @action
    def use_preset(self, name: str) -> None:
        if rules := self.book.named(self.kind).get(name):
            self.edit(rule_fields(rules))

    # The answer.

    @action
    def ask(self, fields: dict[str, str]) -> None:
        self.edit(fields)
        self._forget_answer()
        try:
            self.stream(self._advise(self._read_match()))
        except RuleError as error:
            self.problem = str(error)

    def _read_match(self) -> Match:
        typed, rules = self.position, read_rules(self.kind, self.rule_fields)
        position = Position(
            scores=tuple(_number(text, "A score") or 0 for text in (typed["mine"], *self.rivals)),
            turn=_number(typed["turn"], "The turn total"),
            left=_number(typed["left"], "The number of dice left"),
            aside=rules.read_dice(typed["aside"]) if rules.has_sets else "",
            rolled=rules.read_dice(typed["rolled"]),
        )
        if position.turn and position.rolled and position.left is None:
            with suppress(RuleError):  # Most players roll all the dice that they have left.
                return replace(position, left=len(position.rolled)).match(rules)
        return position.match(rules)

    def _advise(self, match: Match) -> Iterator[None]:
        self.solver.follow(match.rules)
        for fraction in preparing(match):
            self.solved = fraction
            yield
        self.advice = advise(match)

    def _advise_again(self, _event: object) -> None:
        """Replace advice in points, once the rules have been solved in the background."""
        if self.advice:
            advice = advise(self.advice.match)
            decision = self.decision and Decision(advice, self.decision.move)
            self.param.update(advice=advice, decision=decision)

    @action
    def compare(self, fields: dict[str, str]) -> None:
        """Explain the move whose notation is `fields["move"]`, or none if that is empty."""
        if self.advice:
            moves = {str(option.move): option.move for option in self.advice.options}
            move = moves.get(fields["move"])
            self.decision = None if move is None else Decision(self.advice, move)

    @property
    def after_keep(self) -> Match | None:
        """Where the coach's keep leads, if the turn goes on."""
        if not (self.advice and self.advice.match.rolled):
            return None
        step = self.advice.match.play(self.advice.best.move, seed=0)
        return None if step.ends_turn else step.after

    @action
    def follow(self) -> None:
        """Take the coach's keep, and ask what to do next."""
        if match := self.after_keep:
            at = Position.of(match)
            self.ask({"turn": str(at.turn), "left": str(at.left), "aside": at.aside, "rolled": ""})

    @property
    def status(self) -> str:
        """The answer's first line, or "" before anything has been asked."""
        if self.advice:
            return self.advice.sentence
        return "Thinking…" if self.busy else self.problem

    @property
    def tray(self) -> Tray:
        assert self.advice
        match = self.advice.match
        return tray_of(match, picked=places_of(match, self.advice.best.move))

    @property
    def link(self) -> str:
        assert self.advice
        return links.position_link(self.visit.root, self.advice.match, fresh=True)


def _number(text: str, what: str) -> int | None:
    """Return the whole number in a field, or None if the field is blank."""
    number = read_whole_number(text)
    if number is None and text.strip():
        raise RuleError(f"{what} must be a whole number, not {quoted(text)}.")
    return number
