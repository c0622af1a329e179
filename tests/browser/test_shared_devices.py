"""Several people on one device, and the file of a backup. Most of this needs no Python."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rollbank_lessons.kit.store import is_large, owner_of
from tests.browser.accessibility import violations
from tests.browser.harness import import_source, run_cell
from tests.browser.test_records import host, records, write  # noqa: F401
from tests.released.stored import BACKUP, LOCAL_STORAGE, RECORDS

CLASSES = {name: text for name, text in RECORDS.items() if owner_of(name) == "class"}
OWN = {name: text for name, text in RECORDS.items() if name not in CLASSES}
VERSION_2 = Path(__file__).parents[1] / "site/records/backup-version-2.json"
STATIC = "JSON.parse(document.getElementById('config').textContent).static"
BACKUP_JS = f"import(rollbank.root + {STATIC} + 'rollbank_site/records/js/backup.js')"
BODIES = """new Promise((resolve) => indexedDB.open("rollbank-records").onsuccess = (opened) => {
  const texts = opened.target.result.transaction("texts").objectStore("texts");
  texts.getAll().onsuccess = ({ target }) => resolve(target.result);
})"""
FILL = """localStorage.x = "x".repeat(
  5 * 2 ** 20 - 1 - Object.entries(localStorage).flat().join("").length
)"""
NO_PACKS = """{
  const { fetch } = window;
  window.fetch = (url, init) => /\\.bin$/.test(url) ? new Promise(() => {}) : fetch(url, init);
}"""


@pytest.fixture
def device(host):  # noqa: F811
    """A browser that never even downloads Python, so that its many loads are quick."""
    host.context.add_init_script(NO_PACKS)
    return host


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def fill(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)


def arrives(page, role):
    """Wait until the page has loaded afresh for somebody of that role."""
    page.wait_for_function("role => globalThis.rollbank && workingAtStart.role == role", arg=role)
    if role == "nobody":
        expect(page.get_by_role("heading", name="Who is working?")).to_be_visible()


def finish(page):
    page.locator("#finish").click()


def share_as(page, name):
    finish(page)
    fill(page, "Your first name", name)
    press(page, "Finish")
    arrives(page, "nobody")


def join(page, name):
    fill(page, "Your first name", name)
    press(page, "Start")
    arrives(page, "learner")


def choose(page, name):
    press(page, name)
    arrives(page, "learner")


def choose_pin(page, pin):
    fill(page, "New PIN", pin)
    fill(page, "The same PIN again", pin)
    press(page, "Use this PIN")


def saved_by(page, owner):
    with page.expect_download() as saved:
        page.evaluate(f"owner => {BACKUP_JS}.then((backup) => backup.save(owner))", owner)
    return saved.value.path().read_text(encoding="utf-8")


def read_file(page, data):
    read = f"bytes => {BACKUP_JS}.then((backup) => backup.read(new Blob([new Uint8Array(bytes)])))"
    return page.evaluate(read, list(data.encode() if isinstance(data, str) else data))


def test_earlier_work_is_the_first_learners_and_the_class_lists_are_no_learners(device):
    device.store(LOCAL_STORAGE)
    page = device.open("a/glossary/")
    page.evaluate("rollbank.storage.writeLarge('large/n', 'by Mia')")
    share_as(page, "<b>Mia")
    assert records(page) == {}
    fill(page, "Your first name", " <B>MIA ")
    press(page, "Start")
    expect(page.get_by_text("Someone here has that name")).to_be_visible()
    assert violations(page) == []
    join(page, "Leo")
    assert records(page) == {}
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    write(page, "record", "by Leo")
    write(page, "class-game", "by Leo")
    page.evaluate("rollbank.storage.writeLarge('large/n', 'by Leo')")
    page.evaluate("rollbank.storage.writeLarge('device/table', 'solved')")
    finish(page)
    arrives(page, "nobody")

    choose(page, "<b>Mia")
    assert json.loads(saved_by(page, ""))["records"] == OWN | {"large/n": "by Mia"}
    assert json.loads(saved_by(page, "class"))["records"] == {}
    assert page.evaluate("rollbank.storage.readLarge('device/table')") == "solved"
    page.evaluate("rollbank.router.go(rollbank.root + 'classroom/')")
    expect(page.get_by_role("heading", level=1)).to_have_text("This page is for the teacher")
    assert violations(page) == []

    page.get_by_role("link", name="<b>Mia").click()
    page.get_by_text("Change or remove my name").click()
    press(page, "Take me off this device")
    press(page, "Yes, erase it")
    arrives(page, "nobody")
    assert sorted(page.evaluate(BODIES)) == ["by Leo", "solved"]
    press(page, "I am the teacher")
    choose_pin(page, "2468")
    arrives(page, "teacher")
    assert {name: text for name, text in records(page).items() if not is_large(name)} == CLASSES


def test_finish_clears_every_tab_and_back_and_a_new_tab_asks_again(device):
    page = device.open("a/glossary/")
    share_as(page, "Mia")
    choose(page, "Mia")
    for path in ("play/toss-up/#mias-game", "glossary/"):
        page.evaluate("path => rollbank.router.go(rollbank.root + path)", path)
    other = device.open("a/rules/greed/?x=1#y")
    arrives(other, "nobody")
    choose(other, "Mia")
    assert other.url == device.address + "a/rules/greed/?x=1#y"
    assert page.url == device.address + "a/glossary/"

    finish(page)
    arrives(other, "nobody")
    arrives(page, "nobody")
    other.close()
    page.evaluate(FILL)
    fill(page, "Your first name", "Leo")
    press(page, "Start")
    expect(page.get_by_text("its storage is blocked or full")).to_be_visible()
    choose(page, "Mia")  # A full storage locks nobody out.
    page.evaluate("window.stays = true; history.back()")
    page.wait_for_function("globalThis.rollbank && !window.stays")
    assert page.url == device.address + "a/"


def test_the_teacher_locks_the_class_lists_or_saves_them_and_takes_them_off(device):
    device.store(LOCAL_STORAGE)
    page = device.open("a/classroom/")
    page.evaluate("rollbank.storage.writeLarge('large/classroom/marks', 'marks')")
    finish(page)
    press(page, "Leave them here, behind my PIN")
    choose_pin(page, "2468")
    arrives(page, "nobody")
    press(page, "I am the teacher")
    fill(page, "Your PIN", "1357")
    press(page, "Start")
    expect(page.get_by_text("That is not the PIN")).to_be_visible()
    fill(page, "Your PIN", "2468")
    press(page, "Start")
    arrives(page, "teacher")

    finish(page)
    with page.expect_download():
        press(page, "Save them to a file and take them off")
    write(page, "classroom/list", "late")
    press(page, "Yes, take them off and finish")
    expect(page.get_by_text("Save it again.")).to_be_visible()
    with page.expect_download() as saved:
        press(page, "Save them to a file and take them off")
    expected = CLASSES | {"large/classroom/marks": "marks", "classroom/list": "late"}
    assert read_file(page, saved.value.path().read_bytes())["records"] == expected
    press(page, "Yes, take them off and finish")
    arrives(page, "nobody")
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "class" in key] == []
    assert page.evaluate(BODIES) == []
    join(page, "Mia")
    assert records(page) == OWN


def test_a_forgotten_pin_costs_all_that_it_guards_but_no_learners_work(device):
    people = {"learners": [{"id": "m", "name": "Mia"}], "teacher": {"id": "", "pin": "0123abcd"}}
    stored = {
        "?people": json.dumps({"version": 1, **people, "unclaimed": None}),
        "?working": '{"version": 1, "id": null, "name": "", "role": "nobody", "sitting": "s"}',
        "#class-game": "names",
        "#edits/marking": "the teacher's own",
        "~m#record": "mine",
    }
    device.store({f"rollbank@/a/{key}": text for key, text in stored.items()})
    page = device.open("a/who/")
    for name in ("I am the teacher", "I forgot my PIN", "Erase them and clear the PIN"):
        press(page, name)
    expect(page.get_by_text("Type the word ERASE first")).to_be_visible()
    assert page.evaluate("rollbank.storage.holds('class')")
    fill(page, "To go on, type ERASE", "erase")
    press(page, "Erase them and clear the PIN")
    expect(page.get_by_text("The PIN is cleared")).to_be_visible()
    choose(page, "Mia")
    assert records(page) == {"record": "mine"}
    assert page.evaluate("['class', ''].filter(rollbank.storage.holds)") == []


def test_a_recovery_code_replaces_a_forgotten_pin_and_erases_nothing(device):
    stored = {
        "?people": '{"version": 1, "learners": [], "teacher": null, "unclaimed": null}',
        "?working": '{"version": 1, "id": null, "name": "", "role": "nobody", "sitting": "s"}',
        "#class-game": "names",
    }
    device.store({f"rollbank@/a/{key}": text for key, text in stored.items()})

    def choose_pin(page, pin):
        page.get_by_text("In case you forget it").click()
        code = page.locator("b.who-code").inner_text()
        fill(page, "New PIN", pin)
        fill(page, "The same PIN again", pin)
        press(page, "Use this PIN")
        arrives(page, "teacher")
        assert page.evaluate("rollbank.storage.holds('class')")
        finish(page)
        press(page, "Leave them here, behind my PIN")
        arrives(page, "nobody")
        return code

    def recover(page, code):
        press(page, "I am the teacher")
        press(page, "I forgot my PIN")
        fill(page, "Recovery code", code)
        press(page, "Choose a new PIN")

    page = device.open("a/who/#glossary/")
    press(page, "I am the teacher")
    first_code = choose_pin(page, "1111")
    recover(page, first_code.replace(" ", "-"))
    choose_pin(page, "2222")
    recover(page, first_code)
    expect(page.get_by_text("That is not the recovery code")).to_be_visible()


def test_work_outlasts_a_damaged_list_of_names_and_one_person_can_stop_the_asking(device):
    stored = {"?people": "{", "?working": "{", "~m#record": "mine"}
    device.store({f"rollbank@/a/{key}": text for key, text in stored.items()})
    page = device.open("a/who/")
    choose(page, "Learner 1")
    page.get_by_role("link", name="Learner 1").click()
    press(page, "Only I use this device")
    arrives(page, "alone")
    assert records(device.open("a/glossary/")) == {"record": "mine"}


def test_a_file_is_read_however_it_was_saved_again_and_refused_if_it_is_damaged(device):
    page = device.open("a/glossary/")
    mine = {"record": "Zoë 🎲", "large/n": "long"}
    for name, text in mine.items():
        write(page, name, text)
    text = saved_by(page, "")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        again = text.replace("\n", "\r\n").encode(encoding)
        assert read_file(page, again) == {"records": mine, "intact": True}
    assert read_file(page, BACKUP.read_bytes()) == {"records": RECORDS, "intact": False}
    assert read_file(page, VERSION_2.read_bytes())["intact"]
    faults = {
        "": "other",
        "[1]": "other",
        b"\xff\xd8\xff picture": "other",
        text[:-9]: "cut-off",
        text.replace('"version": 2', '"version": 3'): "newer",
        text.replace('"long"', "1"): "damaged",
        text.replace("long", "lung"): "changed",
        text.replace('"large/n": "long",', ""): "changed",
    }
    assert {data: read_file(page, data).get("fault") for data in faults} == faults


def test_the_page_and_python_agree_on_whose_a_record_is(device):
    starts = ("", "large/", "set-aside/", "set-aside/large/", "device/", "set-aside/device/")
    ends = (*RECORDS, "class-game/7", "class-gamer", "classroom/lists", "my/classroom/")
    names = [start + end for start in starts for end in ends]
    page = device.open("a/glossary/")
    owners = import_source(page, "runtime/shell/js/page/owners.js")
    ask = f"names => {owners}.then((o) => names.map((n) => [o.ownerOf(n, 'own'), o.isLarge(n)]))"
    expected = [[owner_of(name), is_large(name)] for name in names]
    assert page.evaluate(ask, names) == expected


def test_the_next_learner_gets_a_new_python_and_can_restore_a_large_backup(new_tab):
    tab = new_tab(reduced_motion="reduce")
    page = tab.open("lessons/the-chance-of-a-bust/")
    run_cell(page, "import sys; sys.mias = open('mias.txt', 'w')")
    page.evaluate("rollbank.storage.writeLarge('large/n', 'x'.repeat(11e6))")
    backup = saved_by(page, "").encode()
    share_as(page, "Mia")
    join(page, "Leo")
    tab.ready()
    tab.open("lessons/the-chance-of-a-bust/")
    expect(page.get_by_text("mias")).to_have_count(0)
    look = "import os, sys; hasattr(sys, 'mias'), os.path.exists('mias.txt')"
    expect(run_cell(page, look)).to_have_text("(False, False)")

    tab.open("lessons/")
    expect(page.get_by_label("Your name")).to_have_value("Leo")
    file = {"name": "mias.json", "mimeType": "application/json", "buffer": backup}
    page.get_by_label("Restore a backup").set_input_files(file)
    tab.button("Yes, replace them").click()
    expect(page.get_by_text("Your work is back")).to_be_visible()
    page.wait_for_function("globalThis.rollbank")
    assert page.evaluate("rollbank.storage.readLarge('large/n').then((t) => t.length)") == 11e6
    assert tab.complaints == []
