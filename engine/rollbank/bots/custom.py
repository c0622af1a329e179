"""A learner's own function as a bot."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from numbers import Real

import numpy as np

from rollbank.bots.bot import Bot
from rollbank.bots.simple import RuleOfThumb
from rollbank.errors import RuleError, quoted
from rollbank.match import Match
from rollbank.moves import Bank, Roll
from rollbank.turn import Turn
from rollbank.words import listed, some

_OF_THE_TURN: dict[str, Callable[[Match], object]] = {
    "total": lambda match: match.turn.total,
    "left": lambda match: match.turn.left,
    "turn": lambda match: match.turn,
}
_FACTS = _OF_THE_TURN | {
    "me": lambda match: match.scores[match.mover],
    "them": lambda match: max(s for seat, s in enumerate(match.scores) if seat != match.mover),
    "needs": lambda match: match.needs,
    "final_round": lambda match: match.final_round,
    "match": lambda match: match,
}


class _Function:
    """A function that is given the facts that its parameters name."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function
        self.name = getattr(function, "__name__", "<").replace("<lambda>", "my bot").strip("<")
        self.facts = []
        try:
            parameters = inspect.signature(function).parameters.values()
        except (TypeError, ValueError):
            raise RuleError(f"{quoted(function)} is not a function that a bot can use.") from None
        for parameter in parameters:
            if parameter.name in _FACTS and parameter.kind is not parameter.POSITIONAL_ONLY:
                self.facts.append(parameter.name)
            elif parameter.default is parameter.empty:
                raise RuleError(
                    f"A bot can't be told {quoted(parameter.name)}. "
                    f"It can ask for {listed(list(_FACTS), 'or')}."
                )

    def __call__(self, match: Match) -> object:
        return self._function(**{fact: _FACTS[fact](match) for fact in self.facts})


class Custom(RuleOfThumb):
    """`decide` answers "roll" or "bank". In Greed, `keep` may rate the turn that a keep leaves."""

    slug = "custom"
    character = "Follows your own rule."

    def __init__(
        self,
        decide: Callable[..., object],
        keep: Callable[..., float] | None = None,
        name: str = "",
    ) -> None:
        self._decide = _Function(decide)
        self._keep = _Function(keep) if keep else None
        self._name = name or self._decide.name or "my bot"

    @property
    def name(self) -> str:
        return self._name

    @property
    def chaser(self) -> Bot | None:
        facts = self._decide.facts + (self._keep.facts if self._keep else [])
        return self if set(facts) <= set(_OF_THE_TURN) else None

    def wants(self, match: Match) -> int:
        answer, left = self._decide(match), match.turn.left
        if isinstance(answer, str) and answer.strip().lower() in ("roll", "bank"):
            answer = answer.strip().lower() == "roll"
        if isinstance(answer, bool | np.bool_):
            return left if answer else 0
        if isinstance(answer, Bank):
            return 0
        if not isinstance(answer, Roll):
            said = "gave no answer" if answer is None else f"answered {quoted(answer)}"
            raise RuleError(
                f"With a total of {match.turn.total:,} and {some(left, 'die')} left, "
                f'{self.name} {said}. It must return "roll" or "bank".'
            )
        if answer.dice is not None and answer.dice not in match.rules.dice_choices(match.turn):
            raise RuleError(
                f"{self.name} can't roll {quoted(answer.dice)} dice with {some(left, 'die')} left."
            )
        return int(answer.dice or left)

    def worth(self, match: Match, after: Turn) -> float:
        if self._keep is None:
            return after.total
        rating = self._keep(replace(match, turn=after, rolled=""))
        if not isinstance(rating, Real):
            raise RuleError(
                f"{self._keep.name} must rate a keep with a number, not {quoted(rating)}."
            )
        return float(rating)

    def why(self, match: Match, rolls: bool) -> str:
        return (
            f"With {match.turn.total:,} at risk and {some(match.turn.left, 'die')} left, "
            f"my rule says {'roll' if rolls else 'bank'}."
        )
