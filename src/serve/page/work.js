// The user's work, its history, and its copy in the browser's storage.

import { toast } from "./dom.js";

/**
 * `original` is the text of the built-in model that `source` started as.
 * @typedef {{name: string, original: string?, source: string, text: string}} Work
 */

const KEY = "gridwright";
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
  for (const past of [history.past.slice(-MOST_STORED), []]) {
    try {
      const stored = JSON.stringify([...past, history.now]);
      sessionStorage.setItem(KEY, stored);
      localStorage.setItem(KEY, stored);
      return;
    } catch {
      // There may be room for it without its history.
    }
  }
  toast("the browser cannot store this work, so download it before you leave");
}

/** Whether there was any work to take up again. */
export function restore() {
  try {
    /** @type {Work[]} */
    const past = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "[]");
    const isSound = past.every((work) =>
      [work.name, work.source, work.text].every((it) => typeof it === "string"),
    );
    const now = isSound && past.pop();
    if (now) Object.assign(history, { now, past });
    return Boolean(now);
  } catch {
    return false;
  }
}
