"""Versioned records that the page keeps in the browser between visits."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, TypeVar

T = TypeVar("T")

SET_ASIDE = "set-aside/"


class Store:
    """Named records, each the JSON text of `{"version": n, "data": ...}`.

    `write(name, text, old_text)` hands a change to the page, which refuses it when another tab
    has changed the record since `old_text`, and then reports that tab's text to `changed`.
    """

    def __init__(
        self,
        texts: Mapping[str, str] | None = None,
        write: Callable[[str, str | None, str | None], None] = lambda *_: None,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.texts = dict(texts or {})
        self._write = write
        self._notify = notify
        self._watchers: dict[str, list[Callable[[], None]]] = defaultdict(list)

    def load(self, name: str, version: int, read: Callable[[int, Any], T], what: str) -> T | None:
        """Return `read(its version, its data)`, or None when there is no usable record.

        A record that `read` rejects, or that is newer than `version`, is set aside, and the
        visitor is told. `what` names it in that message: "Your saved game".
        """
        if name not in self.texts:
            return None
        try:
            record = json.loads(self.texts[name])
            if record["version"] <= version:
                return read(record["version"], record["data"])
            cause = "comes from a newer version of Roll or Bank"
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
            cause = "is damaged"
        self._set_aside(name)
        self._notify(
            f"{what} {cause}, so it could not be opened. It has been set aside, unchanged."
        )
        return None

    def save(self, name: str, version: int, data: object) -> None:
        """Keep `data`, which must be JSON. Load the record first, so that no bad one is lost."""
        self.put(name, json.dumps({"version": version, "data": data}, separators=(",", ":")))

    def put(self, name: str, text: str | None) -> None:
        """Keep a record's text as it is, or delete the record if `text` is None."""
        old = self.texts.get(name)
        if text != old:
            self._hold(name, text)
            self._write(name, text, old)

    def watch(self, name: str, callback: Callable[[], None]) -> None:
        """Call back whenever something outside this page, such as another tab, changes a record."""
        self._watchers[name].append(callback)

    def changed(self, name: str, text: str | None) -> None:
        """Take in a change made outside this page."""
        if text != self.texts.get(name):
            self._hold(name, text)
            for callback in self._watchers[name]:
                callback()

    def erase(self, name: str) -> None:
        """Delete a record, and tell those on this page who watch it."""
        self.put(name, None)
        for callback in self._watchers[name]:
            callback()

    def _hold(self, name: str, text: str | None) -> None:
        if text is None:
            self.texts.pop(name, None)
        else:
            self.texts[name] = text

    def _set_aside(self, name: str) -> None:
        names = (f"{SET_ASIDE}{name}/{n}" for n in count(1))
        self.put(next(free for free in names if free not in self.texts), self.texts[name])
        self.put(name, None)
