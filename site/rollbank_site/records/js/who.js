// The page at who/: choosing who is working, and every question that Finish has to ask.
// who.html holds all the words. One of its screens shows at a time.
import { config } from "../../runtime/shell/js/page/config.js";
import { commit } from "../../runtime/shell/js/page/items.js";
import { ownerOf, working } from "../../runtime/shell/js/page/owners.js";
import { begin, end, leaveFor, WHO } from "../../runtime/shell/js/page/sitting.js";
import * as storage from "../../runtime/shell/js/page/storage.js";
import * as backup from "./backup.js";
import { newRecoveryCode, People, tidyName } from "./people.js";

const FIRST_SCREENS = { nobody: "choose", alone: "share", learner: "learner", teacher: "teacher" };
const PIN = /^\d{4,12}$/;

// The page that was asked for before anybody was working, or else the home page.
function nextAddress() {
  const address = new URL(config.root + location.hash.slice(1)).href;
  return address.startsWith(config.root) && !address.startsWith(WHO) ? address : config.root;
}

// The id that the working person would have on a device of their own, or null if that would
// show them somebody else's records or leave some out of reach.
function idIfAlone(people) {
  const owners = storage.peopleWithRecords();
  if (working.role === "teacher") return people.learners.length || owners.length > 1 ? null : owners[0] ?? working.id;
  const isOnlyOwner = !storage.holds("class") && owners.every((id) => id === working.id);
  return people.learners.length === 1 && isOnlyOwner ? working.id : null;
}

// The owners of the records that only the PIN opens. The teacher's own notebooks may be pupils' hand-ins.
const ownersBehindPin = (people) => people.teacher ? ["class", people.teacher.id] : ["class"];
const pinGuardsWork = (people) => ownersBehindPin(people).some(storage.holds);

const classRecords = () => JSON.stringify(Object.entries(storage.readAll()).filter(([name]) => ownerOf(name) === "class"));

class WhoPage {
  #main;
  #screen;
  // The learners whom the screen "remove" asks about.
  #leaving = [];
  // The teacher's records as they were when their file was made.
  #inFile = null;
  // The recovery code that the screen "new-pin" shows.
  #newCode = "";
  // The recovery code that was typed on the way to that screen, if any.
  #typedCode = "";

  constructor(main) {
    this.#main = main;
  }

  #all(selector) {
    return [...this.#main.querySelectorAll(selector)];
  }

  #fill(name, text) {
    for (const element of this.#all(`[data-text=${name}]`)) element.textContent = text;
  }

  refresh() {
    const people = new People();
    const facts = {
      [working.role]: true,
      "classes": storage.holds("class"),
      "no-classes": !storage.holds("class"),
      "guarded-work": pinGuardsWork(people),
      "no-guarded-work": !pinGuardsWork(people),
      "recovery-code": Boolean(people.teacher?.recovery),
      "earlier-work": people.unclaimed !== null && storage.holds(people.unclaimed),
      "learners": people.learners.length > 0,
      "only-person": idIfAlone(people) !== null,
    };
    for (const element of this.#all("[data-if]")) {
      element.hidden = !element.dataset.if.split(" ").every((fact) => facts[fact]);
    }
    for (const details of this.#all("[data-open-if]")) details.open ||= facts[details.dataset.openIf];
    const learners = people.learners.sort((one, other) => one.name.localeCompare(other.name));
    for (const template of this.#all("template[data-each-learner]")) {
      template.previousElementSibling.replaceChildren(...learners.map(({ id, name }) => {
        const row = template.content.cloneNode(true);
        row.querySelector("button").value = id;
        row.querySelector("bdi").textContent = name;
        return row;
      }));
    }
  }

  show(name = FIRST_SCREENS[working.role]) {
    const isFirst = !this.#screen;
    this.refresh();
    this.#complain(null);
    for (const screen of this.#all("[data-screen]")) screen.hidden = screen.dataset.screen !== name;
    for (const field of this.#all(".who-pin, input.who-code")) field.value = "";
    this.#typedCode = "";
    this.#newCode = name === "new-pin" ? newRecoveryCode() : "";
    this.#fill("code", this.#newCode);
    [this.#screen] = this.#all(`[data-screen=${name}]`);
    if (!isFirst) (this.#screen.querySelector(".who-pin") ?? this.#screen.querySelector("h1")).focus();
  }

  // Shows the message of that name under the form in use, or with null hides it.
  #complain(fault) {
    const [faults] = this.#all(".who-faults");
    if (fault) (document.activeElement.closest("form, .who-step") ?? this.#screen).append(faults);
    for (const message of faults.children) message.hidden = message.dataset.fault !== fault;
  }

  // Returns the name tidied, or complains and returns null. `self` is the learner who has it already.
  #checkedName(typed, people, self) {
    const name = tidyName(typed);
    const isTaken = ![undefined, self].includes(people.called(name));
    if (name && !isTaken) return name;
    this.#complain(name ? "name-taken" : "no-name");
    return null;
  }

  #begin(person, pairs) {
    if (begin(person, pairs)) leaveFor(nextAddress());
    else this.#complain("no-room");
  }

  #beginAsTeacher(people, pairs) {
    const [page] = this.#all("[data-teacher]");
    this.#begin({ id: people.teacher.id, name: page.dataset.teacher, role: "teacher" }, pairs);
  }

  #end(pairs) {
    if (end(pairs)) leaveFor(WHO);
    else this.#complain("no-room");
  }

  // The list of people, with a teacher in it.
  #withTeacher() {
    const people = new People();
    const [box] = this.#all("[name=mine]");
    people.addTeacher({ takesEarlierWork: box.checked });
    return people;
  }

  // Each of the methods below is named by a `data-act`. A form gives its fields, and a button its value.

  back() {
    this.show();
  }

  keepWorking() {
    if (history.length > 1) history.back();
    else globalThis.rollbank.router.go(config.root);
  }

  choose(id) {
    const learner = new People().learners.find((each) => each.id === id);
    if (learner) this.#begin({ ...learner, role: "learner" });
  }

  join({ name: typed }) {
    const people = new People();
    const name = this.#checkedName(typed, people);
    if (name) this.#begin({ ...people.addLearner(name), role: "learner" }, [people.pair]);
  }

  share({ name: typed }) {
    const people = new People();
    const name = this.#checkedName(typed, people);
    if (!name) return;
    people.addLearner(name);
    this.#end([people.pair]);
  }

  finish() {
    this.#end([]);
  }

  finishAsTeacher() {
    this.#end([this.#withTeacher().pair]);
  }

  rename({ name: typed }) {
    const people = new People();
    const learner = people.learners.find(({ id }) => id === working.id);
    const name = this.#checkedName(typed, people, learner);
    if (!name) return;
    learner.name = name;
    this.#begin({ ...learner, role: "learner" }, [people.pair]);
  }

  stopSharing() {
    const id = idIfAlone(new People());
    if (id !== null) this.#begin({ id, name: "", role: "alone" }, [People.noList]);
  }

  askForPin() {
    this.show(new People().teacher?.pin ? "pin" : "new-pin");
  }

  unlock({ pin }) {
    const people = new People();
    if (people.isPin(pin.trim())) return this.#beginAsTeacher(people);
    this.show("pin");
    this.#complain("wrong-pin");
  }

  choosePin({ pin, again }) {
    if (!PIN.test(pin.trim())) return this.#complain("bad-pin");
    if (pin.trim() !== again.trim()) return this.#complain("pins-differ");
    const people = this.#withTeacher();
    // A PIN may have been chosen in another tab while this screen was open.
    if (people.teacher.pin && !people.isRecoveryCode(this.#typedCode)) return this.show("pin");
    people.setPin(pin.trim(), this.#newCode);
    if (working.role === "nobody") this.#beginAsTeacher(people, [people.pair]);
    else this.#end([people.pair]);
  }

  // The old PIN stays until a new one is chosen, so walking away leaves nothing open.
  recover({ code }) {
    if (!new People().isRecoveryCode(code)) return this.#complain("wrong-code");
    this.show("new-pin");
    this.#typedCode = code;
  }

  // Typing a word keeps a child who presses every button from erasing a teacher's marks.
  async eraseForPin({ word }) {
    const [form] = this.#all("[data-word]");
    if (word.trim().toUpperCase() !== form.dataset.word) return this.#complain("wrong-word");
    if (await storage.replace({ owners: ownersBehindPin(new People()), originals: true })) this.clearPin();
    else this.#complain("not-erased");
  }

  clearPin() {
    const people = new People();
    if (pinGuardsWork(people)) return this.refresh();
    people.clearPin();
    end([people.pair]);
    storage.reloadWith(this.#screen.dataset.done);
  }

  leaveClasses() {
    if (new People().teacher?.pin) this.finish();
    else this.show("new-pin");
  }

  async saveClasses() {
    await storage.saveNow();
    this.#inFile = classRecords();
    const { name } = await backup.save("class");
    if (!name) return this.#complain("not-saved");
    this.#fill("file", name);
    this.show("take-off");
  }

  async takeClassesOff() {
    if (classRecords() !== this.#inFile) {
      this.show();
      return this.#complain("changed");
    }
    if (!await storage.replace({ owners: ["class"], originals: true })) return this.#complain("not-erased");
    end([this.#withTeacher().pair]);
    storage.reloadWith(this.#screen.dataset.done);
  }

  #askToRemove(isLeaving) {
    this.#leaving = new People().learners.filter(isLeaving);
    const names = this.#leaving.map(({ name }) => name);
    this.#fill("leaving", new Intl.ListFormat(document.documentElement.lang).format(names));
    this.show("remove");
  }

  removeOne(id) {
    this.#askToRemove((learner) => learner.id === id);
  }

  removeMe() {
    this.removeOne(working.id);
  }

  removeAll() {
    this.#askToRemove(() => true);
  }

  async confirmRemoving() {
    const ids = this.#leaving.map(({ id }) => id);
    if (!await storage.replace({ owners: ids, originals: true })) return this.#complain("not-erased");
    const people = new People();
    people.removeLearners(ids);
    if (ids.includes(working.id)) end([people.pair]);
    else commit([people.pair]);
    storage.reloadWith(this.#screen.dataset.done);
  }
}

export function open(main, signal) {
  const page = new WhoPage(main);
  main.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-act]");
    // The second half of a double click would press a button of the next screen.
    if (button && event.detail < 2) page[button.dataset.act](button.value);
  }, { signal });
  main.addEventListener("submit", (event) => {
    event.preventDefault();
    page[event.target.dataset.act](Object.fromEntries(new FormData(event.target)));
  }, { signal });
  addEventListener("storage", () => page.refresh(), { signal });
  page.show();
}
