// The built-in models, each with a picture of its sample.

import { byId, dialog, drawn, find, html, svg, toast, worded } from "./dom.js";
import { board } from "./picture.js";
import { ask, call, reason } from "./server.js";
import { replace } from "./session.js";

/**
 * @typedef {{name: string, other_names: string[], group: string, summary: string, source: string}} Listing
 * @typedef {{listing: Listing, text: string, view: import("./server.js").View}} Sample
 */

const [gallery, search] = [dialog("gallery"), find("#search", HTMLInputElement)];

/** @param {string} name */
const builtIn = (name) => ({ name, original: "", source: "", text: "" });

/** @param {Sample} sample */
const workOf = ({ listing: { name, source }, text }) => ({ name, original: source, source, text });

/** A built-in model with its sample. @param {string} name */
export const sampleOf = async (name) => workOf(await ask({ ask: "gallery", all: false }, builtIn(name)));

/** @param {import("./work.js").Work} work @param {HTMLElement | SVGElement} next */
function take(work, next) {
  gallery.close();
  replace({ ...work, key: undefined });
  next.focus();
}

/** @param {Sample} sample */
function card(sample) {
  const [{ name, other_names: others, summary }, { picture }] = [sample.listing, sample.view];
  const thumbnail = svg(
    "svg",
    { viewBox: picture?.extent.join(" ") ?? "", "aria-hidden": "true" },
    drawn(picture?.svg ?? ""),
  );
  const properties = {
    className: "card",
    name,
    title: summary,
    value: others.join(" "),
    onclick: () => take(workOf(sample), board),
  };
  const [, title = name, rules = summary] = /^([^:]{1,30}): (.*)/.exec(summary) ?? [];
  return html("button", properties, thumbnail, html("b", {}, title), html("small", {}, ...worded(rules)));
}

const cards = () => Array.from(byId("cards").querySelectorAll("button"));

let isLoaded = false;

function filter() {
  const wanted = search.value.trim().toLowerCase();
  for (const it of cards()) it.hidden = !`${it.name} ${it.value} ${it.title}`.toLowerCase().includes(wanted);
  byId("unmatched").hidden = !isLoaded || cards().some((it) => !it.hidden);
}

async function load() {
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  for await (const sample of call({ ask: "gallery", all: true }, builtIn("hidato"))) {
    const { group } = sample.listing;
    const section =
      groups.get(group) ?? byId("cards").appendChild(html("section", {}, html("h3", {}, group)));
    groups.set(group, section);
    section.append(card(sample));
    filter();
  }
  isLoaded = true;
  filter();
}

/** @type {Promise<void> | undefined} */
let loading;

byId("choose").onclick = () => {
  search.value = "";
  filter();
  gallery.showModal();
  loading ??= load().catch((failure) => {
    loading = undefined;
    byId("cards").replaceChildren();
    gallery.close();
    toast(reason(failure));
  });
};
search.oninput = filter;
search.onkeydown = async (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  await loading;
  const found = cards().filter((it) => !it.hidden);
  (found.find((it) => it.name === search.value.trim().toLowerCase()) ?? found[0])?.click();
};
byId("empty").onclick = () =>
  take({ ...builtIn("untitled"), original: null }, find("#model textarea", HTMLElement));
