// The dialog that solves the puzzle by search, and by MILP under each formulation.

import { byId, dialog, find, html, say } from "./dom.js";
import { call, reason } from "./server.js";
import { history } from "./work.js";

/**
 * A record, as `--format jsonl` writes it.
 * @typedef {{seconds: number, nodes: number, formulation?: string, rows?: number, columns?: number, lp_bound?: number}} Stats
 * @typedef {{engine: string, status: string, reason?: string, objective?: number | string, unique?: boolean, stats: Stats}} Run
 */

/** @type {Record<string, string>} */
const VERDICTS = { agree: "The engines agree.", disagree: "They disagree:", inconclusive: "Inconclusive:" };

const [comparison, narrow] = [dialog("comparison"), find("#narrow", HTMLInputElement)];

/** @type {AbortController?} */
let running = null;

/** @param {number | string | undefined} number */
const figure = (number) => number?.toLocaleString("en", { maximumFractionDigits: 3 }) ?? "–";

/** @param {Run} run */
function row({ engine, status, reason: why, objective, unique, stats }) {
  const time =
    stats.seconds < 1 ? `${(stats.seconds * 1000).toFixed(1)} ms` : `${stats.seconds.toFixed(2)} s`;
  const score =
    objective === undefined ? [] : `${status === "unknown" ? "best" : "objective"} ${figure(objective)}`;
  const result = [status, score, unique === undefined ? [] : unique ? "unique" : "not unique"]
    .flat()
    .join(", ");
  const name = engine === "milp" ? `MILP, ${stats.formulation}` : "Search";
  const cells = [name, result, time, ...[stats.nodes, stats.rows, stats.columns, stats.lp_bound].map(figure)];
  return html("tr", { title: why ?? "" }, ...cells.map((text) => html("td", {}, text)));
}

/** @param {string} text @param {string} kind */
function tell(text, kind) {
  say("agreement", text, kind);
  byId("stop").textContent = kind === "busy" ? "Stop" : "Run again";
  if (kind !== "busy") running = null;
}

async function start() {
  running?.abort();
  const { signal } = (running = new AbortController());
  byId("runs").replaceChildren();
  tell("Solving…", "busy");
  try {
    for await (const line of call({ ask: "compare", narrow: narrow.checked }, history.now, signal)) {
      if (line.run) byId("runs").append(row(line.run));
      else tell([VERDICTS[line.verdict], line.reason].filter(Boolean).join(" "), line.verdict);
    }
  } catch (failure) {
    if (!signal.aborted) tell(reason(failure), "error");
  }
}

function stop() {
  running?.abort();
  tell("Stopped. Any other run is unknown.", "stopped");
}

byId("compare").onclick = () => (comparison.showModal(), start());
byId("stop").onclick = () => (running ? stop() : start());
narrow.onchange = start;
comparison.onclose = stop;
