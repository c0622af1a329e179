"""Times the engine against its targets: `python -m benchmarks.engine [--browser SITE]`.

Natively each figure is CPU time, and each group of work gets a new Python. In the browser it is
wall time in the built site's worker, on the home page, which has asked the solver for nothing.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

WORK = Path(__file__).with_name("engine_work.py")
# In seconds: natively, and in the browser.
TARGETS = {
    "solve Toss Up": (2, 10),
    "solve Greed": (180, None),
    "first advice": (None, 1),
    "perfect move": (0.01, 0.1),
    "advice": (0.01, 0.1),
    "first in a turn": (0.01, 0.1),
    "first in a six-seat final round": (0.01, 0.1),
    "100,000 turns": (0.2, 1),
}


def native(groups):
    figures = {}
    for group in groups:
        command = [sys.executable, "-m", "benchmarks.engine_work", group]
        figures |= json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return figures


def in_browser(site, groups, once="data-opened"):
    """Time each group in a first visit of its own, once `<html>` has the attribute `once`."""
    from playwright.sync_api import sync_playwright

    from tests.browser.chromium import NO_OTHER_HOSTS, find_browser
    from tests.browser.harness import Tab, python_worker, serve, wait_for

    figures, source = {}, WORK.read_text("utf-8")
    with serve(site) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=[NO_OTHER_HOSTS])
        for group in groups:
            context = browser.new_context()
            page = Tab(context.new_page(), server.address).open("")
            wait_for(page, once)
            code = (
                f"import time; work = {{'__name__': 'work'}}; exec({source!r}, work); "
                f"work['run']({group!r}, time.perf_counter)"
            )
            figures |= json.loads(
                python_worker(page).evaluate("code => pyodide.runPython(code)", code)
            )
            context.close()
        server.shutdown()
    return figures


def cell(name, figures, column):
    if name not in figures:
        return "–"
    value = figures[name]
    if "(" in name:
        return f"{value:,.1f}"
    target = TARGETS.get(name.partition(":")[0], (None, None))[column]
    shown = f"{value * 1000:.1f} ms" if value < 0.1 else f"{value:.2f} s"
    return shown if target is None or value <= target else f"{shown} (over {target} s)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", type=Path, metavar="SITE", help="a built site to time too")
    parser.add_argument("--quick", action="store_true", help="don't solve Greed")
    args = parser.parse_args()
    groups = ["toss-up", "greed", "hot-dice", "house-rules"]
    here = native([*groups, "icepool", *([] if args.quick else ["solve-greed"])])
    there = in_browser(args.browser, groups) if args.browser else {}
    print("| work | native | browser |\n|---|---|---|")
    for name in here:
        print(f"| {name} | {cell(name, here, 0)} | {cell(name, there, 1)} |")


if __name__ == "__main__":
    main()
