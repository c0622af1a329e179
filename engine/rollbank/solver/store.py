"""The tables that ship in `tables/`. Each file holds arrays of whole numbers for one set of rules.

A file is compressed with zlib. Inside is one line of JSON, with the length of each array, and then
the arrays. Each is stored as zigzag-coded 32-bit numbers, with all their lowest bytes first, then
all their second bytes, and so on, which compresses far better than whole numbers in a row.
"""

import json
import zlib
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import numpy as np

from rollbank.game.catalogue import GAMES
from rollbank.game.greed import Greed
from rollbank.game.rules import Rules
from rollbank.solver.arrays import Floats, Ints

_TABLES = "rollbank.solver.tables"
_HOUSE_SWITCHES = {"doubles", "four_of_a_kind", "hot_dice", "final_round"}
"""The files in `house_rules/` are for rules that change no other switch."""
_HIGH_BITS = 24
_LOW_BITS = {"reach": 30, "points": 10, "lead": 10}
"""A kind of table keeps `_HIGH_BITS` binary places, and then this many more."""


def file_name(kind: str, rules: Rules) -> str:
    """Return a name such as "greed+doubles=nothing.hands".

    It names only the switches that differ from their defaults, so a new switch leaves every
    shipped table valid. Callers first put back any switch that doesn't affect their `kind`.
    """
    changes = [f"{name}={value}".replace("/", "-") for name, value in rules.changes().items()]
    return "+".join([rules.slug, *sorted(changes)]) + f".{kind}"


def _path(kind: str, rules: Rules) -> Path:
    """Return where a file lies. On the site, a failed download of it raises `ImportError`."""
    if _is_farkles_table(kind, rules):
        return _folder(f"{_TABLES}.farkle") / "farkle.wins"
    return _folder(f"{_TABLES}.house_rules" if rules.changes() else _TABLES) / file_name(
        kind, rules
    )


def _is_farkles_table(kind: str, rules: Rules) -> bool:
    return kind == "wins" and rules == Greed.preset("Farkle")


def _folder(package: str) -> Path:
    return Path(import_module(package).__path__[0])


def save(kind: str, rules: Rules, arrays: Sequence[Ints]) -> None:
    """Write the file that holds `arrays`."""
    _path(kind, rules).write_bytes(encode(arrays))


def ships(kind: str, rules: Rules) -> bool:
    """Whether there is a file for these rules."""
    # On the site, looking in a folder downloads it, so don't look for what can't be there.
    if not (rules.changes().keys() <= _HOUSE_SWITCHES or _is_farkles_table(kind, rules)):
        return False
    try:
        # A subclass of one of our games has its slug, but may have other rules.
        return type(rules) in GAMES.values() and _path(kind, rules).is_file()
    except ImportError:
        if not rules.changes():  # A printed game must never be played as if it had no solution.
            raise
        return False


def load(kind: str, rules: Rules) -> list[Ints] | None:
    """Return the arrays that ship for these rules, flattened, or None if none do."""
    return decode(_path(kind, rules).read_bytes()) if ships(kind, rules) else None


def encode(arrays: Sequence[Ints]) -> bytes:
    """Return arrays of whole numbers as bytes. Each number must fit in 31 bits and a sign."""
    chunks = [json.dumps([array.size for array in arrays]).encode() + b"\n"]
    for array in arrays:
        flat = array.ravel().astype(np.int64)
        zigzag = ((flat << 1) ^ (flat >> 63)).astype("<u4")
        chunks.append(zigzag.view(np.uint8).reshape(-1, 4).T.tobytes())
    return zlib.compress(b"".join(chunks), 9)


def decode(encoded: bytes) -> list[Ints]:
    """Return the arrays that `encode` was given, flattened. Damage raises `ValueError`."""
    try:
        lengths, _, data = zlib.decompress(encoded).partition(b"\n")
    except zlib.error as error:
        raise ValueError(f"The table is damaged: {error}") from error
    arrays: list[Ints] = []
    start = 0
    for length in json.loads(lengths):
        planes = np.frombuffer(data, np.uint8, count=4 * length, offset=start).reshape(4, length)
        zigzag = planes.T.copy().view("<u4").ravel().astype(np.int64)
        arrays.append((zigzag >> 1) ^ -(zigzag & 1))
        start += 4 * length
    return arrays


def save_floats(kind: str, rules: Rules, values: Floats) -> None:
    """Write one row of values below 128, as the differences of their high bits and the rest."""
    low_bits = _LOW_BITS[kind]
    fixed = np.round(values * 2.0 ** (_HIGH_BITS + low_bits)).astype(np.int64)
    save(kind, rules, [np.diff(fixed >> low_bits, prepend=0), fixed % (1 << low_bits)])


def load_floats(kind: str, rules: Rules) -> Floats | None:
    """Return the values that `save_floats` wrote for these rules, or None if none ship."""
    arrays = load(kind, rules)
    if arrays is None:
        return None
    (high, low), low_bits = arrays, _LOW_BITS[kind]
    fixed = (high.cumsum() << low_bits) + low
    return np.asarray(fixed / 2.0 ** (_HIGH_BITS + low_bits), np.float64)
