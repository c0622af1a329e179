"""Times play under a table's own rules: python -m benchmarks.own_rules [PART...] [--site FOLDER]

device     solves six-dice tables to 10,000 on the game's page, while pressing its buttons
moves      times Owl's moves and the coach's view in the browser
ten-dice   solves ten-dice Greed natively, with this code and with release 0.1
published  solves the simple Farkle of Busche and Neller natively, and checks their figure

The first two need Linux, and build the site unless it is given.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.devtools import renderer_megabytes
from benchmarks.engine import in_browser
from rollbank import Greed, solve
from rollbank_site.host.builder.build import build
from rollbank_site.table.links import new_game_link
from tests.browser.chromium import launch
from tests.browser.harness import Tab, serve, wait_for
from tests.engine.expected import FIGURES

TOP = Path(__file__).parents[1]
RELEASE = "de60f76"
TABLES = {
    "Farkle with three 1s at 1,000": Greed.preset("Farkle").but(three_ones=1000),
    "the slowest table found": Greed.parse(
        "dice=6 hot_dice=yes three_ones=1950 straight=5000 three_pairs=4950 four_and_pair=4850 "
        "two_triples=4700 opening=1000"
    ),
}
SOLVE_TEN_DICE = """
import time
from rollbank import Greed
from rollbank.solver.two_player import solve_table
start = time.process_time()
for _ in solve_table(Greed()):
    pass
print(time.process_time() - start)
"""
# Chooses the coach that is not chosen, and waits until Python's answer is on the page.
TIMED_PRESS = """async (group) => {
  const button = group.querySelector("button[aria-pressed=false]"), start = performance.now();
  button.click();
  while (button.getAttribute("aria-pressed") !== "true") await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def verdict(value, target, unit):
    return f"{value:,.1f} {unit}" + ("" if value <= target else f" (OVER {target:,})")


@contextmanager
def built(site):
    with tempfile.TemporaryDirectory() as folder:
        if site is None:
            build(Path(folder))
        yield site or Path(folder)


def solve_on_the_page(browser, root, rules):
    tab = Tab(browser.new_context().new_page(), root)
    page, session = tab.open("play/"), browser.new_browser_cdp_session()
    wait_for(page, "data-offline")

    def renderers():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return [process for process in processes if process["type"] == "renderer"]

    cpu, start = sum(each["cpuTime"] for each in renderers()), time.perf_counter()
    before = renderer_megabytes(renderers())
    tab.open(new_game_link("", rules))
    presses, megabytes = [], []
    while not page.get_by_text("These rules are solved.").count():
        presses.append(page.get_by_role("region", name="Coach").evaluate(TIMED_PRESS))
        megabytes.append(renderer_megabytes(renderers()))
        page.wait_for_timeout(1000)
    seconds = time.perf_counter() - start
    cpu = sum(each["cpuTime"] for each in renderers()) - cpu
    page.context.close()
    return (
        f"{verdict(seconds, 60, 's')} ({cpu:.0f} s of the tab's CPU), "
        f"at most {verdict(max(megabytes), 400, 'MB')} "
        f"({before:.0f} before, {megabytes[-1]:.0f} at the end); "
        f"{len(presses)} presses answered in "
        f"{median(presses):.0f} ms (median), {max(presses):.0f} ms (slowest)"
    )


def device(site):
    with serve(site) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for name, rules in TABLES.items():
            print(f"{name}: {solve_on_the_page(browser, server.address, rules)}", flush=True)


def moves(site):
    groups = ["farkle", "six-hot", "ten-own", "ten-own-hot"]
    for name, seconds in in_browser(site, groups, once="data-offline").items():
        target = 1000 if name.startswith("first advice") else 100
        print(f"{name}: {verdict(seconds * 1000, target, 'ms')}")


def ten_dice():
    """Both solve at the same time, so that they meet the same load."""

    def begin(engine):
        environment = os.environ | {"PYTHONPATH": str(engine), "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-c", SOLVE_TEN_DICE]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)

    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "engine"], cwd=TOP)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        both = [begin(TOP / "engine"), begin(Path(folder, "engine"))]
        ours, released = (float(process.communicate()[0]) for process in both)
    print(
        f"ten-dice Greed: {ours:.1f} s of CPU, against {released:.1f} s for {RELEASE}: "
        f"{verdict(100 * ours / released, 100, '%')}"
    )


def published():
    case, start = FIGURES["own_rules"]["cases"][0], time.process_time()
    found = solve(Greed.parse(case["rules"])).first_player_wins
    print(f"simple Farkle: {found:.9f} in {time.process_time() - start:.1f} s of CPU")
    assert abs(found - case["first_player_wins"]) < 1e-6, case["first_player_wins"]


def main():
    in_a_browser = {"device": device, "moves": moves}
    native = {"ten-dice": ten_dice, "published": published}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="a built site")
    args = parser.parse_args()
    for part in args.parts or [*in_a_browser, *native]:
        if part in native:
            native[part]()
        elif part in in_a_browser:
            with built(args.site) as site:
                in_a_browser[part](site)
        else:
            parser.error(f"there is no part {part!r}")


if __name__ == "__main__":
    main()
