"""The win table that a device solves for a table's own rules, and its bytes to keep."""

from collections.abc import Generator

from rollbank.game.rules import Rules
from rollbank.solver import store, two_player


def is_done(rules: Rules) -> bool:
    """Whether there is no work to do: the table is at hand, quick, or too large for a device."""
    if rules.quick_to_solve or not rules.solvable_on_device:
        return True
    return two_player.win_table(rules) is not None


def working(rules: Rules) -> Generator[float, None, object]:
    """Do the work in short steps, yielding the fraction done."""
    return two_player.ensure_table(rules)


def result_name(rules: Rules) -> str:
    """Return a name for the result. Rules that can share a result have the same name."""
    return store.file_name("wins", two_player.family_of(rules))


def result(rules: Rules) -> bytes:
    """Return the result of the finished work."""
    table = two_player.win_table(rules)
    assert table is not None
    return store.encode(two_player.pack_table(table))


def restore(rules: Rules, data: bytes) -> None:
    """Take up a `result` that has the same `result_name`. Damaged data raises `ValueError`.

    A table to a lower target is taken up too, but the work is then still to do.
    """
    two_player.remember(rules, two_player.unpack_table(store.decode(data)))
