// Starts the page. Each module takes charge of its own part of it.

import "./compare.js";
import "./files.js";
import "./generate.js";
import "./toolbar.js";
import "./verdict.js";
import { byId, dialog } from "./dom.js";
import { sampleOf } from "./gallery.js";
import { inTurn, refresh, state, watch } from "./session.js";
import { history, restore, travel } from "./work.js";

const keys = dialog("keys");
byId("help").onclick = () => keys.showModal();
byId("undo").onclick = () => inTurn(() => travel("past"));
byId("redo").onclick = () => inTurn(() => travel("future"));
byId("restart").textContent = `gridwright serve --port ${location.port || 80}`;

addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if ((key !== "z" && key !== "y") || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
});

watch(() => {
  const { now, past, future } = history;
  const origin = now.source === now.original ? "built in" : now.original === null ? "your own" : "changed";
  document.title = `${now.name} · gridwright`;
  byId("choose").textContent = now.name;
  byId("origin").textContent = `${now.name}.gw, ${origin}`;
  byId("undo").ariaDisabled = String(past.length === 0);
  byId("redo").ariaDisabled = String(future.length === 0);
  byId("offline").hidden = !state.isOffline;
});

if (!restore()) history.now = await sampleOf("hidato");
refresh();
