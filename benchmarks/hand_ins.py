"""Times the reading of 40 and 400 hand-ins in the browser: python -m benchmarks.hand_ins

The site is first saved for use offline, so that no download competes with a run. Each run then has
a fresh Python, empty records, a class list of that size, and a task of six questions and an
explanation. It is timed from pressing "Read the hand-ins", or choosing the files, through the
preview and "Add them", until the marks have been drawn. The CPU time of the browser's processes is
given too, since it depends less on what else the machine is doing.
"""

import argparse
import statistics
import tempfile
import time
from itertools import islice, product
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from rollbank_lessons.skills.contexts import NAMES
from rollbank_site.classroom.tasks.assignment import Assignment, ExplainItem, SkillItem
from rollbank_site.classroom.tasks.hand_in import FILE_HEADING
from rollbank_site.classroom.tasks.links import link_to_mark
from rollbank_site.host.builder.build import build
from tests.browser.chromium import launch
from tests.browser.harness import Tab, serve, wait_for
from tests.site.tasks.classroom import code_of, responses

SKILLS = "simple-probability two-dice complement mark-the-event tree-diagram no-memory"
TASK = Assignment("Homework", (*map(SkillItem, SKILLS.split()), ExplainItem("two-dice")), seed=1)


def class_of(size: int) -> dict[str, str]:
    """Each pupil's code, by name. Every third pupil has a wrong answer."""
    parts = product(("son", "ova", "ez"), NAMES, NAMES)
    names = [f"{first} {last}{ending}" for ending, last, first in islice(parts, size)]
    return {name: code_of(name, {} if n % 3 else {2: "1/11"}, TASK) for n, name in enumerate(names)}


def cpu_seconds(browser: Browser) -> float:
    answer = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return sum(process["cpuTime"] for process in answer["processInfo"])


def prepare(tab: Tab, codes: dict[str, str]) -> None:
    """Load the results page afresh, with only the task and a list of the pupils in `codes`."""
    page = tab.page
    page.goto(f"{tab.root}licences.txt")
    page.evaluate("localStorage.clear()")
    page.goto(tab.root + link_to_mark(TASK))
    tab.ready()
    wait_for(page, "data-offline")
    tab.press("Class list")
    page.get_by_label("Its pupils").fill("\n".join(codes))
    tab.press("Go on")
    tab.press("Use these names")


def seconds_to_read(
    browser: Browser, tab: Tab, codes: dict[str, str], as_files: bool
) -> tuple[float, float]:
    """Return the seconds on the clock, and the seconds of CPU."""
    prepare(tab, codes)
    page = tab.page
    page.get_by_label("Paste the form").fill(responses(*codes.items()))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"roll-or-bank-hand-in-{name}.txt") for name in codes]
        for file, code in zip(files, codes.values(), strict=True):
            file.write_text(f"{FILE_HEADING}\n\n{code}\n", encoding="utf-8")
        cpu, start = cpu_seconds(browser), time.perf_counter()
        if as_files:
            page.locator("#collect [type=file]").set_input_files(files)
        else:
            page.locator("#collect button").click()
        page.locator("[data-do=add]").click()
        page.locator("#collect .note.green").wait_for()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        seconds = time.perf_counter() - start, cpu_seconds(browser) - cpu
    expect(page.locator("#stats")).to_contain_text(f"{len(codes)} of {len(codes)}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--sizes", type=int, nargs="+", default=[40, 400])
    parser.add_argument("--site", type=Path, help="a built site; without it, one is built")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if not options.site:
            build(Path(folder))
        with serve(options.site or Path(folder)) as server:
            browser = launch(playwright)
            tab = Tab(browser.new_page(), server.address)
            print("Saving the site for use offline", flush=True)
            wait_for(tab.open("classroom/results/"), "data-offline")
            for as_files, size in product((False, True), options.sizes):
                codes = class_of(size)
                runs = [seconds_to_read(browser, tab, codes, as_files) for _ in range(options.runs)]
                source = "files" if as_files else "rows of a pasted sheet"
                clock, cpu = map(statistics.median, zip(*runs, strict=True))
                print(f"{size} {source}: median {clock:.2f} s, and {cpu:.2f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
