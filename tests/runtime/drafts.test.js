// No sequence of what learners and authors do loses text that was typed. Each edit adds a word that is typed only once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/runtime.js";

const { sortDrafts } = await load("../page/storage/drafts.ts");
const { exportWork, importWork } = await load("../page/storage/exchange.ts");
const { Store } = await load("../page/storage/store.ts");
const { seededRandom } = await load("random.ts");

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

const LESSONS = ["a.html", "es/a.html"];

function play(seed) {
  Object.defineProperty(globalThis, "localStorage", { value: new Storage(), configurable: true });
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const browsers = ["home", "school"].map((name) => ({
    store: new Store(name, assert.fail),
    typed: new Set(),
  }));
  const starter = (name) => ({ place: `${name}/0`, original: { setup: "setup\n", main: `${name}\n` } });
  const course = Object.fromEntries(LESSONS.map((lesson) => [lesson, [starter("one"), starter("two")]]));
  const [exports, log] = [[], []];

  function open(browser, lesson) {
    const { programs, strays } = sortDrafts(
      browser.store,
      { lesson, key: LESSONS[0] },
      structuredClone(course[lesson]),
    );
    const cards = programs.map(({ drafts }) => ({ drafts, files: drafts.files(drafts.active) }));
    return { browser, lesson, cards, strays };
  }
  function replace(card, files) {
    if (!isSame(card.files, card.drafts.original)) card.drafts.putAside(card.files, 0);
    card.files = files;
    card.drafts.save(files, 0);
  }
  /** What a new tab has in this card's editor, in each language in which the lesson is still what this tab shows. */
  function reopened(tab, card) {
    const shown = tab.cards.map(({ drafts: { place, original } }) => ({ place, original }));
    return LESSONS.filter((lesson) => isSame(course[lesson], shown)).map(
      (lesson) => open(tab.browser, lesson).cards[tab.cards.indexOf(card)].files,
    );
  }
  const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const tabs = [0, 0, 1].map((index) => open(browsers[index], LESSONS[0]));

  const actions = {
    type(tab, card) {
      const [name, word] = [pick(Object.keys(card.files)), `<${log.length}>`];
      card.files = { ...card.files, [name]: card.files[name] + word };
      card.drafts.save(card.files, 0);
      tab.browser.typed.add(word);
      for (const files of reopened(tab, card)) assert.deepEqual(files, card.files);
    },
    reset(tab, card) {
      replace(card, card.drafts.original);
      for (const files of reopened(tab, card)) assert.deepEqual(files, card.drafts.original);
    },
    // The shelf on the screen may be older than the store.
    look(_, card) {
      card.shelf = card.drafts.shelf;
    },
    restore(_, card) {
      const kept = pick(card.shelf ?? card.drafts.shelf);
      if (!kept) return;
      replace(card, card.drafts.files(kept[1]));
      card.drafts.restored(kept);
      card.shelf = undefined;
    },
    reload: (tab) => Object.assign(tab, open(tab.browser, tab.lesson)),
    switchLanguage: (tab) => Object.assign(tab, open(tab.browser, pick(LESSONS))),
    export: ({ browser }) => exports.push([exportWork(browser.store), [...browser.typed]]),
    import({ browser }) {
      const [file, words] = pick(exports) ?? [exportWork(browser.store), []];
      assert.equal(typeof importWork(browser.store, file), "object");
      for (const word of words) browser.typed.add(word);
    },
    author() {
      const change = pick([
        (blocks) => Object.assign(blocks[0].original, { main: `${blocks[0].original.main}more\n` }),
        (blocks) => Object.assign(blocks[0].original, { setup: "other\n" }),
        (blocks) => delete blocks[0].original.setup,
        (blocks) => Object.assign(blocks[0], { place: `renamed${log.length}/0` }),
        (blocks) => blocks.reverse(),
        (blocks) => blocks.splice(0, 1, starter(`new${log.length}`)),
      ]);
      for (const lesson of pick([LESSONS, [pick(LESSONS)]])) change(course[lesson]);
    },
  };

  while (log.length < 60) {
    const [name, tab] = [pick(["type", "type", "type", "restore", ...Object.keys(actions)]), pick(tabs)];
    log.push(`${name} in tab ${tabs.indexOf(tab)}`);
    actions[name](tab, pick(tab.cards));
    for (const browser of browsers) {
      const inSight = LESSONS.map((lesson) => open(browser, lesson)).map(({ cards, strays }) => [
        strays,
        cards.map(({ files, drafts }) => [files, drafts.shelf]),
      ]);
      const text = JSON.stringify(inSight);
      const lost = [...browser.typed].filter((word) => !text.includes(word));
      assert.deepEqual(lost, [], log.join(", "));
    }
  }
}

test("edits, resets, imports, languages, tabs and an author's changes lose no text", (t) => {
  let time = 0;
  const { now } = Date;
  Date.now = () => ++time;
  t.after(() => Object.assign(Date, { now }));
  for (let seed = 1; seed <= 200; seed++) assert.doesNotThrow(() => play(seed), `seed ${seed}`);
});
