"""Greed: singles, sets and combinations score, and sets can grow."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from operator import sub
from typing import Any, ClassVar, Self

from rollbank.errors import RuleError
from rollbank.game.dice import Counts
from rollbank.game.greed_switches import STEP, GreedSwitches, greed_switches
from rollbank.game.rules import Rules
from rollbank.game.scoring_table import FACES, NO_DICE, SMALLEST_SET, Reading, Row, readings
from rollbank.game.switches import Switch
from rollbank.game.turn import Scoring, Turn
from rollbank.wording.words import counted, spelled

_FARKLE = (
    "dice=6 choose_dice=no sets_grow=no hot_dice=yes three_ones=300 big_sets=flat "
    "straight=1500 three_pairs=1500 four_and_pair=1500 two_triples=2500 opening=500"
)
_ALWAYS_IN_REPR = ("target", "doubles", "four_of_a_kind", "hot_dice", "final_round")
_COMBINATION_SWITCHES = ("straight", "three_pairs", "four_and_pair", "two_triples")


@dataclass(frozen=True, init=False, repr=False)
class Greed(GreedSwitches, Rules):
    """The game of Greed. Its dice are written as digits, such as "33314".

    The defaults are the printed game, and every score is a multiple of 50.

    Args:
        target: The score that starts the final round, from 1,000 to 20,000.
        doubles: What exactly two 1s or two 5s in a roll count as: "singles" or "nothing".
        four_of_a_kind: Three of a kind times the face ("times_face"), or times two ("double").
        hot_dice: Whether a turn may go on with fresh dice once all are aside: "no" or "yes".
        final_round: What the other players then get: a "turn", one "roll", or "none".
        dice: How many dice there are, from 5 to 10.
        choose_dice: Whether a player may roll fewer dice than are left: "yes" or "no".
        sets_grow: Whether dice can join a set from an earlier roll: "yes" or "no".
        three_ones: The points for three 1s, from 300 to 2,000.
        big_sets: What four, five and six of a kind score: as "printed"; three of a kind times 2,
            3 and 4 ("adding"); 1,000, 2,000 and 3,000 ("flat"); or "none", for a set that is
            full at three.
        straight: The points for 1 2 3 4 5 6, up to 5,000. With 0, it doesn't score.
        three_pairs: The same for three pairs.
        four_and_pair: The same for four of a kind with a pair.
        two_triples: The same for three each of two faces.
        opening: The least that a player whose score is 0 may bank, up to 1,000. Read it back as
            `opening_minimum`, since the attribute `opening` is how every turn begins.

    >>> print(Greed().score("33331"))
    one 1: 100; four 3s: 300 × 3 = 900
    >>> Greed(dice=6, two_triples=2500, opening=500).score("222333").points
    2500
    """

    slug: ClassVar[str] = "greed"
    title: ClassVar[str] = "Greed"
    symbols: ClassVar[str] = "123456"
    step: ClassVar[int] = STEP
    chooses_keep: ClassVar[bool] = True
    quick_to_solve: ClassVar[bool] = False

    def __init__(self, *values: Any, opening: int | None = None, **switches: Any) -> None:
        if opening is not None:
            switches["opening_minimum"] = opening
        super().__init__(*values, **switches)
        self.__post_init__()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.opening_minimum and not self.fresh_dice:
            most = _most_up_to(self.turn_key(), self.opening, self.opening_minimum)
            if most < self.opening_minimum:
                raise RuleError(
                    f"No game could end: a player needs {self.opening_minimum:,} to open, but "
                    f"a turn with these dice and scores makes {most:,} at most."
                )

    def __repr__(self) -> str:
        # Records identify a game by this text, so the other switches appear only when changed.
        changes = self.changes()
        shown = [
            f"{name}={value!r}"
            for name, value in self.to_dict().items()
            if name in _ALWAYS_IN_REPR or name in changes
        ]
        return f"{type(self).__qualname__}({', '.join(shown)})"

    @property
    def weights(self) -> tuple[int, ...]:
        return (1,) * len(FACES)

    @cached_property
    def opening(self) -> Turn:
        return Turn(total=0, left=self.dice, sets=NO_DICE)

    @property
    def fresh_dice(self) -> bool:
        return self.hot_dice == "yes"

    @property
    def chooses_dice_count(self) -> bool:
        return self.choose_dice == "yes"

    @property
    def has_sets(self) -> bool:
        return self.sets_grow == "yes" and self.big_sets != "none"

    @property
    def solvable_on_device(self) -> bool:
        return self.dice <= 6

    def idle_switches(self) -> tuple[str, ...]:
        idle: list[str] = []
        if self.big_sets != "printed":
            idle.append("four_of_a_kind")
        if self.big_sets == "none":
            idle.append("sets_grow")
        if self.dice < 6:
            idle += _COMBINATION_SWITCHES
        return tuple(idle)

    def roll_key(self) -> Self:
        return self.turn_key().but(hot_dice="no")

    def set_value(self, face: int, size: int) -> int:
        """Return the points for a set of `size` dice, from three to six, that all show `face`."""
        sizes = range(SMALLEST_SET, self.table.rows[0].full_set + 1)
        if face not in FACES or size not in sizes:
            allowed = "three to six" if len(sizes) > 1 else "three"
            raise RuleError(f"A set is {allowed} dice that all show one face, from 1 to 6.")
        return self.table.rows[int(face) - 1].set_value(int(size))

    def read_keeps(self, turn: Turn, roll: Counts) -> Iterable[Scoring]:
        best: dict[Counts, Scoring] = {}
        for start, taken in self.table.starts(roll):
            for faces in product(*self._readings(turn, roll, taken)):
                keep = tuple(face.dice + dice for face, dice in zip(faces, taken, strict=True))
                parts = start + tuple(part for face in faces for part in face.parts)
                points = sum(part.points for part in parts)
                if parts and (keep not in best or points > best[keep].points):
                    sets = tuple(face.held for face in faces)
                    after = self._after(turn.total + points, turn.left - sum(keep), sets)
                    best[keep] = Scoring(self.text(keep), points, parts, after)
        return best.values()

    def highest(self, turn: Turn, roll: Counts) -> int | None:
        # Faces add up, so each can be taken at its best without listing the keeps.
        points = 0
        for start, taken in self.table.starts(roll):
            faces = sum([face[0].points for face in self._readings(turn, roll, taken)])
            points = max(points, faces + (start[0].points if start else 0))
        # Two dice always join their set, even under a table where that adds no points.
        can_keep = points or any(len(face) > 1 for face in self._readings(turn, roll, NO_DICE))
        return points if can_keep else None

    def _after(self, total: int, left: int, sets: Counts) -> Turn:
        if left:
            return Turn(total, left, sets if self.has_sets else NO_DICE)
        return Turn(total, self.opening.left if self.fresh_dice else 0, NO_DICE)

    def _readings(self, turn: Turn, roll: Counts, taken: Counts) -> Iterator[tuple[Reading, ...]]:
        """Yield, for each face, the ways to keep some of its dice beyond those already `taken`."""
        rest = map(sub, roll, taken)
        return map(readings, self.table.rows, rest, turn.sets, self.singles_count(roll))

    def singles_count(self, roll: Counts) -> list[bool]:
        """Return, for each face, whether the rule on doubles lets `roll` score it as singles."""
        return [self.doubles == "singles" or shown != 2 for shown in roll]

    def why_illegal(self, turn: Turn, roll: Counts, keep: Counts) -> str:
        if not any(keep):
            return "Pick at least one die that scores."

        def without_a_place(taken: Counts) -> list[tuple[Row, int, int]]:
            rest, singles = map(sub, keep, taken), self.singles_count(roll)
            faces = zip(self.table.rows, rest, turn.sets, singles, strict=True)
            return [(row, n, held) for row, n, held, ok in faces if not row.read(n, held, ok)]

        # Explain the reading that comes nearest to being legal.
        start, taken = min(self.table.starts(keep), key=lambda s: len(without_a_place(s[1])))
        row, dice, held = without_a_place(taken)[0]
        face = row.face
        four_and_pair = dice == keep[face - 1] == 2 and not held and max(keep) >= 4
        if four_and_pair and self.three_pairs and not self.four_and_pair:
            return (
                f"Three pairs must be three different faces, so four {keep.index(max(keep)) + 1}s "
                f"and two {face}s are not three pairs. Leave out the two {face}s."
            )
        if row.single:
            return f"In this game doubles are worth nothing, and you rolled exactly two {face}s."
        if held + dice > row.full_set:
            extra = counted((held + dice) % row.full_set, f"extra {face}")
            return (
                f"A set is full at {spelled(row.full_set)} dice, so there is no place for {extra}."
            )
        if held:
            return (
                f"One more {face} would not help: {counted(held, str(face))} are worth "
                f"{row.set_value(held):,}, and {spelled(held + 1)} are worth "
                f"{row.set_value(held + 1):,}."
            )
        if start and taken[face - 1]:
            return f"There is no place for {counted(dice, f'extra {face}')} beside {start[0].name}."
        if dice == 1:
            return f"A {face} on its own scores nothing: you need three {face}s to make a set."
        return f"Two {face}s score nothing: you need three {face}s to make a set."

    def complete_turn(self, total: int | None, left: int | None, aside: Counts) -> Turn:
        sets = [_read_set(row, dice) for row, dice in zip(self.table.rows, aside, strict=True)]
        worth, free = sum(held.points for held in sets), self.opening.left - sum(aside)
        if not free:
            raise RuleError("With all the dice in sets, there are none left to roll.")
        if left is not None and left > free:
            raise RuleError(
                f"With {counted(sum(aside), 'die')} aside, at most {free} can be left, not {left}."
            )
        if total is not None and total < worth:
            raise RuleError(f"The sets aside are worth {worth:,}, more than the turn total.")
        return Turn(total or worth, left or free, tuple(held.held for held in sets))

    @classmethod
    def switches(cls) -> tuple[Switch, ...]:
        return greed_switches()

    @classmethod
    def presets(cls) -> dict[str, Self]:
        return {
            "Standard": cls(),
            "By the letter": cls(doubles="nothing", final_round="roll"),
            "Quick game": cls(target=5000),
            "Farkle": cls.parse(_FARKLE),
        }


def _read_set(row: Row, dice: int) -> Reading:
    reading = row.read(dice, held=0, singles_count=False)
    if reading is not None:
        return reading
    if row.single:
        raise RuleError(
            "Give only the sets aside, and leave out single 1s and 5s: "
            "the turn total and the dice left already count them."
        )
    raise RuleError(
        f"{counted(dice, str(row.face)).capitalize()} can't be held as a set: a set is three to "
        f"six dice of one face. Give only the sets, and leave out a straight or three pairs."
    )


@lru_cache(maxsize=1024)
def _most_up_to(rules: Greed, turn: Turn, enough: int) -> int:
    """Return the highest total that `turn` can reach without hot dice, or one that is `enough`."""
    most = turn.total
    for roll, _ in rules.rolls(turn.left) if turn.left else ():
        for keep in rules.read_keeps(turn, roll):
            if most >= enough:
                return most
            most = max(most, _most_up_to(rules, keep.after, enough))
    return most
