"""Answers the page's messages. In both directions they are JSON text; `main.js` is the other end.

Each request to open a page has a number, its "visit". Every message carries the latest one, so
that each side can ignore what was meant for an earlier page.
"""

import json
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import Any
from urllib.parse import parse_qsl

from rollbank_lessons.kit import Store, Visit
from rollbank_site.page import Live
from rollbank_site.runtime.worker.open_page import OpenPage
from rollbank_site.website import Site

KEPT_PAGES = 5
"""How many pages keep their figures for Back and Forward, counting the one on the screen."""


class Bridge:
    """Opens pages, and passes changes between their figures and the browser.

    Args:
        site: The pages.
        send: Sends one message to the browser.
        panel_files: The address of the folder that holds Panel's stylesheets.
    """

    def __init__(self, site: Site, send: Callable[[str], None], panel_files: str) -> None:
        self._site = site
        self._send = send
        self._panel_files = panel_files
        self._visit_number = 0
        self._kept: dict[str, OpenPage] = {}  # By the router's id, with the latest last.
        self._page: OpenPage | None = None
        self._unsent: Iterator[str] = iter(())
        self._receiving = False
        self._working: dict[str, Any] = {}

    def receive(self, text: str) -> None:
        """Handle one message, and then send all that it changed."""
        message = json.loads(text)
        kind, visit_number = message.pop("type"), message.pop("visit")
        self._receiving = True
        try:
            if kind == "open":
                self._visit_number = visit_number
                self._open(**message)
            elif self._page and visit_number == self._visit_number:
                with self._page.hearing():
                    getattr(self, f"_on_{kind}")(self._page, **message)
        except BaseException as error:  # A learner's exit() or Stop may be reached from a control.
            if kind in ("open", "next"):
                self._post("failed", fault="page", detail=traceback.format_exc())
            elif kind == "request":
                self._post("reply", number=message["number"], error=traceback.format_exc())
            elif isinstance(error, KeyboardInterrupt):
                self._notify("Stopped. Your variables are kept.")
            else:
                self._post("error", trace=traceback.format_exc())
        finally:
            self._receiving = False
            self._flush()

    def _open(
        self,
        id: str,
        address: dict[str, str],
        stored: dict[str, str],
        answers: list[dict[str, Any]],
        left: dict[str, Any] | None,
        working: dict[str, Any] | None = None,
    ) -> None:
        """Open a page, or return to it as it was left.

        Args:
            id: The router's name for this opening of the page. Back and Forward repeat it.
            address: The page's `path`, `root`, `query` and `fragment`.
            stored: The text of every saved record, by name.
            answers: Answers given on earlier pages that Python has yet to hear.
            left: The `id` of the page just left, and the `entries` in its forms.
            working: The `name` and `role` of whoever works in this tab.
        """
        if self._page:
            self._page.empty_added_slots()
        self._working = working or {}
        self._page = None
        if left and left["id"] in self._kept:
            self._kept[left["id"]].entries = left["entries"]
        stored = self._deliver(answers, stored)
        for kept_id, kept in list(self._kept.items()):
            if not kept.catch_up(stored):
                self._kept.pop(kept_id).close()

        page = self._kept.pop(id, None) or self._new_page(address, stored)
        self._page = self._kept[id] = page
        while len(self._kept) > KEPT_PAGES:
            self._kept.pop(next(iter(self._kept))).close()
        self._unsent = page.slots()
        page.requests.show = partial(self._show, page)
        with page.hearing():
            self._on_next(page)

    def _deliver(self, answers: list[dict[str, Any]], stored: dict[str, str]) -> dict[str, str]:
        """Open the answers' pages unseen, let them save the answers, and return the records."""
        for address, on_one_page in groupby(answers, lambda answer: answer["address"]):
            page = self._new_page(address, stored)
            with page.visit.active():
                for answer in on_one_page:
                    if answer["slot"] in page.slots():
                        page.wake(answer["slot"], [answer["press"]])
            page.close()
            stored = page.visit.store.texts
        return stored

    def _new_page(self, address: dict[str, str], stored: dict[str, str]) -> OpenPage:
        role = self._working.get("role", "alone")
        visit = Visit(
            path=address["path"],
            root=address["root"],
            query=dict(parse_qsl(address["query"])),
            fragment=address["fragment"],
            store=Store(
                stored,
                notify=self._notify,
                tell_page=self._post,
                role=role,
                learner=self._working["name"] if role == "learner" else "",
            ),
            notify=self._notify,
            flush=self._flush,
            show_query=lambda query: self._post("query", query=query),
        )
        return OpenPage(self._site.pages[visit.path], visit, self._panel_files, self._changed)

    def _on_next(self, page: OpenPage) -> None:
        """Send one more figure. The page asks for each in turn, so clicks are heard between."""
        slot = next(self._unsent, None)
        if slot is None:
            self._post("opened")
        else:
            self._post_document("mount", page, slot, entries=page.entries.get(slot))

    def _on_request(
        self, page: OpenPage, number: int, name: str, arguments: dict[str, Any]
    ) -> None:
        value = page.requests.functions[name](**arguments)
        self._flush()
        self._post("reply", number=number, value=value)

    def _show(self, page: OpenPage, slot: str, live: Live | None) -> None:
        page.fill_added_slot(slot, live)
        if live is not None:
            self._post_document("added", page, slot)

    def _on_undrawn(self, page: OpenPage, slot: str, cause: str) -> None:
        """Draw a cell afresh without its objects, which could not be sent or drawn."""
        if slot in page.mounts:
            page.mounts[slot].withdraw(cause)
            self._post_document("added", page, slot)

    def _on_patch(self, page: OpenPage, slot: str, patch: Any) -> None:
        if slot in page.mounts:  # A slot that a script added may have been emptied since.
            page.mounts[slot].apply(patch)

    def _on_wake(self, page: OpenPage, slot: str, messages: list[dict[str, Any]]) -> None:
        page.wake(slot, messages)

    def _on_stored(self, page: OpenPage, name: str, text: str | None) -> None:
        page.visit.store.changed(name, text)

    def _on_store_answer(self, page: OpenPage, ticket: str, answer: Any) -> None:
        page.visit.store.answered(ticket, answer)

    def _notify(self, text: str) -> None:
        self._post("notice", text=text)

    def _changed(self) -> None:
        if not self._receiving:  # A timer or a task made the change, so no flush is on its way.
            self._flush()

    def _flush(self) -> None:
        if not (page := self._page):
            return
        for slot, mount in page.mounts.items():
            try:
                patch = mount.take_patch()
            except Exception as error:
                if not mount.can_withdraw:
                    raise
                self._on_undrawn(page, slot, str(error))
            else:
                if patch:
                    self._post("patch", slot=slot, patch=patch, canWithdraw=mount.can_withdraw)

    def _post_document(self, kind: str, page: OpenPage, slot: str, **more: object) -> None:
        mount = page.mounts[slot]
        try:
            document = mount.take_document()
        except Exception as error:
            if not mount.can_withdraw:
                raise
            mount.withdraw(str(error))
            document = mount.take_document()
        self._post(kind, slot=slot, document=document, canWithdraw=mount.can_withdraw, **more)

    def _post(self, kind: str, **message: object) -> None:
        self._send(json.dumps({"type": kind, "visit": self._visit_number, **message}))
