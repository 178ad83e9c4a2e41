// The dialog that makes a new puzzle.

import { byId, dialog, find, say } from "./dom.js";
import { ask, reason } from "./server.js";
import { replace, state } from "./session.js";
import { history } from "./work.js";

const [generator, form] = [dialog("generator"), find("#order", HTMLFormElement)];

/** @param {string} name */
const input = (name) => find(`#order [name=${name}]`, HTMLInputElement);

let making = new AbortController();

/** @param {string} text @param {string} kind */
function tell(text, kind) {
  say("progress", text, kind);
  byId("halt").hidden = kind !== "busy";
  byId("make").hidden = kind === "busy";
  byId(kind === "busy" ? "halt" : "make").focus();
}

byId("generate").onclick = () => {
  input("rows").valueAsNumber = state.bare?.size?.rows ?? 8;
  input("columns").valueAsNumber = state.bare?.size?.columns ?? 8;
  input("seed").valueAsNumber = 1 + Math.floor(Math.random() * 9999);
  generator.showModal();
  tell("", "");
};

form.onchange = () => {
  input("rows").disabled = input("columns").disabled = new FormData(form).get("keep") !== "nothing";
};

form.onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  making.abort();
  const { signal } = (making = new AbortController());
  const { keep, difficulty, symmetry } = Object.fromEntries(new FormData(form));
  const [rows, columns, seed] = ["rows", "columns", "seed"].map((name) => input(name).valueAsNumber || 0);
  tell("Generating…", "busy");
  try {
    const order = { keep, difficulty: difficulty || null, symmetry, rows, columns, seed };
    const { text } = await ask({ ask: "generate", ...order }, history.now, signal);
    replace(keep === "nothing" ? { text, key: undefined } : { text });
    generator.close();
  } catch (failure) {
    if (!signal.aborted) tell(reason(failure), "error");
  }
};

byId("halt").onclick = () => (making.abort(), tell("Stopped.", ""));
generator.onclose = () => making.abort();
