// The user's work, its history, and its copy in the browser's storage.

import { toast } from "./dom.js";

/**
 * `original` is the text of the built-in model that `source` started as. `file` marks the latest file of several
 * puzzles that was opened. If the work is one of those, `key` marks it among them, and `id` names it.
 * @typedef {{name: string, original: string?, source: string, text: string} & Origin} Work
 * @typedef {{file?: string, key?: string, id?: string}} Origin
 */

const [KEY, LISTED_KEY] = ["gridwright", "gridwright files"];
const MOST_UNDONE = 500;

/** Of the history, so many steps are stored. */
const MOST_STORED = 30;

export const history = {
  /** @type {Work} */
  now: { name: "hidato", original: "", source: "", text: "" },
  /** @type {Work[]} */
  past: [],
  /** @type {Work[]} */
  future: [],
  /** The puzzles of each `file`, as they were last edited. @type {Work[]} */
  listed: [],
};

/** @type {unknown} */
let lastRun;

/**
 * Changes the work. Changes of the same `run`, one after another, are undone together.
 * @param {Partial<Work>} change @param {unknown} [run]
 */
export function record(change, run) {
  const next = { ...history.now, ...change };
  if (JSON.stringify(next) === JSON.stringify(history.now)) return;
  if (!run || run !== lastRun) history.past = [...history.past.slice(1 - MOST_UNDONE), history.now];
  [history.now, history.future, lastRun] = [next, [], run];
  save();
}

/** @param {"past" | "future"} towards */
export function travel(towards) {
  const next = history[towards].pop();
  if (!next) return;
  history[towards === "past" ? "future" : "past"].push(history.now);
  [history.now, lastRun] = [next, undefined];
  save();
}

/** Each tab keeps its own work, and a new one starts with the latest. */
function save() {
  const { now } = history;
  history.listed = history.listed.map((work) => (work.key === now.key ? now : work));
  for (const past of [history.past.slice(-MOST_STORED), []]) {
    try {
      const files = new Set([...past, now].map((work) => work.file));
      store(LISTED_KEY, history.listed.filter((work) => files.has(work.file)));
      store(KEY, [...past, now]);
      return;
    } catch {
      // There may be room for it without its history.
    }
  }
  toast("the browser cannot store this work, so download it before you leave");
}

/** @param {string} key @param {Work[]} works */
function store(key, works) {
  const stored = JSON.stringify(works);
  for (const storage of [sessionStorage, localStorage]) storage.setItem(key, stored);
}

/** Nothing, unless all of it is sound. @param {string} key @returns {Work[]} */
function load(key) {
  try {
    /** @type {Work[]} */
    const works = JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "[]");
    const texts = works.flatMap((work) => [work.name, work.source, work.text]);
    return texts.every((it) => typeof it === "string") ? works : [];
  } catch {
    return [];
  }
}

/** Whether there was any work to take up again. */
export function restore() {
  const past = load(KEY);
  const now = past.pop();
  if (now) Object.assign(history, { now, past, listed: load(LISTED_KEY) });
  return Boolean(now);
}
