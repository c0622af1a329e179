"""The page's storage: several copies of the site, several tabs, full storage, and saved edits."""

import json
import re

import pytest
from playwright.sync_api import expect

from rollbank_site.host.builder.server import Handler
from tests.browser.accessibility import violations
from tests.browser.harness import HOLD_WORKER, code_of, serve
from tests.released.stored import BACKUP, LOCAL_STORAGE, RECORDS, sources

LESSON = "the-chance-of-a-bust"
ERASE = {"texts": {}, "done": "Erased.", "failed": "Not erased."}
NOT_SAVING = "Your work isn't being saved"
FILL = """(room) => {
  localStorage.filler = "x".repeat(room);
  let more = "";
  for (let size = 1 << 23; size >= 1; size >>= 1) {
    try { localStorage.ballast = more + "x".repeat(size); more = localStorage.ballast; } catch {}
  }
  localStorage.filler = "";
}"""
"""Fills localStorage, as another program on the host might, but for `room` characters."""


SCRIPTS_HAVE_RUN = """async () => {
  const folder = rollbank.root + JSON.parse(document.getElementById("config").textContent).static;
  const paths = document.documentElement.dataset.scripts.split(" ").filter(Boolean);
  await Promise.all(paths.map((path) => import(folder + path)));
  await new Promise((resolve) => setTimeout(resolve));
}"""


def wait_for_scripts(page):
    """A page's own scripts load after `rollbank` exists. Until then, its buttons do nothing."""
    page.wait_for_function("globalThis.rollbank")
    page.evaluate(SCRIPTS_HAVE_RUN)


class Copies(Handler):
    """Serves the one built site under every first folder: /a/, /b/ and so on."""

    def translate_path(self, path):
        return super().translate_path("/" + path.split("/", 2)[-1])


class Host:
    """One browser profile on a host with several copies of the site. Python never starts."""

    def __init__(self, context, address):
        self.context, self.address = context, address
        context.add_init_script(HOLD_WORKER)
        self.other_program = context.new_page()
        self.other_program.goto(address + "old/licences.txt")

    def open(self, path):
        page = self.context.new_page()
        page.goto(self.address + path)
        wait_for_scripts(page)
        return page

    def store(self, items):
        self.other_program.evaluate("items => Object.assign(localStorage, items)", items)


@pytest.fixture
def host(browser, built):
    with serve(built, Copies) as server, browser.new_context(service_workers="block") as context:
        yield Host(context, server.address)


def records(page):
    return page.evaluate("rollbank.storage.readAll()")


def shared(page):
    items = page.evaluate("({ ...localStorage })")
    return {key: text for key, text in items.items() if re.match("rollbank[:-]", key)}


def write(page, name, text):
    page.evaluate("([name, text]) => rollbank.storage.write(name, text)", [name, text])


def reload(page):
    page.reload()
    wait_for_scripts(page)


def replace_all(page, request):
    """`replaceAll` ends by reloading the page, so its promise can't be awaited from outside."""
    with page.expect_navigation():
        page.evaluate("request => void rollbank.storage.replaceAll(request)", request)
    expect(page.get_by_text(request["done"], exact=True)).to_be_visible()
    page.wait_for_function("globalThis.rollbank")


def test_two_copies_both_take_over_the_released_work_and_then_go_their_own_ways(host):
    host.store(LOCAL_STORAGE)
    first = host.open("a/")
    assert records(first) == RECORDS
    write(first, "record", "changed")
    replace_all(first, ERASE)
    reload(first)
    assert records(first) == {}
    expect(first.locator("html")).to_have_attribute("data-theme", "light")
    second = host.open("b/")
    assert records(second) == RECORDS
    write(second, "only-here", "text")
    assert records(first) == {}
    assert "only-here" in records(host.open("B/"))


def test_a_released_copy_that_is_still_in_use_is_left_alone_unless_asked(host):
    host.store(LOCAL_STORAGE)
    page = host.open("a/")
    later = {"rollbank:record": "later", "rollbank:new": "later"}
    host.store(later)
    page.wait_for_function("localStorage['rollbank:new']")
    reload(page)
    assert records(page) == RECORDS
    replace_all(page, ERASE)
    assert shared(page) == LOCAL_STORAGE | later
    replace_all(page, ERASE | {"shared_too": True, "done": "All gone."})
    assert list(shared(page)) == ["rollbank-writer"]


def test_released_work_opens_when_there_is_no_room_to_copy_it(host):
    host.store(LOCAL_STORAGE)
    host.other_program.evaluate(FILL, 3000)
    page = host.open("a/")
    assert records(page) == RECORDS
    write(page, "record", "changed")
    write(page, "class-game", None)
    expected = {name: text for name, text in RECORDS.items() if name != "class-game"}
    expected["record"] = "changed"
    reload(page)
    assert records(page) == expected
    assert shared(page) == LOCAL_STORAGE
    page.evaluate("localStorage.removeItem('ballast')")
    reload(page)
    page.evaluate("localStorage.removeItem('rollbank:game/greed')")
    assert records(page) == expected


def test_a_restore_that_does_not_fit_changes_nothing(host):
    page = host.open("a/")
    mine = {"record": "mine", "game/greed": "mine" * 100}
    for name, text in mine.items():
        write(page, name, text)
    page.evaluate(FILL, 3000)
    before = page.evaluate("({ ...localStorage })")
    request = {"texts": RECORDS, "done": "Restored.", "failed": "No room."}
    page.evaluate("request => rollbank.storage.replaceAll(request)", request)
    expect(page.get_by_text("No room.")).to_be_visible()
    assert page.evaluate("({ ...localStorage })") == before
    assert records(page) == mine


def test_the_warning_stays_on_every_page_until_the_work_is_saved(host):
    page = host.open(f"a/lessons/{LESSON}/")
    page.get_by_role("button", name="Show the whole lesson").click()
    warning = page.get_by_text(NOT_SAVING)
    expect(warning).to_be_hidden()
    page.evaluate(FILL, 0)
    page.get_by_label("Python code").first.fill("6 * 7")
    expect(warning).to_be_visible()
    page.get_by_role("alert").get_by_role("link", name="Save a backup").click()
    expect(page).to_have_url(host.address + "a/lessons/#your-work")
    expect(warning).to_be_in_viewport()
    expect(host.open("b/").get_by_text(NOT_SAVING)).to_be_visible()
    page.evaluate("localStorage.removeItem('ballast')")
    write(page, "record", "next")
    expect(warning).to_be_hidden()
    reload(page)
    assert "6 * 7" in records(page)[f"edits/{LESSON}"]


def test_blocked_storage_is_announced_at_once_and_work_lasts_for_the_tab(host):
    block = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No.'); } })"
    host.context.add_init_script(block)
    page = host.open("a/")
    expect(page.get_by_text(NOT_SAVING)).to_be_visible()
    write(page, "record", "mine")
    assert records(page) == {"record": "mine"}
    replace_all(page, ERASE)
    assert records(page) == {}


def test_a_record_is_not_deleted_until_its_set_aside_copy_is_stored(host):
    page = host.open("a/")
    write(page, "record", "damaged")
    page.evaluate(FILL, 0)
    write(page, "set-aside/record/1", "damaged")
    write(page, "record", None)
    reload(page)
    assert records(page) == {"record": "damaged"}


def test_a_tab_leaves_alone_what_another_release_is_saving(host):
    page = host.open("a/")
    write(page, "record", "ours")
    page.evaluate(
        "void (heard = new Promise((hear) => onstorage = (e) => e.newValue == 'theirs' && hear()))"
    )
    host.store({"rollbank@/a/?writer": "later", "rollbank@/a/#record": "theirs"})
    page.evaluate("heard")
    assert records(page) == {"record": "ours"}
    write(page, "record", "ours again")
    expect(page.get_by_text("this one isn't saving")).to_be_visible()
    reload(page)
    assert records(page) == {"record": "theirs"}


def test_the_browser_is_asked_to_keep_the_work_once_there_is_some(host):
    agree = "window.asked = 0; navigator.storage.persist = async () => Boolean(++asked)"
    host.context.add_init_script(agree)
    page = host.open("a/lessons/")
    expect(page.get_by_text("has not promised to keep your work")).to_be_visible()
    assert page.evaluate("asked") == 0
    for text in ("one", "two"):
        write(page, "record", text)
    expect(page.get_by_text("has agreed to keep your work")).to_be_visible()
    expect(page.get_by_text("has not promised to keep your work")).to_be_hidden()
    assert page.evaluate("asked") == 1


def test_an_edit_and_the_undo_of_its_reset_are_saved_while_python_sleeps(host):
    page = host.open(f"a/lessons/{LESSON}/")
    page.get_by_role("button", name="Show the whole lesson").click()
    field = code_of(page).first
    original = field.input_value()
    page.get_by_label("Python code").first.fill("6 * 7")
    reload(page)
    expect(field).to_have_value("6 * 7")
    page.get_by_role("button", name="Reset", exact=True).click()
    expect(field).to_have_value(original)
    reload(page)
    page.get_by_role("button", name="Undo reset").click()
    expect(field).to_have_value("6 * 7")


def test_an_edit_follows_a_cell_that_gains_an_id_and_is_shown_alone_if_its_cell_has_gone(host):
    page = host.open(f"a/lessons/{LESSON}/")
    cell = page.locator(".cell").first
    cells = {cell.get_attribute("data-code-key"): "first", "gone": "<b>mine</b>"}
    text = json.dumps({"version": 2, "data": {"cells": cells, "reset": {}}})
    write(page, f"edits/{LESSON}", text)
    reload(page)
    expect(code_of(cell)).to_have_value("first")
    expect(page.locator(".stray pre")).to_have_text("<b>mine</b>")
    delete = page.get_by_role("button", name="Delete this code")
    page.once("dialog", lambda question: question.dismiss())
    delete.click()
    assert "mine" in records(page)[f"edits/{LESSON}"]
    page.once("dialog", lambda question: question.accept())
    delete.click()
    expect(page.locator(".stray")).to_have_count(0)
    expect(code_of(cell)).to_have_value("first")


def test_typing_before_python_has_migrated_the_edits_loses_neither(new_tab):
    tab = new_tab()
    tab.page.goto(tab.root + "licences.txt")
    tab.page.evaluate("stored => Object.assign(localStorage, stored)", LOCAL_STORAGE)
    with tab.asleep(f"lessons/{LESSON}/") as page:
        page.get_by_label("Python code").nth(1).fill("new")
    fields = code_of(page)
    first, second = sources(LESSON)
    expect(fields.nth(0)).to_have_value(first)
    expect(fields.nth(1)).to_have_value("new")
    expect(page.locator(".stray pre")).to_have_text(second)
    assert violations(page) == []


def test_work_is_backed_up_erased_in_every_tab_and_restored(new_tab):
    tab = new_tab(reduced_motion="reduce")
    page = tab.open("lessons/")
    page.get_by_label("Restore a backup").set_input_files(BACKUP)
    expect(page.get_by_role("dialog")).to_contain_text("backup.json holds")
    assert violations(page) == []
    tab.button("Yes, restore it").click()
    expect(page.get_by_text("Your work is back")).to_be_visible()
    tab.ready().get_by_role("heading", name="Learn the games").click()  # A later part is open.
    expect(page.get_by_text("4 of 5 right")).to_be_visible()
    other = page.context.new_page()
    other.goto(tab.root + "summary/?lesson=the-chance-of-a-bust")
    expect(other.get_by_text("5/36").first).to_be_visible()

    page.get_by_label("Your name").fill("Zoë")
    tab.press("Erase everything")
    with page.expect_download() as saved:
        tab.press("Save a backup first")
    assert saved.value.suggested_filename.startswith("roll-or-bank-backup-Zoë-")
    with page.expect_download() as classes:
        tab.press("Save the class lists and marks first")
    tab.button("Yes, erase them").click()
    expect(page.get_by_text("Everything is erased")).to_be_visible()
    expect(other.get_by_text("5/36")).to_have_count(0)
    other.close()
    tab.ready()
    assert records(page) == {}
    own, teachers = (json.loads(each.value.path().read_bytes()) for each in (saved, classes))
    assert sorted(teachers["records"]) == ["class-data", "class-game", "classroom/greed"]
    assert own["records"] == {name: RECORDS[name] for name in RECORDS.keys() - teachers["records"]}


def test_the_figures_of_old_code_cant_be_used_while_it_is_being_changed(tab):
    cell = tab.open("lessons/the-strategy-lab/").locator("[data-cell=my-bot]")
    field, note = cell.get_by_label("Python code"), cell.locator(".cell-note")
    original = code_of(cell).input_value()
    field.fill("# Mine\n" + original)
    expect(note).to_contain_text("You have changed the code")
    expect(cell.locator(".slot")).to_have_js_property("inert", True)
    field.fill(original)
    expect(note).to_be_empty()
    field.fill("# Mine\n" + original)
    field.press("Shift+Enter")
    expect(note).to_be_empty()
    expect(cell.locator(".slot")).to_have_js_property("inert", False)


def test_back_shows_the_output_of_the_learners_own_code(tab):
    page = tab.open(f"lessons/{LESSON}/")
    cell = page.locator(".cell").first
    cell.get_by_label("Python code").fill("6 * 7")
    cell.get_by_label("Python code").press("Shift+Enter")
    expect(cell.locator(".output")).to_have_text("42")
    tab.open("glossary/")
    page.go_back()
    expect(cell.get_by_text("42")).to_be_visible()
    expect(cell.locator(".cell-note")).to_be_empty()


def test_a_large_record_is_read_on_demand_and_two_tabs_both_add_to_it(host):
    one, other = host.open("a/"), host.open("a/")
    assert one.evaluate("rollbank.storage.writeLarge('large/n', 'x'.repeat(12e6))")
    other.wait_for_function("rollbank.storage.names('large/').length")
    add = "void (adding = rollbank.storage.updateLarge('large/n', (old) => old + 'y'))"
    for page in (one, other):
        page.evaluate(add)
    assert [page.evaluate("adding") for page in (one, other)] == [True, True]
    reload(one)
    assert len(records(one)["large/n"]) < 20
    ending = "rollbank.storage.readLarge('large/n').then((text) => text.slice(12e6 - 1))"
    assert one.evaluate(ending) == "xyy"


def test_a_large_record_that_does_not_fit_is_held_and_announced_until_there_is_room(host):
    page = host.open("a/")
    quota = {"origin": host.address.rstrip("/")}
    session = host.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", quota | {"quotaSize": 1})
    assert not page.evaluate("rollbank.storage.writeLarge('device/table', 'solved')")
    expect(page.get_by_text(NOT_SAVING)).to_be_hidden()
    assert not page.evaluate("rollbank.storage.updateLarge('large/n', () => 'mine')")
    write(page, "record", "small")
    expect(page.get_by_text(NOT_SAVING)).to_be_visible()
    assert page.evaluate("rollbank.storage.readLarge('large/n')") == "mine"
    session.send("Storage.overrideQuotaForOrigin", quota)
    assert page.evaluate("rollbank.storage.writeLarge('large/other', 'next')")
    expect(page.get_by_text(NOT_SAVING)).to_be_hidden()
    reload(page)
    assert page.evaluate("rollbank.storage.readLarge('large/n')") == "mine"
