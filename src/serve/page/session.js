// Keeps what is shown in step with the work.
//
// Every change withdraws the verdict at once, and cancels the question that is under way. Edits wait in
// line, since each is made to the text that the one before it left. If the server has gone, they go on
// waiting.

import { toast } from "./dom.js";
import { Refusal, call } from "./server.js";
import { history, record } from "./work.js";

/** @import {Edit, Problem, View} from "./server.js" */

/**
 * `edits` is called when its turn comes. The first of them that the server takes is made, and `after`
 * is told which, or -1.
 * @typedef {{edits: () => Edit[], after?: (taken: number) => void, run?: unknown}} Job
 */

const RETRY_MS = 1000;

export const state = {
  /** The puzzle alone, as it was when it could last be read. @type {View?} */
  bare: null,
  /** All that is known of the present work. @type {View?} */
  checked: null,
  /** The hints so far. The last is shown. @type {View[]} */
  hints: [],
  /** Why the work cannot be read or checked. @type {Problem[]} */
  problems: [],
  isBusy: true,
  isOffline: false,
};

/** @type {(() => void)[]} */
const watchers = [];
/** @type {Job[]} */
const waiting = [];
let nameOfBare = "";
let [isStale, isRunning, untilChange] = [false, false, new AbortController()];

/** @param {() => void} watcher */
export const watch = (watcher) => watchers.push(watcher);
export const notify = () => watchers.forEach((watcher) => watcher());

/** Whether the board is that of an earlier text. */
export const isUnreadable = () => state.problems.some((problem) => problem.file);

/** It is aborted by the next change. */
export const changeSignal = () => untilChange.signal;

/** @param {Job} job */
export function enqueue(job) {
  waiting.push(job);
  refresh();
}

// An edit is stored only once the server has made it, so the browser asks before it drops one.
addEventListener("beforeunload", (event) => waiting.length > 0 && state.isOffline && event.preventDefault());

/** @param {Edit} change */
export const edit = (change) => enqueue({ edits: () => [change] });

/** Runs `step` once the edits before it have been made. @param {() => void} step */
export const inTurn = (step) => enqueue({ edits: () => (step(), []) });

/** Opens other work, to which no earlier edit applies. @param {Partial<import("./work.js").Work>} work */
export function replace(work) {
  waiting.length = 0;
  toast();
  record(work);
  refresh();
}

export function refresh() {
  untilChange.abort();
  [isStale, untilChange] = [true, new AbortController()];
  Object.assign(state, { checked: null, hints: [], isBusy: true });
  notify();
  if (!isRunning) void run();
}

async function run() {
  for (isRunning = true; isStale;) {
    isStale = false;
    try {
      await takeTurn();
    } catch {
      isStale = state.isOffline = true;
      notify();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  isRunning = state.isBusy = false;
  notify();
}

/** Makes the next edit, or else checks the work as it is. */
async function takeTurn() {
  const job = waiting.at(0);
  let refusal;
  for (const [index, change] of (job?.edits() ?? [undefined]).entries()) {
    refusal = await check(change, (text) => {
      if (!job) return;
      waiting.shift();
      toast();
      record({ text }, job.run);
      job.after?.(index);
    });
    if (!refusal) return;
  }
  if (job) {
    waiting.shift();
    isStale = true;
    toast(refusal?.message);
    job.after?.(-1);
  } else {
    // What the server could not read, and does not lay to the model, is a fault of the puzzle.
    state.problems = refusal?.problems.map((it) => ({ ...it, file: it.file ?? "text" })) ?? [];
    if (nameOfBare !== history.now.name) state.bare = null;
  }
}

/**
 * Shows each view as it comes, for as long as it is of the latest work. It gives the refusal, if the work
 * cannot be read or the edit cannot be made.
 * @param {Edit | undefined} change @param {(text: string) => void} accept
 */
async function check(change, accept) {
  const [work, job, asking] = [history.now, waiting.at(0), new AbortController()];
  const isOvertaken = () => history.now !== work || waiting.at(0) !== job;
  // An edit is cancelled only once it has been made.
  const heedChanges = () => changeSignal().addEventListener("abort", () => asking.abort());
  let isRead = false;
  if (!change) heedChanges();
  try {
    for await (const { text, view } of call({ ask: "check", edit: change }, work, asking.signal)) {
      if (isRead) state.checked = view;
      else if (isOvertaken()) break;
      else {
        accept(text);
        heedChanges();
        Object.assign(state, { bare: view, problems: [], isOffline: false });
        [isRead, nameOfBare] = [true, work.name];
        isStale ||= waiting.length > 0;
      }
      notify();
      if (isStale) break;
    }
  } catch (failure) {
    if (asking.signal.aborted) return undefined;
    if (!(failure instanceof Refusal)) throw failure;
    state.isOffline = false;
    if (isRead) state.problems = failure.problems;
    else if (!isOvertaken()) return failure;
  } finally {
    asking.abort();
  }
  return undefined;
}
