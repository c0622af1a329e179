"""A game's presentation: the words and cards that its rules can't supply."""

import pkgutil
from abc import ABC, abstractmethod
from functools import cache
from importlib import import_module
from typing import ClassVar

from rollbank import NAMED_BOTS, Rules, Step, is_solved

_FOLDER = "rollbank_lessons.games.presentations"


class Presentation(ABC):
    """Subclass this in a module of `presentations/`, and every page offers the game."""

    game: ClassVar[type[Rules]]
    rank: ClassVar[int] = 100
    """Games are listed from the lowest rank up, so give the simplest game the lowest."""
    summary: ClassVar[str]
    """A sentence or two that invite someone to play."""
    emblem: ClassVar[str]
    """A few dice that stand for the game, such as "33315"."""
    equipment: ClassVar[str]
    """The sentence on the rules card that says what the players need."""
    ladder: ClassVar[tuple[str, ...]] = tuple(bot.slug for bot in NAMED_BOTS)
    """The slugs of the bots, weakest first under the standard rules."""
    lessons: ClassVar[tuple[str, ...]] = ()
    """The slugs of the lessons that teach the game."""
    nothing_changes: ClassVar[str] = "That roll changes nothing."
    """What to say of a roll that neither scores nor busts."""
    count_question: ClassVar[str] = "How many points is that roll worth?"
    """What arithmetic mode asks when a turn's first points come from a roll, without a keep."""
    add_question: ClassVar[str] = "You had {had}. Add this roll’s points. How many points now?"
    """What arithmetic mode asks when such a roll adds to the turn total `had`."""
    card_template: ClassVar[str] = "rollbank_lessons/games/rules_card.html"
    """The sections of the rules card. The template is given `rules` and `presentation`."""
    scores_template: ClassVar[str] = ""
    """A table of scores to show beside the game, if it needs one. It is given `rules`."""
    own_rules_page: ClassVar[str] = ""
    """The path of the page that edits and prints a family's rules for the game, if it has one."""
    known_as: ClassVar[tuple[str, ...]] = ()
    """The presets that people know as games of their own, and look for by name."""

    def is_too_large(self, rules: Rules) -> bool:
        """Return whether to tell the players that `rules` will stay unsolved on their device."""
        # A standard game's table ships, and isn't unpacked just to learn that.
        return bool(rules.changes()) and not (rules.solvable_on_device or is_solved(rules))

    def changes_in_brief(self, rules: Rules) -> dict[str, int | str]:
        """Return the house rules to list beside a game: those that its table of scores omits."""
        idle = rules.idle_switches()
        return {name: value for name, value in rules.changes().items() if name not in idle}

    @abstractmethod
    def how_to_score(self, rules: Rules) -> str:
        """Tell a new player what scores and what busts under `rules`, in a sentence or two."""

    @abstractmethod
    def why_bust(self, step: Step) -> str:
        """Say in a sentence why the roll of `step` is a bust."""


@cache
def all_presentations() -> dict[str, Presentation]:
    """Return every game's presentation by the game's slug, in order of rank."""
    for module in pkgutil.iter_modules(import_module(_FOLDER).__path__):
        import_module(f"{_FOLDER}.{module.name}")
    found = [kind for kind in Presentation.__subclasses__() if kind.__module__.startswith(_FOLDER)]
    found.sort(key=lambda kind: kind.rank)
    return {kind.game.slug: kind() for kind in found}  # type: ignore[abstract]


def presentation_of(rules: Rules | type[Rules]) -> Presentation:
    """Return the presentation of the game that `rules` belongs to."""
    return all_presentations()[rules.slug]
