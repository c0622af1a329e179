// Keeps a notebook's edited cells. The page does this itself, since Python may be busy for ever.
const VERSION = 1;

const isEdit = (edit) => typeof edit?.cell === "string" && Number.isInteger(edit.place) && typeof edit.source === "string";

// `keys` names the notebook's cells in order.
export function edits(notebook, keys) {
  const { storage, notify } = globalThis.rollbank;
  const name = `edits/${notebook}`;

  function setAside(text, cause) {
    let copy = 1;
    while (storage.read(`set-aside/${name}/${copy}`) !== null) copy++;
    storage.write(`set-aside/${name}/${copy}`, text);
    storage.write(name, null);
    notify(`Your edited code ${cause}, so it could not be opened. It has been set aside, unchanged.`);
  }

  function load() {
    const text = storage.read(name);
    if (text === null) return [];
    let record;
    try {
      record = JSON.parse(text);
    } catch {
      // Damaged, as below.
    }
    if (record?.version === VERSION && Array.isArray(record.data) && record.data.every(isEdit)) return record.data;
    setAside(text, record?.version > VERSION ? "comes from a newer version of Roll or Bank" : "is damaged");
    return [];
  }

  // If a new release has reworded a cell, its edit goes to the cell that now stands in its place.
  function find(saved, key) {
    const orphaned = ({ cell, place }) => !keys.includes(cell) && keys[place] === key;
    return saved.find(({ cell }) => cell === key) ?? saved.find(orphaned);
  }

  return {
    name,
    get: (key) => find(load(), key)?.source,
    // A `source` of null forgets the edit.
    set(key, source) {
      const saved = load();
      const old = find(saved, key);
      const data = saved.filter((edit) => edit !== old);
      if (source !== null) data.push({ cell: key, place: keys.indexOf(key), source });
      storage.write(name, data.length ? JSON.stringify({ version: VERSION, data }) : null);
    },
  };
}
