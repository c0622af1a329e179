"""A slow, obvious Greed scorer, written from the rules alone. It shares no code with ours."""

from functools import cache
from itertools import combinations, product

FACES = range(1, 7)


def table(face, size, fours):
    three = 1000 if face == 1 else face * 100
    return three * {3: 1, 4: 2 if fours == "double" else face, 5: 4, 6: 8}[size]


@cache
def face_points(face, dice, held, may_be_single, fours):
    """What `dice` of one face add to a turn that holds a set of `held`; None if illegal."""
    if dice == 0:
        return 0
    if held:
        size = min(6, held + dice)
        gain = table(face, size, fours) - table(face, held, fours)
        if dice >= 2 or gain > 0:
            rest = face_points(face, held + dice - size, 0, may_be_single, fours)
            return None if rest is None else gain + rest
    if dice >= 3:
        rest = face_points(face, max(0, dice - 6), 0, may_be_single, fours)
        return None if rest is None else table(face, min(dice, 6), fours) + rest
    return dice * {1: 100, 5: 50}[face] if face in (1, 5) and may_be_single else None


SIXES = [(0, (0,) * 6), (1200, (1,) * 6)] + [
    (800, tuple(2 if face in pairs else 0 for face in FACES)) for pairs in combinations(FACES, 3)
]


@cache
def keep_points(keep, sets, singles, fours):
    readings = []
    for bonus, used in SIXES:
        rest = [kept - taken for kept, taken in zip(keep, used, strict=True)]
        if min(rest) >= 0:
            points = list(map(face_points, FACES, rest, sets, singles, [fours] * 6))
            if None not in points:
                readings.append(bonus + sum(points))
    return max(readings, default=None)


def keeps(roll, sets, rules):
    """Try every handful of the roll."""
    singles = tuple(
        face in (1, 5) and not (rules.doubles == "nothing" and roll[face - 1] == 2)
        for face in FACES
    )
    handfuls = (keep for keep in product(*(range(count + 1) for count in roll)) if any(keep))
    scored = {keep: keep_points(keep, sets, singles, rules.four_of_a_kind) for keep in handfuls}
    return {keep: points for keep, points in scored.items() if points is not None}
