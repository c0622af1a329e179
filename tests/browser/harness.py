"""Serves the built site under a sub-path, and drives it in a browser that reaches no other host."""

import re
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, expect

from rollbank_site.host.builder.prerender import load_site
from rollbank_site.host.builder.server import Handler, Server

SUB_PATH = "some/school/dice"
SOURCE = Path(__file__).parents[2] / "site/rollbank_site"
START_MS = 120_000
HOLD_WORKER = """{
  const { postMessage } = Worker.prototype, held = [];
  if (!sessionStorage.released) Worker.prototype.postMessage = function (...message) {
    held.push(() => postMessage.apply(this, message));
  };
  window.releaseWorker = () => {
    sessionStorage.released = "yes";
    Worker.prototype.postMessage = postMessage;
    held.forEach((post) => post());
  };
}"""
SHOW_WHOLE_LESSONS = """new MutationObserver(() => {
  const lesson = document.querySelector("[data-steps]:not([data-seen])");
  for (const name of ["data-seen", "data-whole"]) lesson?.setAttribute(name, "");
}).observe(document, { childList: true, subtree: true })"""


@contextmanager
def serve(folder: Path, handler=Handler):
    """Serve `folder` on the loopback address until the block ends."""
    with Server(folder, handler=handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def import_source(page, path):
    """Return a script that imports a module's source, since a build joins it to others."""

    def address(file):
        text = file.read_text(encoding="utf-8")
        text = re.sub(r'(?<=from ")\.[^"]+', lambda found: address(file.parent / found[0]), text)
        blob = "text => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }))"
        return page.evaluate(blob, text)

    return f"import('{address(SOURCE / path)}')"


def wait_for(page, attribute):
    page.wait_for_selector(f"html[{attribute}]", state="attached", timeout=START_MS)


def code_of(cell):
    """The field that holds a cell's code, for `to_have_value`. CodeMirror keeps it up to date."""
    return cell.locator(".editor textarea")


def python_worker(page):
    """The worker in which Python runs. Another, which decodes packs, comes and goes."""
    for worker in page.workers:
        with suppress(Error):
            if worker.evaluate("'pyodide' in self"):
                return worker
    raise AssertionError("Python has not started.")


def start_cell(page, source):
    """Type `source` into the page's first editable cell, and run it."""
    field = page.get_by_label("Python code").first
    field.fill(source)
    field.press("Shift+Enter")


def run_cell(page, source):
    """Like `start_cell`, but wait for the cell's output and return it."""
    start_cell(page, source)
    expect(page.locator("[data-queued]")).to_have_count(0, timeout=START_MS)
    return page.locator(".cell .output").first


class Tab:
    """One browser tab on the site. `complaints` gathers console errors and stray requests.

    Every lesson shows all its steps, unless `in_steps` leaves them as a learner finds them.
    """

    def __init__(self, page, root, in_steps=False):
        if not in_steps:
            page.context.add_init_script(SHOW_WHOLE_LESSONS)
        self.page, self.root, self.complaints = page, root, []
        page.set_default_timeout(30_000)
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("request", self._check)

    def _hear(self, message):
        if message.type in ("error", "warning"):
            self.complaints.append(message.text)

    def _check(self, request):
        if not request.url.startswith((self.root, "blob:", "data:")):
            self.complaints.append(f"asked for {request.url}")

    def open(self, path):
        """Go to a page as a link would, which keeps Python running, and wait for its controls."""
        if self.page.url.startswith(self.root):
            self.page.evaluate("address => rollbank.router.go(address)", self.root + path)
        else:
            self.page.goto(self.root + path)
        return self.ready()

    @contextmanager
    def asleep(self, path):
        """Load a page, and keep Python from starting until the block ends."""
        self.page.add_init_script(HOLD_WORKER)
        self.page.goto(self.root + path)
        self.page.wait_for_function("globalThis.rollbank")
        yield self.page
        self.page.evaluate("releaseWorker()")
        self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        wait_for(self.page, "data-opened")
        return self.page

    def settle(self):
        """Wait until Python has answered every click so far."""
        expect(self.page.locator(".live[data-waiting]")).to_have_count(0)

    def count_nodes(self):
        """The number of DOM nodes that survive garbage collection, on the page or off it."""
        session = self.page.context.new_cdp_session(self.page)
        session.send("HeapProfiler.collectGarbage")
        return session.send("Memory.getDOMCounters")["nodes"]

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name, within=None):
        self.button(name, within).click()
        self.settle()


def page_paths():
    """The path of every page of the site."""
    return list(load_site().pages)
