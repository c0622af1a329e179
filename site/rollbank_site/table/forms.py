"""House rules as the fields of a form, for a new game and for the coach's page."""

from collections.abc import Mapping
from typing import TypeVar

from rollbank import RuleError, Rules, Switch
from rollbank.errors import quoted
from rollbank.wording.numbers import read_whole_number

Game = TypeVar("Game", bound=Rules)


def rule_fields(rules: Rules) -> dict[str, str]:
    """Return the text of each house rule's field."""
    return {name: str(value) for name, value in rules.to_dict().items()}


def read_switch(switch: Switch, text: str) -> int | str:
    """Return the value in the field of `switch`. An error names the field as the form does."""
    if not text.strip():
        raise RuleError(f"{switch.label} must be {switch.allowed}, but it is empty.")
    try:
        return switch.read(read_whole_number(text) if switch.numbers else text)
    except RuleError:
        raise RuleError(f"{switch.label} must be {switch.allowed}, not {quoted(text)}.") from None


def read_rules(kind: type[Game], fields: Mapping[str, str]) -> Game:
    """Return the rules of the game `kind` that a form describes. An error names the field."""
    filled = (switch for switch in kind.switches() if switch.name in fields)
    return kind.parse({switch.name: read_switch(switch, fields[switch.name]) for switch in filled})


def switches_to_show(kind: type[Rules], fields: Mapping[str, str]) -> list[Switch]:
    """Return the switches that have an effect under a form's rules, or all if it has a fault."""
    try:
        idle = read_rules(kind, fields).idle_switches()
    except RuleError:
        idle = ()
    return [switch for switch in kind.switches() if switch.name not in idle]
