"""Each fault gets a plain message, the text stays readable, and a retry helps where it can."""

import socket

import pytest
from playwright.sync_api import expect

from rollbank_site.host.builder.server import Handler
from tests.browser.harness import START_MS, python_worker, serve


def expect_message(page, words):
    expect(page.locator("#fault")).to_contain_text(words, use_inner_text=True, timeout=START_MS)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(page.get_by_text("Waking the dice")).to_be_hidden()


def faulty_handler(faults):
    class Faulty(Handler):
        def do_GET(self):
            fault = faults.get(self.path.rsplit("/", 1)[-1])
            if fault is None:
                return super().do_GET()
            if fault == "missing":
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", "1000" if fault == "dropped" else "10")
            self.end_headers()
            self.wfile.write(b"\x1f\x8b\x08" + bytes(7))
            self.close_connection = True
            return self.connection.shutdown(socket.SHUT_WR)

    return Faulty


def test_missing_cut_off_and_dropped_files_then_a_retry(built, new_tab):
    faults = {"main.js": "missing"}
    with serve(built, faulty_handler(faults)) as server:
        tab = new_tab(server.address, service_workers="block")
        page = tab.page
        page.goto(server.address)
        expect_message(page, "missing or blocked (main.js, error 404)")
        for name, fault, words in [
            ("wasm.bin", "missing", "missing or blocked (wasm.bin, error 404)"),
            ("python.bin", "cut off", "cut off or damaged (python.bin)"),
            ("panel.bin", "dropped", "connection dropped"),
            ("charts.bin", "cut off", "cut off or damaged (charts.bin)"),
        ]:
            faults.clear()
            faults[name] = fault
            tab.button("Try again").click()
            expect_message(page, words)
        faults.clear()
        tab.button("Try again").click()
        tab.ready()
        tab.press("Roll")
        expect(page.locator("#throw-1")).to_be_visible()
        expect(page.locator("#fault")).to_be_hidden()


def test_a_missing_worker_script_is_named_and_then_fetched_again(built, new_tab):
    faults = {"worker.js": "missing"}
    with serve(built, faulty_handler(faults)) as server:
        tab = new_tab(server.address, service_workers="block")
        tab.page.goto(server.address)
        expect_message(tab.page, "missing or blocked (worker.js, error 404)")
        faults.clear()
        tab.button("Try again").click()
        tab.ready()


def test_a_worker_that_crashes_or_goes_silent_can_be_replaced(tab):
    page = tab.page
    python_worker(page).evaluate("setTimeout(() => { throw new Error('out of memory') })")
    expect_message(page, "The dice have stopped working")
    assert all("out of memory" in line for line in tab.complaints)
    tab.complaints.clear()
    tab.button("Try again").click()
    tab.ready()

    python_worker(page).evaluate("setTimeout(close)")
    tab.button("Roll").click()
    expect_message(page, "The dice aren't answering")
    tab.button("Try again").click()
    tab.ready()
    tab.press("Roll")
    expect(page.locator("#throw-1")).to_be_visible()


def test_a_page_opens_offline_without_the_packs_that_only_other_pages_need(built, new_tab):
    with serve(built, faulty_handler({"site-notebook-assist.bin": "missing"})) as server:
        tab = new_tab(server.address, service_workers="block")
        tab.page.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
        tab.open("")
        tab.press("Roll")
        expect(tab.page.locator("#throw-1")).to_be_visible()


def test_a_game_outlives_the_worker_with_the_same_dice(tab):
    page = tab.open("play/greed/")
    tab.press("Roll")
    dice = page.get_by_role("group", name="Dice on the table")
    before = dice.aria_snapshot()
    page.evaluate("rollbank.restart()")
    tab.ready()
    assert dice.aria_snapshot() == before
    tab.press("Pick the most points")
    expect(tab.button("Keep")).to_be_enabled()


@pytest.mark.parametrize(
    ("missing", "words"), [("WebAssembly", "is turned off"), ("DecompressionStream", "too old")]
)
def test_a_browser_that_lacks_something_is_told_so(new_tab, missing, words):
    tab = new_tab()
    tab.page.add_init_script(f"delete window.{missing}")
    tab.page.goto(tab.root)
    expect_message(tab.page, words)


@pytest.mark.parametrize(
    ("ending", "header", "value", "words"),
    [
        (".js", "Content-type", "text/plain", "scripts as the wrong type (text/plain)"),
        ("wasm.bin", "Content-type", "text/html", "came in place of one of this site's files"),
        ("unpacker.bin", "Content-type", "text/html", "came in place of one of this site"),
        ("/", "Content-Security-Policy", "worker-src 'self'", "content security policy"),
        ("/", "Content-Security-Policy", "script-src 'self' blob:", "content security policy"),
    ],
)
def test_a_servers_or_filters_header_is_named_as_the_cause(
    built, new_tab, ending, header, value, words
):
    class Meddling(Handler):
        def send_header(self, name, given):
            if name == "Content-type" and self.path.endswith(ending):
                super().send_header(header, value)
                if header == name:
                    return
            super().send_header(name, given)

    with serve(built, Meddling) as server:
        page = new_tab(server.address).page
        page.goto(server.address)
        expect_message(page, words)


def test_a_sandboxed_frame_is_named_as_the_cause(new_tab):
    tab = new_tab()
    tab.page.goto(tab.root + "licences.txt")
    tab.page.evaluate(
        "root => document.body.innerHTML = `<iframe sandbox=allow-scripts src=${root}></iframe>`",
        tab.root,
    )
    expect_message(tab.page.frame_locator("iframe"), "can't roll inside this frame")


def test_a_page_opened_from_disk_says_what_to_do_and_its_links_work(built, new_tab):
    page = new_tab().page
    page.goto((built / "index.html").as_uri())
    expect_message(page, "can't roll from a folder on disk")
    page.get_by_role("link", name="Start lesson 1").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Playing Toss Up")


def test_without_javascript_the_text_is_there(new_tab):
    tab = new_tab(java_script_enabled=False)
    tab.page.goto(tab.root)
    assert "The dice need JavaScript" in tab.page.locator("body").inner_text()
    expect(tab.page.get_by_role("heading", level=1)).to_be_visible()
