"""Every keep of Greed at once, apart from any one roll. `Greed.read_keeps` reads a single roll.

A group is some of the dice of a roll, as a count for each face. A roll offers the keeps of the
groups that it contains. Where doubles are worth nothing, dice from a double can't score as singles,
and to tell them from other dice their count is negative: the roll 115 is (-2, 0, 0, 0, 1, 0).
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from rollbank.game.dice import Counts
from rollbank.game.greed import Greed
from rollbank.game.scoring_table import FACES, NO_DICE, Row, readings

DOUBLE = 2


class Outcome(NamedTuple):
    """What a keep does."""

    dice: int
    """How many dice it takes."""
    points: int
    sets: Counts
    """The sets that are held afterwards, if any dice are left."""


def groups(rules: Greed, dice: int) -> Iterator[tuple[Counts, int]]:
    """Yield each group of `dice` dice, with the number of ways in which it is a whole roll."""
    poor_doubles = _poor_doubles(rules)
    if not any(poor_doubles):
        yield from rules.rolls(dice)
        return
    for roll, ways in rules.rolls(dice):
        faces = list(zip(roll, poor_doubles, strict=True))
        whole_roll = tuple(-n if is_poor and n == DOUBLE else n for n, is_poor in faces)
        signs = [(n, -n) if is_poor and 0 < n <= DOUBLE else (n,) for n, is_poor in faces]
        for group in product(*signs):
            yield group, ways if group == whole_roll else 0


def every_keep(rules: Greed, most_dice: int, sets: Counts) -> dict[Counts, Outcome]:
    """Return each group of up to `most_dice` dice that may be kept whole, beside `sets`."""
    best: dict[Counts, Outcome] = {}
    poor_doubles, has_sets = _poor_doubles(rules), rules.has_sets
    for start, taken in rules.table.starts((most_dice,) * len(FACES)):
        room = most_dice - sum(taken)
        if room < 0:
            continue
        # Each is a group so far, its number of dice, its points and its sets.
        keeps: list[tuple[Counts, int, int, Counts]]
        keeps = [((), sum(taken), sum(part.points for part in start), ())]
        for face in zip(rules.table.rows, taken, sets, poor_doubles, strict=True):
            choices = _face_choices(room, *face)
            keeps = [
                ((*group, count), dice + more_dice, points + more_points, (*held, size))
                for group, dice, points, held in keeps
                for count, more_dice, more_points, size in choices
                if dice + more_dice <= most_dice
            ]
        for group, dice, points, held in keeps:
            if dice and (group not in best or points > best[group].points):
                best[group] = Outcome(dice, points, held if has_sets else NO_DICE)
    return best


def _poor_doubles(rules: Greed) -> list[bool]:
    """Return, for each face, whether its dice score as singles unless they are a double."""
    in_a_double = rules.singles_count((DOUBLE,) * len(FACES))
    faces = zip(rules.table.rows, in_a_double, strict=True)
    return [bool(row.single) and not counts for row, counts in faces]


@cache
def _face_choices(
    room: int, row: Row, taken: int, held: int, has_poor_double: bool
) -> list[tuple[int, int, int, int]]:
    """Return the ways to keep up to `room` dice of a face, beyond those `taken` by a combination.

    Each is the face's count in the group, the further dice, their points, and the set afterwards.
    """
    found = [(taken + way.dice, way) for way in readings(row, room, held, True)]
    if has_poor_double:
        of_double = readings(row, min(room, DOUBLE - taken), held, False)
        found += [(-taken - way.dice, way) for way in of_double if taken + way.dice]
    return [(count, way.dice, way.points, way.held) for count, way in found]
