"""Uses the site in Firefox and WebKit: python -m benchmarks.other_browsers

It plays both games, works through a lesson and runs a notebook.
It needs Selenium, geckodriver with Firefox, and WebKitWebDriver with a display.
"""

import argparse
import shutil
import tempfile
from pathlib import Path
from typing import Any

from selenium import webdriver

from benchmarks.use import NOTEBOOK
from rollbank_site.host.builder.build import build
from tests.browser.harness import serve

VISITOR = Path(__file__).with_name("visitor.js").read_text(encoding="utf-8")
LESSON = "lessons/ten-dice-at-once/"
AWAIT = (
    "Promise.resolve({}).then(arguments[0], (error) => arguments[0]({{ error: String(error) }}))"
)
RUN_CELL = """(async () => {
  document.querySelector("[data-cell-do=run]").click();
  await new Promise((resolve) => document.addEventListener("rollbank:drawn", resolve));
  return "ran";
})()"""
STOP_AND_INPUT = """(async () => {
  document.querySelector("[data-pace=whole]").click();
  await visitor.until(() => document.documentElement.hasAttribute("data-opened"));
  const cell = document.querySelector(".cell");
  const field = () => cell.querySelector(".cell-input input");
  const text = () => cell.querySelector(".slot > div > *").shadowRoot.textContent;
  const press = (name) => cell.querySelector(`[data-cell-do=${name}]`).click();
  async function type(source) {
    cell.scrollIntoView();
    cell.querySelector("textarea").dispatchEvent(new Event("focus"));
    await visitor.until(() => cell.querySelector(".cm-content"));
    cell.querySelector(".cm-content").textContent = source;
    await visitor.until(() => cell.querySelector("textarea").value === source);
  }
  await type("kept = 6; print(kept * 111); all(iter(lambda: True, False))");
  press("run");
  await visitor.until(() => text().includes("666") && cell.querySelector("[data-cell-do=stop]"));
  const start = performance.now();
  press("stop");
  await visitor.until(() => text().includes("variables are kept"));
  const stopMs = Math.round(performance.now() - start);
  await type("import time; time.sleep(0.2); input('Who?') + str(kept * 7)");
  press("run");
  await visitor.until(field);
  field().value = "Zoë";
  field().form.requestSubmit();
  await visitor.until(() => text().includes("Zoë42"));
  return { stopMs };
})()"""
SAVED = """(async () => {
  const html = document.documentElement;
  for (let tries = 0; tries < 300 && !html.matches("[data-offline][data-snapshot]"); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return { offline: "offline" in html.dataset, snapshot: "snapshot" in html.dataset };
})()"""


def start(name: str) -> Any:
    if name == "firefox":
        firefox = webdriver.FirefoxOptions()
        firefox.add_argument("-headless")
        firefox.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
        return webdriver.Firefox(firefox, webdriver.FirefoxService(shutil.which("geckodriver")))
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def try_out(driver: Any, address: str, screenshots: Path | None) -> None:
    def do(what: str, script: str) -> None:
        result = driver.execute_async_script(AWAIT.format(script))
        print(f"  {what}: {result}", flush=True)
        if screenshots:
            driver.save_screenshot(str(screenshots / f"{driver.name} {what}.png"))
        if isinstance(result, dict) and "error" in result:
            raise SystemExit(1)

    def load(what: str) -> None:
        driver.get(address)
        driver.execute_script(VISITOR)
        how = "({ ms: Math.round(performance.now()), restored: rollbank.python.restored })"
        do(what, f"visitor.ready().then(() => {how})")

    driver.set_script_timeout(400)
    driver.set_window_size(1200, 900)
    load("first visit")
    do("Stop and input", f"visitor.open('{LESSON}').then(() => {STOP_AND_INPUT})")
    do("saved", SAVED)
    load("return visit")
    if not driver.execute_script("return rollbank.python.restored"):
        raise SystemExit("The return visit did not start from the snapshot.")
    for game in ("toss-up", "greed"):
        do(game, f"visitor.open('play/{game}/?seed=1').then(visitor.playGame)")
    do("charts drawn", f"visitor.open('{LESSON}').then(visitor.workLesson)")
    do("a cell", RUN_CELL)
    do("a notebook", f"visitor.open('{NOTEBOOK}').then(visitor.runNotebook).then(() => 'ran')")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", choices=["firefox", "webkit"], action="append")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    parser.add_argument("--site", type=Path, help="a built site to use, in place of a new build")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if not args.site:
            build(Path(folder))
        with serve(args.site or Path(folder)) as server:
            for name in args.browser or ["firefox", "webkit"]:
                with start(name) as driver:
                    print(name, driver.capabilities["browserVersion"], flush=True)
                    try_out(driver, server.address, args.screenshots)


if __name__ == "__main__":
    main()
