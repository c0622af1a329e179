// The list of the people who share this device. See "Shared devices" in docs/records.md.
import { item } from "../../runtime/shell/js/page/items.js";
import { SITE, working } from "../../runtime/shell/js/page/owners.js";
import { newId } from "../../runtime/shell/js/page/sitting.js";
import * as storage from "../../runtime/shell/js/page/storage.js";
import { checksum } from "./checksum.js";

const KEY = `${SITE}?people`;

export const tidyName = (typed) => typed.normalize().replace(/[\s\p{Cc}]+/gu, " ").trim();

// Twelve random digits, such as "0417 2290 8351".
export function newRecoveryCode() {
  const groups = [...crypto.getRandomValues(new Uint32Array(3))];
  return groups.map((number) => String(number % 10_000).padStart(4, "0")).join(" ");
}

const digitsOf = (text) => text.replace(/\D/g, "");

// Changes are made in memory. `pair` is then committed together with the change of who is working.
export class People {
  // Each has an `id` and a `name`.
  learners = [];
  // Null, or an `id` and the hashes of a `pin` and its `recovery` code. There are none until a PIN is chosen.
  teacher = null;
  // The id of the work from before the device was shared, until somebody takes it as theirs.
  unclaimed = null;

  constructor() {
    if (working.role === "alone") {
      this.unclaimed = working.id;
      return;
    }
    try {
      const { learners, teacher, unclaimed } = JSON.parse(item(KEY));
      Object.assign(this, { learners: [...learners], teacher, unclaimed });
    } catch {
      // The names are lost, but everybody's work can still be opened, and its owner renamed.
      this.learners = storage.peopleWithRecords().map((id, place) => ({ id, name: `Learner ${place + 1}` }));
    }
  }

  get pair() {
    return [KEY, JSON.stringify({ version: 1, ...this })];
  }

  // Commit this in place of `pair` when the device stops being shared.
  static noList = [KEY, null];

  // The learner whose name differs from this one in letter case at most.
  called(name) {
    return this.learners.find((each) => each.name.localeCompare(name, undefined, { sensitivity: "accent" }) === 0);
  }

  #claim() {
    const id = this.unclaimed ?? newId();
    this.unclaimed = null;
    return id;
  }

  addLearner(name) {
    const learner = { id: this.#claim(), name };
    this.learners.push(learner);
    return learner;
  }

  removeLearners(ids) {
    this.learners = this.learners.filter(({ id }) => !ids.includes(id));
  }

  addTeacher({ takesEarlierWork = false } = {}) {
    this.teacher ??= { id: takesEarlierWork ? this.#claim() : newId(), pin: null };
  }

  // The hash only keeps the PIN from being read at a glance. Nothing is encrypted.
  #hash(digits) {
    return checksum([this.teacher.id, digits]);
  }

  setPin(pin, recoveryCode) {
    Object.assign(this.teacher, { pin: this.#hash(pin), recovery: this.#hash(digitsOf(recoveryCode)) });
  }

  clearPin() {
    Object.assign(this.teacher, { pin: null, recovery: null });
  }

  isPin(pin) {
    return this.teacher.pin === this.#hash(pin);
  }

  isRecoveryCode(typed) {
    return this.teacher.recovery === this.#hash(digitsOf(typed));
  }
}
