// The verdict and its findings, and the hints that take their place.

import { focusWhenDrawn } from "./board.js";
import { byId, html, svg, toast, worded } from "./dom.js";
import { isInModel } from "./editor.js";
import { ask, reason, sentence } from "./server.js";
import { changeSignal, notify, replace, state, watch } from "./session.js";
import { history } from "./work.js";

/** @type {Record<string, string>} */
const LEGEND = {
  open: "open",
  spare: "spare clue",
  conflict: "in the conflict",
  suspect: "suspect",
  reason: "the reason",
  step: "this step",
};

/** The kind of verdict, its title, and its notes. @returns {[string, string, string[]]} */
function verdict() {
  const { problems, hints, isOffline } = state;
  const view = hints.at(-1) ?? state.checked;
  const [first] = problems;
  if (isOffline) return ["offline", "No verdict", ["Nothing can be checked until the server is back."]];
  if (view?.verdict) {
    const { kind, title } = view.verdict;
    const notes = [view.error ?? [], problems].flat().map(sentence).concat(view.notes);
    return [kind, kind === "hint" ? `${title} ${hints.length}` : title, notes];
  }
  if (state.isBusy || !first) return ["busy", "Checking…", []];
  if (!history.now.source.trim())
    return [
      "empty",
      "No model yet",
      ["Write one below. It needs a `find` and a `rule`, and a `given` for a board."],
    ];
  if (!history.now.text.trim() && !isInModel(first))
    return ["blank", "No puzzle yet", ["Type one below, paste one, or start a blank board."]];
  if (!first.file) return ["unknown", "Unknown", problems.map(sentence)];
  return [
    "mistake",
    isInModel(first) ? "The model has a mistake" : "The puzzle cannot be read",
    [sentence(first)],
  ];
}

/** @param {string} kind */
function key(kind) {
  const swatch = svg("rect", {
    class: kind,
    x: 1.5,
    y: 1.5,
    width: 11,
    height: 11,
    rx: kind === "spare" ? 6 : 2,
  });
  return html("li", {}, svg("svg", { width: 14, height: 14 }, swatch), LEGEND[kind] ?? "");
}

let shown = "";

watch(() => {
  const [kind, title, notes] = verdict();
  const view = state.hints.at(-1) ?? state.checked;
  const marks = Object.keys(LEGEND).filter((own) => view?.marks.some((mark) => mark.kind === own));
  const grade = view?.verdict?.grade ?? "";
  byId("verdict").ariaBusy = String(state.isBusy);
  const wanted = JSON.stringify([kind, title, notes, marks, grade]);
  if (wanted === shown) return;
  shown = wanted;
  byId("verdict").dataset.kind = kind;
  byId("title").textContent = title;
  Object.assign(byId("grade"), { textContent: grade, hidden: !grade });
  byId("notes").replaceChildren(
    ...notes.map((note) => html("p", { className: note.startsWith(" ") ? "detail" : "" }, ...worded(note))),
  );
  byId("legend").replaceChildren(...marks.map(key));
  byId("steps").hidden = state.hints.length === 0;
  byId("next").ariaDisabled = String(kind === "solved");
  byId("blank").hidden = !["mistake", "blank"].includes(kind) || state.problems.some(isInModel);
});

let isAsking = false;

async function nextHint() {
  const [last, signal] = [state.hints.at(-1), changeSignal()];
  if (isAsking || last?.verdict?.kind === "solved") return;
  isAsking = true;
  try {
    const { view } = await ask({ ask: "hint", written: last?.written ?? [] }, history.now, signal);
    if (last === state.hints.at(-1) && !signal.aborted) state.hints.push(view);
    notify();
    if (!last) byId("next").focus();
  } catch (failure) {
    if (!signal.aborted) toast(reason(failure));
  }
  isAsking = false;
}

/** @param {number} count */
function keepHints(count) {
  state.hints.length = count;
  notify();
  if (count === 0) byId("hint").focus();
}

byId("next").onclick = nextHint;
byId("hint").onclick = () => {
  const kind = state.checked?.verdict?.kind;
  if (kind === "several" || kind === "none") toast("only a puzzle with one solution has hints");
  else void nextHint();
};
byId("back").onclick = () => keepHints(state.hints.length - 1);
byId("done").onclick = () => keepHints(0);
byId("blank").onclick = () =>
  ask({ ask: "blank" }, history.now).then(
    ({ text }) => (replace({ text, key: undefined }), focusWhenDrawn()),
    (failure) => toast(reason(failure)),
  );
