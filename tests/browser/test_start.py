"""Starting, starting again, and working without a network."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from rollbank_site.host.builder.server import Handler
from tests.browser.harness import START_MS, page_paths, python_worker, serve, wait_for

MB = 1_000_000
FREE_ROLL = "import random; random.random()"
PLACE = "slot => [slot.offsetLeft, slot.offsetTop, slot.offsetWidth, slot.offsetHeight]"
# Cuts the snapshot short, or else misspells the text "_on_", by which the bridge finds its methods.
DAMAGE_SNAPSHOT = """async (cutShort) => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const database = await done(indexedDB.open("rollbank-snapshot"));
  const store = () => database.transaction("snapshots", "readwrite").objectStore("snapshots");
  const saved = await done(store().get(rollbank.root));
  const bytes = new Uint8Array(await saved.memory.arrayBuffer());
  const word = new TextEncoder().encode("_on_\\0");
  let found = 0;
  for (let at = 0; at < bytes.length; at += 4) {
    if (bytes[at] === word[0] && word.every((byte, n) => bytes[at + n] === byte)) {
      bytes[at + 1]++;
      found++;
    }
  }
  const memory = new Blob([cutShort ? bytes.slice(0, 999) : bytes]);
  await done(store().put({ ...saved, memory }, rollbank.root));
  return found;
}"""
CUT_OFF = """async (pattern) => {
  const cache = await caches.open((await caches.keys())[0]);
  const requests = (await cache.keys()).filter(({ url }) => url.match(pattern));
  for (const request of requests) {
    const file = await (await cache.match(request)).blob();
    await cache.put(request, new Response(file.slice(0, file.size / 2, file.type)));
  }
  return requests.length;
}"""
# Changes a stored file's bytes, but not its length or its headers.
OVERWRITE = """async (name) => {
  const cache = await caches.open((await caches.keys())[0]);
  const request = (await cache.keys()).find(({ url }) => url.endsWith(name));
  const file = await cache.match(request);
  await cache.put(request, new Response((await file.bytes()).fill(0, 1000, 9000), file));
}"""
EMPTY_CACHES = "caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))"


def logging_handler(log):
    class Logging(Handler):
        def copyfile(self, source, output):
            data = source.read()
            log.append((self.path, len(data)))
            output.write(data)

    return Logging


def faces(tab):
    tab.press("Roll")
    return tab.page.get_by_role("img", name=re.compile("^(green|yellow|red)$")).evaluate_all(
        "dice => dice.map(die => die.ariaLabel).join()"
    )


def test_a_first_visit_then_a_return_then_no_network(built, new_tab):
    log = []
    with serve(built, logging_handler(log)) as server:
        tab = new_tab(server.address)

        # A click on a sleeping control is honoured once, when it wakes.
        with tab.asleep("?seed=3") as page:
            expect(page.locator(".asleep[data-slot=taster]")).to_have_count(1)
            expect(page.get_by_text("Waking the dice")).to_be_visible()
            page.evaluate("document.fonts.ready")
            before = page.locator("[data-slot=taster]").evaluate(PLACE)
            tab.button("Roll").click()
            tab.button("Roll").click()
        expect(page.get_by_text(re.compile(r"You have \d+ points"))).to_be_visible()
        expect(page.locator("#throw-1")).to_be_visible()
        assert page.locator("[data-slot=taster]").evaluate(PLACE) == before
        assert not page.evaluate("rollbank.python.restored")

        wait_for(page, "data-offline")
        wait_for(page, "data-snapshot")
        expect(page.get_by_text("Ready to work offline")).to_be_visible()
        asked = [path for path, _ in log]
        until_ready = log[: next(n for n, path in enumerate(asked) if "service-worker" in path)]
        assert sum(size for path, size in until_ready if path.endswith(".bin")) <= 7.3 * MB
        assert not [
            path for path, _ in until_ready if re.search(r"(figures|table|extras).*\.bin", path)
        ]

        # A return visit downloads nothing, starts from the snapshot, and has new dice.
        log.clear()
        seen = set()
        for _ in range(2):
            page.goto(server.address)
            tab.ready()
            assert page.evaluate("rollbank.python.restored")
            draw = python_worker(page).evaluate("code => pyodide.runPython(code)", FREE_ROLL)
            seen |= {draw, faces(tab) + faces(tab) + faces(tab)}
        assert len(seen) == 4
        assert len(page.workers) == 1, "nothing had to be decoded from Brotli"
        assert [path for path, _ in log if "service-worker" not in path] == []

    page.context.set_offline(True)
    page.goto(server.address + "play/greed/")
    tab.ready()
    for path in page_paths():
        tab.open(path)
        expect(page.locator("h1").first).to_be_attached()
    # No page needed the extras in order to open, but a learner's import gets them.
    waiting = "import os; not {'extras', 'help'} & set(os.listdir('/lib/python3.14/installed'))"
    assert python_worker(page).evaluate("code => pyodide.runPython(code)", waiting)
    deferred = "import panel.io.resources as r; r.LOGOUT_TEMPLATE.render(PANEL_CDN='')"
    assert "<html" in python_worker(page).evaluate("code => pyodide.runPython(code)", deferred)
    sample = "import numpy.random; int(numpy.random.default_rng(1).integers(5, 6))"
    assert python_worker(page).evaluate("code => pyodide.runPython(code)", sample) == 5
    rest_of_panel = (
        "import panel, os; panel.widgets.IntSlider(); os.listdir('/lib/python3.14/installed')"
    )
    installed = python_worker(page).evaluate(
        "code => pyodide.runPython(code).toJs()", rest_of_panel
    )
    assert "extras" in installed and "help" not in installed
    assert tab.complaints == []


@pytest.mark.parametrize("damage", ["so that it can't start", "so that no page opens"])
def test_a_damaged_snapshot_is_replaced_and_plain_http_needs_no_service_worker(new_tab, damage):
    tab = new_tab()
    page = tab.page
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    wait_for(tab.open(""), "data-snapshot")
    assert page.evaluate(DAMAGE_SNAPSHOT, "start" in damage)
    tab.reload()
    assert not page.evaluate("rollbank.python.restored")
    assert faces(tab).count(",") == 9
    expect(page.get_by_text("Ready to work offline")).to_be_hidden()
    wait_for(page, "data-snapshot")
    assert tab.reload().evaluate("rollbank.python.restored")


def test_damaged_or_emptied_cache_storage_mends_itself_and_the_footer_is_true(built, new_tab):
    class Host(Handler):
        is_down = False

        def do_GET(self):
            return self.send_error(503) if self.is_down else super().do_GET()

    with serve(built, Host) as server:
        tab = new_tab(server.address)
        page = tab.open("")
        wait_for(page, "data-offline")
        assert page.evaluate(EMPTY_CACHES) == [True]
        wait_for(tab.reload(), "data-offline")
        assert page.evaluate(CUT_OFF, r"/main\.js|wasm\.bin|extras\.bin|/glossary/") == 4
        wait_for(tab.reload(), "data-offline")
        page.evaluate(OVERWRITE, "wasm.bin")
        wait_for(tab.reload(), "data-offline")

        Host.is_down = True
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.goto(server.address + "glossary/")
        expect(page.get_by_text("Ready to work offline")).to_be_visible(timeout=START_MS)
        page.evaluate(EMPTY_CACHES)
        page.evaluate("rollbank.restart()")
        expect(page.get_by_text("Ready to work offline")).to_be_hidden()


def test_a_new_release_replaces_the_old_whole_and_keeps_saved_work(built, new_tab, tmp_path):
    folder = shutil.copytree(built, tmp_path / "site")
    (old,) = (path.name for path in (folder / "static").iterdir())
    new = "0" * len(old)
    log = []
    with serve(folder, logging_handler(log)) as server:
        tab = new_tab(server.address)
        page = tab.open("")
        wait_for(page, "data-offline")
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        log.clear()
        page.evaluate("rollbank.storage.write('note', 'mine')")

        def release(*paths):
            for path in paths:
                text = path.read_bytes().replace(old.encode(), new.encode())
                path.write_bytes(text.replace(b'BUILD = "', b'BUILD = "next '))

        def update():
            return page.evaluate(
                """async () => {
                  const { installing } = await (await navigator.serviceWorker.ready).update();
                  while (!["activated", "redundant"].includes(installing.state)) {
                    await new Promise((changed) => installing.onstatechange = changed);
                  }
                  return installing.state;
                }"""
            )

        def kept_release():
            return page.evaluate("fetch('./').then(page => page.text())").split('data-release="')[
                1
            ][: len(old)]

        # Half uploaded: the new service worker and scripts, but the old pages.
        (folder / "static" / old).rename(folder / "static" / new)
        release(folder / "service-worker.js")
        assert update() == "redundant"
        assert kept_release() == old

        release(*folder.rglob("index.html"))
        assert update() == "activated"
        expect(page.get_by_text("A new version of this site is ready")).to_be_visible()
        page.get_by_role("link", name="Play Toss Up").click()
        expect(page.locator("html")).to_have_attribute("data-release", new)
        tab.ready()
        loaded = page.evaluate("performance.getEntriesByType('resource').map(file => file.name)")
        assert not [name for name in loaded if old in name]
        assert page.evaluate("rollbank.storage.read('note')") == "mine"
        assert [path for path, _ in log if path.startswith("/runtime/")] == []


def test_a_page_sets_up_only_the_libraries_that_it_uses(new_tab):
    tab = new_tab()
    page = tab.open("play/toss-up/")
    tab.press("Roll")
    assert not page.evaluate("'Panel' in Bokeh"), "a figure with no plot needs few models"
    linear_algebra = "import sys; hasattr(sys.modules['numpy.linalg._umath_linalg'], '__file__')"
    assert not python_worker(page).evaluate("code => pyodide.runPython(code)", linear_algebra)

    tab.open("lessons/one-die-many-rolls/")
    page.locator("[data-plot]").first.scroll_into_view_if_needed()
    expect(page.locator("[data-plot] canvas").first).to_be_visible()
    assert page.evaluate("'Panel' in Bokeh && 'Widgets' in Bokeh")
    assert tab.complaints == []


def test_a_lesson_names_the_modules_of_its_quiz_for_the_snapshot(built):
    html = (built / "lessons/playing-toss-up/index.html").read_text(encoding="utf-8")
    assert "rollbank_lessons.learning.quiz" in re.search('data-imports="(.*?)"', html)[1].split()


def test_python_starts_once_a_visit_and_back_works(tab):
    page = tab.page
    worker = python_worker(page)
    page.get_by_role("link", name="Play Greed").click()
    expect(page).to_have_url(tab.root + "play/greed/")
    tab.ready()
    page.go_back()
    expect(page.get_by_role("heading", name="Roll again, or bank your points?")).to_be_visible()
    tab.ready()
    assert python_worker(page) is worker
    assert faces(tab).count(",") == 9


def test_a_double_click_rolls_once(tab):
    page = tab.open("?seed=3")
    tab.button("Roll").dblclick(delay=120)
    tab.settle()
    expect(page.locator("#throw-1")).to_be_visible()


def test_the_offline_download_gives_way_to_a_wait_and_then_finishes(new_tab):
    tab = new_tab()
    tab.page.add_init_script(
        """navigator.locks?.request("waiting for a file", { mode: "shared" },
          () => new Promise((resolve) => (window.endWait = resolve)))"""
    )
    page = tab.open("")
    page.evaluate(
        """async () => {
          while ((await navigator.locks.query()).pending.length < 3) {
            await new Promise((resolve) => setTimeout(resolve, 50));
          }
        }"""
    )
    assert page.locator("html").get_attribute("data-offline") is None
    page.evaluate("endWait()")
    wait_for(page, "data-offline")
    assert page.evaluate("navigator.locks.query()") == {"held": [], "pending": []}
