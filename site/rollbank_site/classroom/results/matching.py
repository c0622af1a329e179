"""Finds the pupils on a class list that a typed name may stand for."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rollbank_site.classroom.sheet import plain

_COPY_NUMBER = re.compile(r" \(\d+\)$")
_CLOSE_SPELLING = 0.85


@lru_cache(5_000)
def words_of(name: str) -> tuple[str, ...]:
    """Return the words of a name, or of an email address, without case or accents.

    >>> words_of("García, Lucía"), words_of("lucia.garcia27@school.example")
    (('garcia', 'lucia'), ('lucia', 'garcia'))
    """
    if "@" in name[1:]:
        name = re.sub(r"\d+", " ", name.partition("@")[0])
    return tuple(plain(re.sub(r"[-.,]", " ", _COPY_NUMBER.sub("", name))).split())


def words_key(name: str) -> str:
    """Return a text that is the same for names that have the same words, in any order."""
    return " ".join(sorted(words_of(name)))


class Matcher:
    """Matches names to `pupils`. `aliases` has the matches that the teacher has made before."""

    def __init__(self, pupils: Sequence[str], aliases: Mapping[str, str]) -> None:
        self.pupils = tuple(pupils)
        self._aliases = {key: pupil for key, pupil in aliases.items() if pupil in pupils}
        self._by_key: dict[str, list[str]] = {}
        for pupil in pupils:
            self._by_key.setdefault(words_key(pupil), []).append(pupil)

    def exact(self, name: str) -> list[str]:
        """Return the pupils whose names have just the words of `name`."""
        return self._by_key.get(words_key(name), [])

    def possible(self, name: str) -> Sequence[str]:
        """Return the pupils that `name` could be, by part of their name or a slip in spelling.

        >>> matcher = Matcher(["Lucía García", "Lucía Ruiz", "Ben Okafor"], {})
        >>> matcher.possible("Lucia G"), matcher.possible("Lucia"), matcher.possible("Ben Okafr")
        (('Lucía García',), ('Lucía García', 'Lucía Ruiz'), ('Ben Okafor',))
        """
        return _possible(words_of(name), self.pupils)

    def sure(self, name: str) -> str:
        """Return the one pupil that `name` is known to be, or nothing."""
        if exact := self.exact(name):
            return _only(exact)
        remembered = self._aliases.get(words_key(name), "")
        return remembered if remembered and self.fits_no_other(name, remembered) else ""

    def fits_no_other(self, name: str, pupil: str) -> bool:
        """Return whether `name` could be nobody on the list but `pupil`.

        A match is remembered only while this holds, since a namesake may join the class.
        """
        return set(self.possible(name)) <= {pupil}

    def likely(self, name: str) -> str:
        """Return the pupil that `name` is known to be, or else the only one that it could be."""
        return self.sure(name) or _only(self.possible(name))

    def owner(self, name: str, senders: Sequence[str]) -> str:
        """Return whose a hand-in is, or nothing if the teacher must say.

        Args:
            name: The name that was typed into the task.
            senders: Who sent its code. One whose name fits tells two pupils called Sam apart.
        """
        known = list(dict.fromkeys(filter(None, map(self.sure, senders))))
        exact, words = self.exact(name), words_of(name)
        if pupil := _only([pupil for pupil in known if pupil in exact]):
            return pupil
        if exact:  # "Sam" may be Sam Wu, but "Ana Lee" is not her friend Anabel Lee.
            fitting = [pupil for pupil in known if set(words) <= set(words_of(pupil))]
        else:
            fitting = [pupil for pupil in known if _fits(words, words_of(pupil))]
        return _only(fitting) or self.sure(name)

    def suggestion(self, name: str, senders: Sequence[str]) -> str:
        """Return the pupil to suggest for a hand-in that has no `owner`, or nothing."""
        possible, sent_by = self.possible(name), set(filter(None, map(self.likely, senders)))
        if possible:
            return _only(possible) or _only([pupil for pupil in possible if pupil in sent_by])
        return _only(list(sent_by))


def _only(pupils: Sequence[str]) -> str:
    return pupils[0] if len(pupils) == 1 else ""


@lru_cache(5_000)
def _possible(words: tuple[str, ...], pupils: tuple[str, ...]) -> tuple[str, ...]:
    from difflib import get_close_matches

    if fitting := tuple(pupil for pupil in pupils if _fits(words, words_of(pupil))):
        return fitting
    spellings = {pupil: "".join(words_of(pupil)) for pupil in pupils}
    close = get_close_matches("".join(words), spellings.values(), cutoff=_CLOSE_SPELLING)
    return tuple(pupil for pupil, spelling in spellings.items() if spelling in close)


def _fits(typed: Sequence[str], listed: Sequence[str]) -> bool:
    """Whether one name is the other with words left out or shortened, as "Lucia G" is."""
    return _abbreviates(typed, listed) or _abbreviates(listed, typed)


def _abbreviates(short: Sequence[str], full: Sequence[str]) -> bool:
    left = list(full)
    for word in sorted(short, key=len, reverse=True):
        begun = [each for each in left if each.startswith(word)]
        if not begun:
            return False
        left.remove(min(begun, key=len))
    return bool(short)
