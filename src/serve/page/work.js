// The user's work, its history, and its copy in the browser's storage.

import { toast } from "./dom.js";

/**
 * `original` is the text of the built-in model that `source` started as. A puzzle from a file of several has
 * the file's `id` for it, and a `key` that no other has.
 * @typedef {{name: string, original: string?, source: string, text: string, id?: string, key?: string}} Work
 */

const [KEY, ISSUE_KEY] = ["gridwright", "gridwright issue"];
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
  /** The latest file of several puzzles, each as it was last edited. @type {Work[]} */
  issue: [],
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
  history.issue = history.issue.map((work) => (work.key === now.key ? now : work));
  for (const past of [history.past.slice(-MOST_STORED), []]) {
    try {
      store(KEY, [...past, now]);
      store(ISSUE_KEY, history.issue);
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
  if (now) Object.assign(history, { now, past, issue: load(ISSUE_KEY) });
  return Boolean(now);
}
