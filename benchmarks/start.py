"""Times the site's start: python -m benchmarks.start [--baseline FOLDER] [--peer]

Each round makes a first visit in a new browser profile, and then a return visit in the restarted
browser. A visit is timed from the request for the page until its controls answer. `--baseline`
names another build, such as an earlier release, to time in the same rounds. `--peer` adds
JupyterLite, which is timed until its first cell has run.
"""

import argparse
import gzip
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Playwright, sync_playwright

from benchmarks import peer
from rollbank_site.host.builder.build import build
from rollbank_site.host.builder.server import Handler
from tests.browser.chromium import NO_OTHER_HOSTS, find_browser
from tests.browser.harness import serve

PAGES = ("lessons/playing-toss-up/", "play/toss-up/")
LINES = {"loopback": None, "5 Mbit/s": 5e6 / 8}
ROUND_TRIP = 0.02
CHUNK = 32_768
NOTE_READY = """new MutationObserver(() => {
  if (document.documentElement.hasAttribute("data-ready")) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""


class Start(NamedTuple):
    """A page to time. `note_ready` is a script that sets `readyAt`, and `stored` is a selector
    that matches once the site has saved what it keeps for the next visit."""

    name: str
    folder: Path
    page: str
    note_ready: str = NOTE_READY
    stored: str = "html[data-offline][data-snapshot]"


@cache
def gzipped_size(data: bytes) -> int:
    return min(len(data), len(gzip.compress(data, 6)))


class Line:
    """One connection that all requests share. A file costs what it would if the host gzipped it."""

    def __init__(self, bytes_a_second: float | None) -> None:
        self.rate = bytes_a_second
        self.sent: list[tuple[float, int]] = []
        self._free_at = 0.0
        self._lock = threading.Lock()

    def handler(self) -> type[Handler]:
        line = self

        class Throttled(Handler):
            def copyfile(self, source: Any, output: Any) -> None:
                data = source.read()
                size = gzipped_size(data)
                line.sent.append((time.time(), size))
                time.sleep(ROUND_TRIP if line.rate else 0)
                for start in range(0, len(data), CHUNK):
                    chunk = data[start : start + CHUNK]
                    line.wait(len(chunk) * size / len(data))
                    output.write(chunk)

        return Throttled

    def wait(self, size: float) -> None:
        if self.rate:
            with self._lock:
                self._free_at = until = max(self._free_at, time.time() - 0.01) + size / self.rate
            time.sleep(max(0, until - time.time()))

    def megabytes(self, since: float, until: float) -> float:
        return sum(size for at, size in self.sent if since <= at < until) / 1e6


def visit(
    playwright: Playwright, profile: str, address: str, start: Start, line: Line, stay: bool
) -> dict[str, float]:
    """With `stay`, wait until the site has saved what it keeps for the next visit."""
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=find_browser(), args=[NO_OTHER_HOSTS]
    )
    page = browser.pages[0]
    page.set_default_timeout(300_000)
    page.add_init_script(start.note_ready)
    page.wait_for_timeout(1000)  # Let the browser finish its own start.
    page.goto(address + start.page)
    page.wait_for_function("window.readyAt", polling=200)
    began, seconds = page.evaluate("[performance.timeOrigin / 1000, readyAt / 1000]")
    rate = line.rate
    if stay:
        line.rate = None  # What follows is not timed.
        page.wait_for_selector(start.stored, state="attached")
    browser.close()
    line.rate = rate
    return {
        "s": seconds,
        "MB until ready": line.megabytes(began, began + seconds),
        "MB afterwards": line.megabytes(began + seconds, time.time()),
    }


def compare(playwright: Playwright, starts: list[Start], rate: float | None, rounds: int) -> None:
    line = Line(rate)
    results = defaultdict(list)
    for _, start in product(range(rounds), starts):
        with serve(start.folder, line.handler()) as host, tempfile.TemporaryDirectory() as profile:
            for kind in ("first", "return"):
                figures = visit(playwright, profile, host.address, start, line, kind == "first")
                results[f"{start.name}, {kind} visit"].append(figures)
    for name, runs in results.items():
        medians = (f"{statistics.median(run[key] for run in runs):.2f} {key}" for key in runs[0])
        each = " ".join(f"{run['s']:.1f}" for run in runs)
        print(f"  {name}: {', '.join(medians)} (runs: {each})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--page", action="append", help=f"default: {' and '.join(PAGES)}")
    parser.add_argument("--line", choices=LINES, action="append", help="default: both")
    parser.add_argument("--baseline", type=Path, help="the folder of another build")
    parser.add_argument("--peer", action="store_true", help="also time JupyterLite")
    parser.add_argument("--site", type=Path, help="a built site to use, in place of a new build")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if not args.site:
            build(Path(folder))
        sites = {"this build": args.site or Path(folder), "baseline": args.baseline}
        starts = [
            Start(f"{page} in {name}", site, page)
            for page in args.page or PAGES
            for name, site in sites.items()
            if site
        ]
        if args.peer:
            starts.append(Start("JupyterLite", peer.built(), peer.PAGE, peer.NOTE_READY, "html"))
        # Compressing a file in the middle of a visit would slow it.
        for site in {start.folder for start in starts}:
            for path in filter(Path.is_file, site.rglob("*")):
                gzipped_size(path.read_bytes())
        for name in args.line or LINES:
            print(f"{name}, median of {args.rounds}", flush=True)
            compare(playwright, starts, LINES[name], args.rounds)


if __name__ == "__main__":
    main()
