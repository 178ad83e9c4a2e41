// The two texts. Each is a transparent text area over a coloured copy, with its mistakes in place.

import { find, html, worded } from "./dom.js";
import { sentence } from "./server.js";
import { refresh, state, watch } from "./session.js";
import { history, record } from "./work.js";

/**
 * @import {Problem} from "./server.js"
 * @typedef {{pattern: RegExp, scopes: (string | undefined)[]}} Rule
 */

/** After so long, typing starts a new step of the history. */
const PAUSE_MS = 1000;

/** In characters. A longer text is not coloured. */
const LONGEST_COLOURED = 50_000;

/** The rules of a TextMate grammar that has no nested patterns. @param {any} grammar @returns {Rule[]} */
const rulesOf = (grammar) =>
  grammar.patterns.map((/** @type {any} */ { match, name, captures }) => ({
    pattern: new RegExp(match, "dy"),
    scopes: [name, captures?.[1]?.name, captures?.[2]?.name].map((scope) =>
      scope?.split(".").slice(0, 3).join(" "),
    ),
  }));

const PUZZLE_GRAMMAR = {
  patterns: [
    { name: "comment", match: "(?<!:)//.*$" },
    { name: "keyword", match: "^\\w+:(?!/)|^\\[\\w+\\]$" },
    { name: "comment", match: "\\." },
  ],
};

/** The classes of each code unit of a line. @param {string} line @param {Rule[]} rules */
function colours(line, rules) {
  const classes = Array.from({ length: line.length + 1 }, () => "");
  for (let at = 0; at < line.length;) {
    const rule = rules.find(({ pattern }) => ((pattern.lastIndex = at), pattern.test(line)));
    if (rule) rule.pattern.lastIndex = at;
    const match = rule?.pattern.exec(line);
    rule?.scopes.forEach(
      (scope, group) => scope && classes.fill(scope, ...(match?.indices?.[group] ?? [0, 0])),
    );
    at += match?.[0].length || 1;
  }
  return classes;
}

/** Where in its line a problem lies. The server counts characters, and a string code units. @param {string} line @param {Problem} problem */
function span(line, { column, extent }) {
  const offset = (/** @type {number} */ count) => Array.from(line).slice(0, count).join("").length;
  const start = column ? offset(column - 1) : 0;
  return /** @type {const} */ ([
    start,
    column ? Math.max(start + 1, offset(column - 1 + (extent ?? 0))) : line.length,
  ]);
}

/** @param {string} line @param {Rule[]} rules @param {Problem[]} problems */
function coloured(line, rules, problems) {
  const classes = colours(line, rules);
  for (const [start, end] of problems.map((problem) => span(line, problem))) {
    classes.splice(start, end - start, ...classes.slice(start, end).map((own) => `${own} fault`));
  }
  // What is lacking at the end of a line is marked on a space.
  const text = classes[line.length] ? `${line} ` : line;
  const element = html("div", { className: problems.length > 0 ? "faulty" : "" });
  for (let [start, end] = [0, 1]; start < text.length; end += 1) {
    if (end < text.length && classes[end] === classes[start]) continue;
    element.append(html("span", { className: classes[start] }, text.slice(start, end)));
    start = end;
  }
  return element;
}

/** @param {string} id @param {"text" | "source"} part @param {Rule[]} rules @param {(problem: Problem) => boolean} isOwn */
function editor(id, part, rules, isOwn) {
  const [area, fold] = [find(`#${id} textarea`, HTMLTextAreaElement), find(`#${id} .fold`, HTMLElement)];
  let [run, shown] = [{ time: 0 }, ""];
  fold.onclick = () => (fold.ariaExpanded = String(fold.ariaExpanded === "false"));
  area.oninput = ({ timeStamp }) => {
    if (timeStamp - run.time > PAUSE_MS) run = { time: 0 };
    run.time = timeStamp;
    record({ [part]: area.value }, run);
    refresh();
  };

  /** @param {Problem} problem */
  function entry(problem) {
    const onclick = () => {
      const lines = area.value.split("\n").slice(0, problem.line ?? 1);
      const [start, end] = span(lines.pop() ?? "", problem);
      const before = lines.reduce((sum, line) => sum + line.length + 1, 0);
      fold.ariaExpanded = "true";
      area.focus({ preventScroll: true });
      area.setSelectionRange(before + start, before + end);
      find(`#${id} pre`, HTMLElement).children[lines.length]?.scrollIntoView({ block: "nearest" });
    };
    const place = problem.line ? `line ${problem.line}: ` : "";
    const className = problem === state.bare?.warning ? "warning" : "";
    return html("li", {}, html("button", { onclick, className }, ...worded(place + sentence(problem))));
  }

  watch(() => {
    const text = history.now[part];
    const warning = state.problems.length > 0 ? null : state.bare?.warning;
    const problems = [...state.problems, state.checked?.error ?? [], warning ?? []]
      .flat()
      .filter((it) => text && isOwn(it));
    const wanted = JSON.stringify([text, problems]);
    if (wanted === shown) return;
    shown = wanted;
    if (area.value !== text) {
      // After an undo, the caret goes to the end of what has changed.
      let same = 0;
      while (same < text.length && text.at(-1 - same) === area.value.at(-1 - same)) same += 1;
      area.value = text;
      if (document.activeElement === area) area.setSelectionRange(text.length - same, text.length - same);
    }
    const lines =
      text.length > LONGEST_COLOURED
        ? [`${text}\n`]
        : text.split("\n").map((line, at) =>
            coloured(
              line,
              rules,
              problems.filter((it) => it.line === at + 1),
            ),
          );
    find(`#${id} pre`, HTMLElement).replaceChildren(...lines);
    find(`#${id} .problems`, HTMLElement).replaceChildren(...problems.map(entry));
  });
}

/** @param {Problem} problem */
export const isInModel = ({ file }) => Boolean(file?.endsWith(".gw"));

const grammar = await fetch("grammar.json").then((response) => response.json());
editor("puzzle", "text", rulesOf(PUZZLE_GRAMMAR), ({ file }) => file === "text");
editor("model", "source", rulesOf(grammar), isInModel);
