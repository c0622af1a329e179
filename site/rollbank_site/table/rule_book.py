"""Rules that have names: a game's presets, and the tables that a family has kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import param

from rollbank import RuleError, Rules, rules_for
from rollbank.errors import quoted
from rollbank_lessons.games.players import tidy_name
from rollbank_lessons.kit import Visit
from rollbank_lessons.kit.records import Format
from rollbank_site.table.forms import rule_fields

NAME_LENGTH = 30
MOST_TABLES = 20
UNNAMED = "House rules"


@dataclass(frozen=True)
class KeptTable:
    name: str
    game: str
    changes: dict[str, int | str]
    """Each switch that differs from the standard game."""

    def __post_init__(self) -> None:
        # A preset's name is let through, or a new preset would make a saved list unreadable.
        if self.name != tidy_name(self.name) or not 0 < len(self.name) <= NAME_LENGTH:
            raise ValueError("No table is given such a name.")
        _ = self.rules

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.game, self.changes)


@dataclass(frozen=True)
class KeptTables:
    tables: tuple[KeptTable, ...]

    def __post_init__(self) -> None:
        if len({(each.game, each.name.casefold()) for each in self.tables}) < len(self.tables):
            raise ValueError("Two tables have the same name.")


OWN_RULES = Format("own-rules", KeptTables, "The list of your own rules")


class NameInUse(RuleError):
    """The family has kept other rules under `name`."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"You already have other rules called {quoted(name)}. "
            "Choose another name, or replace them."
        )
        self.name = name


def checked_name(typed: str, kind: type[Rules]) -> str:
    """Return the name for a table of the game `kind`, tidied. An unfit one raises `RuleError`."""
    name = tidy_name(typed)
    if not name:
        raise RuleError("Give your rules a name, such as your family’s.")
    if len(name) > NAME_LENGTH:
        raise RuleError(f"A name has {NAME_LENGTH} letters at most: shorten {quoted(name)}.")
    if name.casefold() in (taken.casefold() for taken in [*kind.presets(), UNNAMED]):
        raise RuleError(f"We use the name {quoted(name)} already. Choose another.")
    return name


def with_standard_target(rules: Rules) -> Rules:
    """Return `rules` with the target of their game's standard rules."""
    return rules.but(target=type(rules)().target)


class RuleBook(param.Parameterized):
    """The named rules that a page can offer. Get the page's one with `visit.shared(RuleBook)`."""

    tables: "param.Parameter[tuple[KeptTable, ...]]" = param.Parameter(())

    def __init__(self, visit: Visit) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._store = visit.store
        self._presets: dict[type[Rules], Mapping[str, Rules]] = {}
        self._load()
        OWN_RULES.watch(self._store, self._load)

    def _load(self) -> None:
        saved = OWN_RULES.load(self._store)
        self.tables = saved.tables if saved else ()

    def own(self, kind: type[Rules]) -> dict[str, Rules]:
        """Return the family's tables for the game `kind`, by name, oldest first."""
        return {each.name: each.rules for each in self.tables if each.game == kind.slug}

    def named(self, kind: type[Rules]) -> dict[str, Rules]:
        """Return the presets of the game `kind`, and then the family's tables, by name."""
        if kind not in self._presets:
            self._presets[kind] = kind.presets()
        return {**self._presets[kind], **self.own(kind)}

    def choices(self, kind: type[Rules], fields: Mapping[str, object]) -> dict[str, bool]:
        """Return each name of `named`, and whether a form's `fields` hold just those rules."""
        typed = {name: str(value) for name, value in fields.items()}.items()
        named = self.named(kind).items()
        return {name: rule_fields(rules).items() <= typed for name, rules in named}

    def name_of(self, rules: Rules) -> str:
        """Return the name of `rules`, or of named rules with another target, or `UNNAMED`."""
        for name, each in self._own_first(type(rules)).items():
            if each == rules:
                return name
        name = self.name_at_any_target(rules)
        return f"{name}, to {rules.target:,}" if name else UNNAMED

    def name_at_any_target(self, rules: Rules) -> str:
        """Return the name of rules that differ from `rules` in the target at most, or else ""."""
        changes = rules.changes() | {"target": 0}
        named = self._own_first(type(rules)).items()
        return next((name for name, each in named if each.changes() | {"target": 0} == changes), "")

    def _own_first(self, kind: type[Rules]) -> dict[str, Rules]:
        return self.own(kind) | self.named(kind)

    def keep(self, name: str, rules: Rules, replacing: str = "") -> str:
        """Keep `rules` under `name`, and return that name, tidied. A refusal raises `RuleError`.

        Other rules that have that name are overwritten only if it is `replacing`.
        """
        table = KeptTable(checked_name(name, type(rules)), rules.slug, rules.changes())
        namesake = self._find(table.name, rules.slug)
        if namesake and namesake.rules != rules and namesake.name != replacing:
            raise NameInUse(namesake.name)
        if namesake:
            self._save(tuple(table if each is namesake else each for each in self.tables))
        elif len(self.tables) < MOST_TABLES:
            self._save((*self.tables, table))
        else:
            raise RuleError(f"You can keep {MOST_TABLES} sets of rules. Delete one first.")
        return table.name

    def delete(self, name: str, kind: type[Rules]) -> None:
        """Delete the table of the game `kind` that is called `name`, if there is one."""
        unwanted = self._find(name, kind.slug)
        self._save(tuple(each for each in self.tables if each is not unwanted))

    def _find(self, name: str, game: str) -> KeptTable | None:
        found = (each for each in self.tables if each.name.casefold() == name.casefold())
        return next((each for each in found if each.game == game), None)

    def _save(self, tables: tuple[KeptTable, ...]) -> None:
        OWN_RULES.save(self._store, KeptTables(tables))
        self.tables = tables
