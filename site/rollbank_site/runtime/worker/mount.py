"""One Panel object, rendered to a Bokeh document of its own and kept in step with the page's."""

from collections.abc import Callable
from functools import partial
from typing import Any

import bokeh
from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from bokeh.model import DataModel
from panel.io.state import state
from panel.viewable import Viewer

from rollbank_site.page import Live

_PAGE = "page"
_VALUES = ("value", "active")
"""The properties in which Bokeh's widgets keep their values."""


class Mount:
    """Renders `live`, and collects its changes for the page.

    Args:
        live: A figure, or any other Panel object.
        panel_files: The address of the folder that holds Panel's stylesheets.
        changed: Called whenever there is a new change to take.
    """

    def __init__(self, live: Live, panel_files: str, changed: Callable[[], None]) -> None:
        self.live = live
        self._changed = changed
        self._events: list[DocumentPatchedEvent] = []
        self._defined: set[type] = set()
        """The kinds of model that Python has defined for the page's document."""
        self._document = Document()
        self._document.config.notifications = None  # The page would draw a box for them.
        self._document.template_variables["dist_url"] = panel_files
        self._view = live.__panel__() if isinstance(live, Viewer) else live
        self._root = self._view.get_root(self._document)
        self._document.add_root(self._root)
        self._document.on_change(self._collect)

    @property
    def can_withdraw(self) -> bool:
        """Whether this is a cell with live objects, which it can remove if they can't be drawn."""
        return getattr(self.live, "shows_objects", False)

    def withdraw(self, cause: str) -> None:
        """Have the cell show `cause` in place of its objects. Send the whole document next."""
        if withdraw := getattr(self.live, "withdraw_objects", None):
            self._document.remove_on_change(self._collect)
            withdraw(cause)
            self._document.on_change(self._collect)

    def take_document(self) -> Any:
        """Return the document's models as JSON data, with every change not yet taken."""
        self._events, self._defined = [], set()
        # `Document.to_json` would search all of Bokeh's classes for definitions, for every figure.
        serializer = Serializer(deferred=False)
        document = {
            "version": bokeh.__version__,
            "defs": self._new_definitions(),
            "config": serializer.encode(self._document.config),
            "roots": serializer.encode(self._document.roots),
        }
        self._document.models.flush_synced()
        return document

    def apply(self, patch: Any) -> None:
        """Take in a Bokeh patch that describes what happened on the page."""
        apply_patch = partial(self._document.apply_json_patch, patch, setter=_PAGE)
        if hear := getattr(self.live, "hear", None):  # A cell runs its learner's widgets itself.
            hear(apply_patch, any(event.get("attr") in _VALUES for event in patch["events"]))
        else:
            apply_patch()

    def take_patch(self) -> dict[str, Any] | None:
        """Return a Bokeh patch of the changes that the page has yet to hear, if there are any."""
        events, self._events = self._events, []
        if not events:
            return None
        models = self._document.models
        serializer = Serializer(references=models.synced_references, deferred=False)
        patch = {"events": serializer.encode(events)}
        models.flush_synced(lambda model: not serializer.has_ref(model))
        return patch | {"defs": self._new_definitions()}

    def close(self) -> None:
        """Let go of the object and its models, which Panel would otherwise keep for ever."""
        self._document.remove_on_change(self._collect)
        self._view._cleanup(self._root)
        state._views.pop(self._root.ref["id"], None)

    def _new_definitions(self) -> Any:
        """Describe each kind of component in the document that the page has yet to hear of."""
        kinds = {type(model) for model in self._document.models if isinstance(model, DataModel)}
        new = kinds - self._defined
        self._defined |= new
        return Serializer(deferred=False).encode(list(new))

    def _collect(self, event: DocumentChangedEvent) -> None:
        if isinstance(event, DocumentPatchedEvent) and event.setter != _PAGE:
            self._events.append(event)
            self._changed()
