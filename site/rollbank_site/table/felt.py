"""What lies on the felt: the dice last rolled, and those set aside."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rollbank import Keep, Match, Move, Roll, Step
from rollbank_lessons.kit.dice import FACES


def laid_out(match: Match) -> str:
    """The dice that wait for a keep. They lie in order, so that sets are easy to see."""
    return "".join(sorted(match.rolled))


def places(match: Match, dice: str) -> frozenset[int]:
    """Where some of those dice lie."""
    first = laid_out(match).index
    return frozenset(first(die) + n for die in set(dice) for n in range(dice.count(die)))


def places_of(match: Match, move: Move) -> frozenset[int]:
    """Where the dice of a move lie, if it is a keep."""
    return places(match, move.dice if isinstance(move, Keep) else "")


@dataclass(frozen=True)
class Die:
    face: int | str
    glide: str = ""
    """A name that follows the die as it moves aside."""
    state: str = ""
    """`picked`, `gone` (it has moved aside) or `spare` (it will not be rolled)."""


@dataclass(frozen=True)
class Felt:
    dice: list[Die]
    aside: list[list[Die]]
    total: int
    outcome: str = ""
    """`bust` or `banked`, once the turn is over."""
    thrown: bool = False
    """Whether the dice have just been rolled."""


def felt_of(
    match: Match,
    steps: Sequence[Step] = (),
    picked: Collection[int] = (),
    to_roll: int | None = None,
    tidied: bool = True,
) -> Felt:
    """The felt after `steps`. Toss Up's greens lie where they fell until they are `tidied`."""
    step = steps[-1] if steps else None
    names = _Names(steps)
    if step and step.ends_turn:
        before = step.before
        fresh = step.dice and before.turn.left == match.rules.opening.left
        groups = [*(() if fresh else before.aside)]
        groups += [part.dice for part in step.scoring.parts] if step.scoring else []
        fell = sorted(step.dice) if match.rules.chooses else step.dice
        dice = [Die(FACES[die]) for die in fell if step.bust]
        outcome = "bust" if step.bust else "banked"
        return Felt(dice, names.aside(groups), step.lost or step.banked, outcome, step.bust)

    thrown = step is not None and isinstance(step.move, Roll)
    if step and thrown and step.scoring:
        kept = step.scoring.dice
        waiting = 0 if tidied else len(kept)
        aside = names.aside([group[: len(group) - waiting] for group in match.aside])
        dice = [
            Die(FACES[die]) if die not in kept else names.die(die, "gone" if tidied else "")
            for die in step.dice
        ]
        return Felt(dice, aside, match.turn.total, thrown=True)

    aside = names.aside(match.aside)
    if match.rolled:
        dice = [
            names.die(die, "picked") if place in picked else Die(FACES[die])
            for place, die in enumerate(laid_out(match))
        ]
    else:
        rolling = match.turn.left if to_roll is None else to_roll
        dice = [Die("blank", "", "spare" * (n >= rolling)) for n in range(match.turn.left)]
    return Felt(dice, aside, match.turn.total, thrown=thrown)


class _Names:
    """Names a die by its face and by how many like it went aside since all were picked up."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._lap = next((n for n in reversed(range(len(steps))) if _picks_up(steps[n])), 0)
        self._seen: Counter[str] = Counter()

    def die(self, symbol: str, state: str = "") -> Die:
        self._seen[symbol] += 1
        name = "" if state == "gone" else f"{self._lap}-{symbol}-{self._seen[symbol]}"
        return Die(FACES[symbol], name, state)

    def aside(self, groups: Sequence[str]) -> list[list[Die]]:
        return [[self.die(symbol) for symbol in group] for group in groups if group]


def _picks_up(step: Step) -> bool:
    return isinstance(step.move, Roll) and step.before.turn.left == step.before.rules.opening.left
