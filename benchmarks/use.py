"""Times clicks and moves between lessons, and weighs the tab: python -m benchmarks.use

Each round uses every kind of control in every figure and question of every lesson, plays ten
games, and runs a notebook. A click is timed until Python's answer is painted, with its chart.
A click that starts a run, such as 10,000 rolls, is timed until the run's first results are
painted, and the runs' own lengths are reported apart. Memory is read from /proc, so it needs Linux.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.devtools import DevTools, chromium
from rollbank_site.host.builder.build import build
from rollbank_site.host.builder.prerender import load_site
from tests.browser.chromium import find_browser
from tests.browser.harness import serve

VISITOR = Path(__file__).with_name("visitor.js")
GAMES = ("toss-up", "greed") * 5
NOTEBOOK = "scratch/?project=bank-at-20-or-25"
TARGET_MS = 100
SLOWEST_NAMED = 10
REST_SECONDS = 40
"""Chromium puts off collecting its garbage until a page has been idle for about half a minute."""

Click = dict[str, Any]
"""One of `visitor.clicks`."""


def spread(milliseconds: Sequence[float]) -> str:
    nearly_all = statistics.quantiles(milliseconds, n=100, method="inclusive")[-1]
    return (
        f"median {statistics.median(milliseconds):.0f} ms, 99 in 100 within {nearly_all:.0f},"
        f" slowest {max(milliseconds):.0f}"
    )


def report_clicks(what: str, clicks: list[Click]) -> None:
    if len(clicks) > 1:
        results = [click["result"] for click in clicks]
        late = sum(result > TARGET_MS for result in results)
        print(f"  {len(clicks)} {what}: {spread(results)}; {late} over {TARGET_MS}")


def report(in_lessons: list[Click], in_games: list[Click]) -> None:
    clicks = in_lessons + in_games
    runs = [click for click in clicks if "run" in click]
    report_clicks("clicks in all", clicks)
    report_clicks("in games", in_games)
    report_clicks("in lessons", in_lessons)
    report_clicks("of those that start a run, to its first results", runs)
    if ended := [click["run"] for click in runs if click["run"] is not None]:
        print(
            f"  {len(ended)} runs ended in a median of"
            f" {statistics.median(ended):.0f} ms; {len(runs) - len(ended)} were stopped after 1 s"
        )
    print("  the slowest clicks:")
    for click in sorted(clicks, key=lambda click: -click["result"])[:SLOWEST_NAMED]:
        print(f"    {click['result']:4.0f} ms  {click['name']}")


async def report_memory(tools: DevTools, tab: str) -> None:
    at_once = await tools.tab_megabytes()
    await asyncio.sleep(REST_SECONDS)
    rested = await tools.tab_megabytes()
    await tools.collect_garbage(tab)
    await asyncio.sleep(2)
    collected = await tools.tab_megabytes()
    python = await tools.evaluate(tab, "rollbank.python.memory") / 1e6
    nodes = (await tools.call("Memory.getDOMCounters", tab))["nodes"]
    print(
        f"  the tab: {at_once:.0f} MB at once, {rested:.0f} after {REST_SECONDS} s at rest, and"
        f" {collected:.0f} after a forced collection (Python: {python:.0f} MB; {nodes} DOM nodes)"
    )


async def one_round(tools: DevTools, tab: str, lessons: list[str], number: int) -> None:
    async def visitor(function: str, *arguments: object) -> Any:
        return await tools.evaluate(tab, f"visitor.{function}(...{json.dumps(arguments)})")

    moves = []
    for path in lessons:
        moves.append(await visitor("open", path))
        await visitor("workLesson")
    in_lessons = await visitor("takeClicks")
    for seed, game in enumerate(GAMES, number * len(GAMES)):
        await visitor("open", f"play/{game}/?seed={seed}")
        await visitor("playGame")
    in_games = await visitor("takeClicks")
    await visitor("open", NOTEBOOK)
    await visitor("runNotebook")

    each = " ".join(f"{move:.0f}" for move in moves)
    lesson = "a new lesson" if number == 1 else "a lesson with all its steps open"
    print(f"  moving to {lesson}: median {statistics.median(moves):.0f} ms (each: {each})")
    report(in_lessons, in_games)
    await report_memory(tools, tab)


async def open_site(tools: DevTools, address: str) -> str:
    """Make a first visit, wait until the site is stored, and return the tab's session."""
    tab = await tools.new_tab()
    await tools.call("Page.navigate", tab, url=address)
    while not await tools.evaluate(tab, "!!document.querySelector('[data-ready][data-offline]')"):
        await asyncio.sleep(0.2)
    await tools.evaluate(tab, VISITOR.read_text(encoding="utf-8"))
    return tab


async def measure(program: str, address: str, lessons: list[str], rounds: int) -> None:
    async with chromium(program) as tools:
        tab = await open_site(tools, address)
        for number in range(1, rounds + 1):
            print(f"round {number}", flush=True)
            start = time.perf_counter()
            await one_round(tools, tab, lessons, number)
            print(f"  the round took {time.perf_counter() - start:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--site", type=Path, help="a built site to use, in place of a new build")
    args = parser.parse_args()
    lessons = [
        path
        for path, page in load_site().pages.items()
        if hasattr(page, "lesson") and path.startswith("lessons/")
    ]
    with sync_playwright() as playwright:
        program = find_browser() or playwright.chromium.executable_path
    with tempfile.TemporaryDirectory() as folder:
        if args.site is None:
            build(Path(folder))
        with serve(args.site or Path(folder)) as server:
            asyncio.run(measure(program, server.address, lessons, args.rounds))


if __name__ == "__main__":
    main()
