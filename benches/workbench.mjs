// From a key on the workbench's board to the frame that shows its verdict, in headless Chromium.
//
// Each cell of a generated puzzle gets an edit, which is then undone: a clue is deleted, and a blank gets
// a digit. So the verdicts are a mix of all three kinds. The next key follows at once, while the audit of
// the last is still under way.

import { execFileSync } from "node:child_process";

import { BINARY, Workbench, launch, serve } from "../tests/browser/workbench.mjs";

const CASES = /** @type {const} */ ([
  ["hidato", 10],
  ["sudoku", 9],
]);
const PUZZLES = Number(process.argv[2] ?? 3);

/** Runs in the page. The time is from the key's own stamp to the end of the frame that has the verdict. */
function timeEdits() {
  const verdict = /** @type {HTMLElement} */ (document.querySelector("#verdict"));
  let [start, last] = [0, ""];
  addEventListener("keydown", (event) => (start = event.timeStamp), true);
  new MutationObserver(() => {
    const { kind } = verdict.dataset;
    const isNew = last === "busy" && kind !== "busy";
    if (isNew) requestAnimationFrame(() => setTimeout(() => console.info(kind, performance.now() - start)));
    last = kind ?? "";
  }).observe(verdict, { attributeFilter: ["data-kind"] });
}

/** @param {Workbench} bench @param {string} key */
async function timed(bench, key) {
  const [message] = await Promise.all([
    bench.page.waitForEvent("console", (it) => it.type() === "info"),
    bench.keys(key),
  ]);
  const [kind = "", time] = message.text().split(" ");
  return { kind, time: Number(time) };
}

const [browser, server] = [await launch(), await serve()];
try {
  for (const [model, side] of CASES) {
    const edits = [];
    for (let seed = 1; seed <= PUZZLES; seed += 1) {
      const request = `generate --model ${model} --size ${side}x${side} --difficulty medium --seed ${seed}`;
      const bench = await Workbench.visit(browser, server.address);
      await bench.paste(
        `model: ${model}\n${execFileSync(BINARY, request.split(" "), { encoding: "utf8", stdio: "pipe" })}`,
      );
      await bench.verdict();
      await bench.page.evaluate(timeEdits);
      for (let cell = 0; cell < side * side; cell += 1) {
        await bench.drag([1 + Math.floor(cell / side), 1 + (cell % side)]);
        const isBlank = (await bench.page.innerText("#site b")) === "blank";
        edits.push(
          await timed(bench, isBlank ? String(1 + (cell % 9)) : "Delete"),
          await timed(bench, "Control+z"),
        );
      }
      await bench.page.close();
    }
    const times = edits.map(({ time }) => time).sort((one, other) => one - other);
    const at = (/** @type {number} */ share) => times[Math.floor(share * (times.length - 1))]?.toFixed(0);
    const kinds = edits.map(({ kind }) => kind);
    const mix = [...new Set(kinds)]
      .map((kind) => `${kinds.filter((it) => it === kind).length} ${kind}`)
      .join(", ");
    console.log(
      `${model} ${side}x${side}: median ${at(0.5)} ms, 90% within ${at(0.9)} ms, worst ${at(1)} ms (${mix})`,
    );
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
