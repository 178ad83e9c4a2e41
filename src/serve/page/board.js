// Editing the board, by keys, by a pointer, and by the keypad beneath it.

import { activeField, choose, reset, select, selection, targetAt, targetTowards } from "./cursor.js";
import { byId, find, html, say } from "./dom.js";
import { board, drawCursor, drawGround, drawPicture } from "./picture.js";
import { edit, enqueue, isUnreadable, notify, state, watch } from "./session.js";
import { history } from "./work.js";

/** @import {Field, Kind, Pair, View} from "./server.js" */

/** After so long, a key starts a new clue. */
const PAUSE_MS = 1500;

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<Kind, (field: Field) => string>} */
const ADVICE = {
  clues: ({ holds }) => `Type ${holds}. The arrow keys move, and Delete makes a blank.`,
  lists: ({ holds }) =>
    `Type a list with spaces between its members, each ${holds}. A lone 0 is an empty list.`,
  marks: ({ holds }) => `Click or press Enter to step through the marks, or type ${holds}.`,
  rooms: () =>
    "Drag to make a room, or with Shift to enlarge one. By keys, select with Shift and the arrows, then Enter.",
  lines: () =>
    "Drag to draw a line, or trace it with Shift and the arrows, then Enter. Delete takes one away.",
  holes: () => "Click, drag or press Enter to make holes, and again to fill them in.",
};

/** The clue that is being typed. It is undone as a whole. */
let typing = { text: "", time: 0 };
/** Where a dragging pointer was last seen. @type {Pair?} */
let dragged = null;

const endTyping = () => (typing = { text: "", time: 0 });

/** The edit that writes a text at the places which are selected now. */
function writer() {
  const [field, at] = [activeField()?.id, selection().map((site) => site.at)];
  return (/** @type {string} */ text) => ({ op: "write", field, at, text });
}

/** A key goes on with the clue so far if the two make a clue, and otherwise starts one. @param {string} key */
function type(key) {
  const kind = activeField()?.kind;
  if (kind === "lines") return;
  if (kind === "holes" && key !== "#") return;
  if (kind !== "lists" && performance.now() - typing.time > PAUSE_MS) endTyping();
  const [run, write] = [typing, writer()];
  run.time = performance.now();
  enqueue({
    run,
    edits: () =>
      (run.text && kind === "lists" ? [run.text + key] : [...new Set([run.text + key, key])]).map(write),
    after: (taken) => (run.text = taken === 1 ? key : run.text + (taken < 0 && kind === "lists" ? "" : key)),
  });
}

/** Takes back the last key of a clue that is being typed, or else the whole clue. */
function backspace() {
  const [run, write] = [typing, writer()];
  if (!run.time) return erase();
  enqueue({
    run,
    edits: () => [write(run.text.slice(0, -1)), write("")],
    after: () => (run.text = run.text.slice(0, -1)),
  });
}

function erase() {
  endTyping();
  if (activeField()?.kind !== "holes" || selection().every((site) => site.text === "#")) edit(writer()(""));
}

/**
 * Whether it is a sign that would point along a border, where the field has others that point across it.
 * @param {string} key @param {import("./server.js").Site} site @param {Field} field
 */
function isAskew(key, { at: [row, column] }, { keys }) {
  const [across, along] = row % 2 === 0 ? ["<>", "^v"] : ["^v", "<>"];
  return (row + column) % 2 === 1 && along.includes(key) && keys.some((it) => across.includes(it));
}

/** What Enter does, and the end of a drag. */
function confirm(enlarges = false) {
  const [field, sites, write] = [activeField(), selection(), writer()];
  const [first, last] = [sites[0], sites.at(-1)];
  if (!field || !first || !last) return;
  endTyping();
  if (field.kind === "marks" || field.kind === "holes") {
    const next = () => {
      const now = state.bare?.fields
        .find((it) => it.name === field.name)
        ?.sites.find((it) => `${it.at}` === `${first.at}`);
      const compass = "↑→↓←"["nesw".indexOf(now?.text || " ")];
      const shown = field.keys.includes(now?.text ?? "") ? now?.text : compass;
      const keys = field.keys.filter((key) => !isAskew(key, first, field));
      return keys[keys.indexOf(shown ?? "") + 1] ?? "";
    };
    enqueue({ edits: () => [write(next())] });
  } else if (field.kind === "rooms" && enlarges && first.text) edit(write(first.text));
  else if (field.kind === "rooms" || field.kind === "lines") {
    edit({ op: "join", field: field.id, at: sites.map((site) => site.at) });
  }
  select({ field, site: last }, false);
}

/** @param {import("./cursor.js").Target | undefined} target @param {boolean} extending */
function moveTo(target, extending) {
  if (target) select(target, extending);
  endTyping();
}

board.onkeydown = (event) => {
  const { key, shiftKey } = event;
  const [field, fields, direction] = [activeField(), state.bare?.fields ?? [], ARROWS[key]];
  if (!field || event.metaKey || (event.ctrlKey && !event.altKey) || isUnreadable()) return;
  if (direction) moveTo(targetTowards(direction, shiftKey), shiftKey);
  else if (key === "[" || key === "]")
    pick(fields.at((fields.indexOf(field) + (key === "]" ? 1 : -1)) % fields.length) ?? field);
  else if (key === "Escape") pick(field);
  else if (key === "Enter" || (key === " " && field.kind !== "lists")) confirm(shiftKey);
  else if (key === "Delete") erase();
  else if (key === "Backspace") backspace();
  else if (Array.from(key).length === 1) type(key);
  else return;
  event.preventDefault();
  notify();
};

/** @param {PointerEvent} event @returns {Pair} */
function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return [x, y];
}

board.onpointerdown = (event) => {
  const target = targetAt(pointOf(event), false);
  if (!target || event.button !== 0 || isUnreadable()) return;
  board.setPointerCapture(event.pointerId);
  dragged = pointOf(event);
  moveTo(target, false);
  notify();
};

board.onpointermove = (event) => {
  if (!dragged) return;
  const [[x, y], to] = [dragged, pointOf(event)];
  // A quick drag skips cells, so the way between two events is followed in small steps.
  const steps = Math.ceil((4 * Math.hypot(to[0] - x, to[1] - y)) / (state.bare?.picture?.cell ?? 1));
  for (let step = 1; step <= steps; step += 1) {
    moveTo(targetAt([x + ((to[0] - x) * step) / steps, y + ((to[1] - y) * step) / steps], true), true);
  }
  dragged = to;
  notify();
};

board.onpointerup = (event) => {
  const kind = dragged && activeField()?.kind;
  dragged = null;
  const isDrawn = (kind === "rooms" || kind === "lines") && selection().length > 1;
  if (kind === "marks" || kind === "holes" || isDrawn) confirm(event.shiftKey);
  notify();
};
board.onpointercancel = () => (dragged = null);

/** @param {Field} field */
export function pick(field) {
  choose(field);
  endTyping();
}

/** @param {Field} field */
function keypad({ kind, keys }) {
  /** @param {string} text @param {() => void} press */
  const button = (text, press) => {
    const onclick = () => (board.focus(), press(), notify());
    return html("button", { onclick, tabIndex: -1 }, text);
  };
  if (kind === "rooms" || kind === "lines")
    return [button(`Make a ${kind.slice(0, -1)}`, confirm), button("Delete", erase)];
  const space = kind === "lists" ? [button("Space", () => type(" "))] : [];
  const typed = kind === "lists" ? [...new Set(["0", ...keys])] : keys;
  return [...typed.map((key) => button(key, () => type(key))), ...space, button("Delete", erase)];
}

const answer = find("#answer", HTMLInputElement);
answer.onchange = notify;

let wantsFocus = true;

/** A hidden board cannot take the keys. It takes them once it is there, unless something else has them. */
export const focusWhenDrawn = () => (wantsFocus = true);

/** @type {{view?: View, field?: Field, model?: string}} */
const shown = {};

watch(() => {
  const { bare, checked, hints, isBusy } = state;
  const view = hints.at(-1) ?? (answer.checked || checked?.verdict?.kind === "none" ? checked : null) ?? bare;
  if (shown.model !== history.now.name) {
    reset();
    byId("plan").hidden = true;
  }
  const [field, sites] = [activeField(), selection()];
  const isDrawn = Boolean(view?.picture?.svg);
  board.toggleAttribute("hidden", !isDrawn);
  board.classList.toggle("stale", isUnreadable());
  if (wantsFocus && isDrawn && !isUnreadable()) {
    wantsFocus = false;
    if (document.activeElement === document.body || !document.activeElement?.checkVisibility()) board.focus();
  }
  byId("nothing").hidden = isDrawn || isBusy;
  byId("nothing").textContent =
    view && !view.picture
      ? "This puzzle is too large to draw here."
      : "The board appears here once the model and the puzzle have something to show.";
  if (view && view !== shown.view) drawPicture(view);
  if (view && (view !== shown.view || field !== shown.field))
    drawGround(
      view,
      view.fields.find((it) => it.name === field?.name),
    );
  if (view) drawCursor(view, sites);
  const pad = field ? keypad(field) : [];
  if (pad.map((it) => it.textContent).join("") !== byId("keypad").textContent)
    byId("keypad").replaceChildren(...pad);
  const site = sites.at(-1);
  const here = site ? [`${field?.name} at ${site.name}: `, html("b", {}, site.text || "blank")] : [];
  if (html("p", {}, ...here).textContent !== byId("site").textContent) byId("site").replaceChildren(...here);
  say("advice", field ? ADVICE[field.kind](field) : isDrawn ? "This puzzle is edited as text." : "");
  Object.assign(shown, { view, field, model: history.now.name });
});
