// Above the board: what to enter, the size, and the model's settings.

import { pick } from "./board.js";
import { activeField } from "./cursor.js";
import { byId, html } from "./dom.js";
import { board } from "./picture.js";
import { edit, enqueue, notify, state, watch } from "./session.js";

/** @import {View} from "./server.js" */

/** @param {import("./server.js").Field} field */
function tool(field) {
  const onclick = () => (pick(field), notify(), board.focus());
  return html("button", { onclick }, field.name);
}

/** @param {"rows" | "columns"} name */
function side(name) {
  const input = html("input", { name, type: "number", min: "1", ariaLabel: name });
  input.onchange = () => {
    const length = Math.min(Math.max(0, Math.trunc(input.valueAsNumber) || 0), 2 ** 31);
    enqueue({ edits: () => [{ op: "resize", ...state.bare?.size, [name]: length }] });
  };
  return input;
}

/** @param {View["settings"][number]} setting */
function control({ name, choices }) {
  const options = choices.map((choice) => html("option", {}, choice));
  const input = options.length > 0 ? html("select", { name }, ...options) : html("input", { name, size: 4 });
  input.onchange = () => edit({ op: "set", name, value: input.value });
  return html("label", {}, name, input);
}

byId("clear").onclick = () => edit({ op: "clear" });

/** @type {View?} */
let shown = null;

/** The controls are made again only if they differ, so that the one in use keeps the focus. @param {View?} view */
const outline = (view) =>
  JSON.stringify([
    view?.fields.map((it) => it.name),
    !view?.size,
    view?.settings.map((it) => [it.name, it.choices]),
  ]);

watch(() => {
  const view = state.bare;
  if (outline(view) !== outline(shown)) {
    const size = view?.size ? [html("label", {}, "size", side("rows"), "×", side("columns"))] : [];
    byId("tools").replaceChildren(...(view?.fields ?? []).map(tool));
    byId("settings").replaceChildren(...size, ...(view?.settings ?? []).map(control));
  }
  if (view && view !== shown) {
    const values = [
      ...(view.size ? [view.size.rows, view.size.columns] : []),
      ...view.settings.map((it) => it.value),
    ];
    byId("settings")
      .querySelectorAll("input, select")
      .forEach((input, at) => Object.assign(input, { value: values[at] }));
  }
  for (const button of byId("tools").children)
    button.ariaPressed = String(button.textContent === activeField()?.name);
  byId("clear").hidden = !view?.size;
  shown = view;
});
