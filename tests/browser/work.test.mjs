// The workbench at real work. `scripts/test-browser` runs these.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { BINARY, ROOT, Workbench, launch, serve } from "./workbench.mjs";

const [browser, server] = [await launch(), await serve()];
after(() => Promise.all([browser.close(), server.stop()]));

/** A Golomb ruler that no engine proves shortest within the time limit. */
const ENDLESS = `find x: 1..24 -> 0..999
rule x[i] < x[i + 1] for i in 1..23
rule distinct([x[j] - x[i] for i in 1..24, j in i + 1..24])
minimize x[24]`;

/** @param {string} name @param {(bench: Workbench) => Promise<void>} work */
const visit = (name, work) =>
  test(name, async (context) => {
    const bench = await Workbench.visit(browser, server.address);
    context.after(() => bench.page.close());
    await work(bench);
    assert.deepEqual(bench.faults, []);
  });

/** @param {Workbench} bench @param {string} kind */
async function download(bench, kind) {
  await bench.press("Download");
  const [file] = await Promise.all([
    bench.page.waitForEvent("download"),
    bench.page.click(`#downloads [value=${kind}]`),
  ]);
  return readFileSync(await file.path(), "latin1");
}

visit("an editor drafts a Hidato by keys alone, and takes it away", async (bench) => {
  assert.match(await bench.verdict(), /^Unique \w+$/);
  assert.ok(await bench.page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  await bench.keys("Shift+Tab Enter Shift+Tab Shift+Tab Shift+Tab 4 Tab");
  await bench.keys("Shift+Tab Shift+Tab 4 Tab Tab Tab Tab Tab");
  await bench.keys(
    "1 4 ArrowRight ArrowRight ArrowRight 7 ArrowDown ArrowLeft ArrowLeft 1 6 ArrowDown ArrowRight 1",
  );
  assert.equal(await bench.text(), "14  .  .  7\n . 16  .  .\n .  .  1  .\n .  .  .  .\n");
  assert.equal(await bench.verdict(), "Several solutions");
  assert.deepEqual(await bench.page.locator("#picture .found text").allTextContents(), ["15", "13", "12"]);
  assert.equal(await bench.count("#marks .open"), 9);

  await bench.keys("ArrowRight ArrowUp 6 ArrowDown 9");
  assert.equal(await bench.verdict(), "No solution");
  assert.deepEqual([await bench.count("#marks .conflict"), await bench.count("#marks .suspect")], [4, 1]);
  assert.match(await bench.page.innerText("#notes"), /9 at \(3, 4\): 5 gives one solution/);
  await bench.keys("Backspace 5");
  assert.equal(await bench.verdict(), "Unique medium");
  await bench.keys("Control+z Control+z");
  assert.equal(await bench.verdict(), "Several solutions");
  await bench.keys("Control+Shift+z Control+y");
  assert.equal(await bench.verdict(), "Unique medium");

  const text = await download(bench, "text");
  assert.match(
    execFileSync(BINARY, ["check", "-"], { input: text, encoding: "utf8", stdio: "pipe" }),
    /unique, medium/,
  );
  assert.equal(await download(bench, "model"), readFileSync(`${ROOT}models/hidato.gw`, "latin1"));
  assert.match(await download(bench, "pdf"), /^%PDF/);
  assert.match(await download(bench, "svg"), /^<svg[^]*>16<\/text>/);
  assert.match(await download(bench, "lp"), /Subject To/i);
});

visit("an author writes a model from an empty file, and sees a rule change the answer", async (bench) => {
  await bench.page.click("#choose");
  await bench.press("Empty model");
  const model =
    "given clue: grid of 0..8\nfind lit: subset of cells - keys(clue)\nrule size(lit & around(c)) = clue[c] for c in clue\n";
  await bench.model.fill(model.replace("around", "arond"));
  assert.equal(await bench.verdict(), "The model has a mistake");
  assert.equal(await bench.page.innerText("#model .fault"), "arond");
  assert.match(await bench.page.innerText("#model .problems"), /Line 3: .*did you mean around/);
  assert.deepEqual(await bench.page.locator("#model .statement").allTextContents(), [
    "given",
    "find",
    "rule",
  ]);

  await bench.model.fill(model);
  assert.equal(await bench.verdict(), "No puzzle yet");
  await bench.press("Start a blank board");
  await bench.changedFrom("");
  assert.equal(await bench.count("#board:focus"), 1);
  await bench.drag([2, 2]);
  await bench.press("8");
  assert.equal(await bench.verdict(), "Several solutions");
  await bench.model.fill(`${model}rule size(lit) = 8`);
  assert.equal(await bench.verdict(), "Unique easy");
  await bench.model.fill(`${model}rule "few": size(lit) = 7`);
  assert.equal(await bench.verdict(), "No solution");
  assert.match(await bench.page.innerText("#notes"), /"few"/);
});

visit("a pointer enters margins, borders, corners, holes, rooms and lines", async (bench) => {
  /** @param {string} name */
  const blank = async (name) => (await bench.choose(name), await bench.press("Clear"), bench.text());
  await blank("nonogram");
  await bench.drag([0, 2]);
  await bench.keys("2 Space 1 Space 1");
  assert.match(await bench.text(), /^top: \., 2 1 1, \./);
  await bench.drag([0, 1]);
  await bench.drag([-1, 2]);
  assert.equal(await bench.page.innerText("#site"), "clue at (0, 2): 2 1 1");
  const cursor = await bench.page.locator("#cursor").boundingBox();
  assert.ok(cursor && cursor.height > 2 * cursor.width, "the cursor goes round the whole list");

  await blank("futoshiki");
  await bench.drag([1, 1.5]);
  assert.match(await bench.text(), /^\. < \./m);
  await bench.drag([1.5, 1]);
  assert.match(await bench.text(), /^\^/m);

  await blank("slant");
  await bench.drag([1.5, 1.5]);
  await bench.keys("4");
  assert.match(await bench.text(), /^\. 4 \./m);

  await blank("norinori");
  await bench.drag([1, 1], [1, 3], [2, 3]);
  await bench.drag([2, 1], [2, 2]);
  await bench.page.keyboard.down("Shift");
  await bench.drag([2, 1], [3, 1]);
  await bench.page.keyboard.up("Shift");
  await bench.keys("ArrowRight Shift+ArrowRight Enter");
  await bench.press("holes");
  await bench.drag([1, 4]);
  assert.match(await bench.text(), /^a a a #.*\nb b a .*\nb c c /m);
  assert.equal(await bench.verdict(), "Not ready to solve");
  assert.match(await bench.page.innerText("#notes"), /every cell needs a room/i);

  await blank("variant-sudoku");
  await bench.press("thermo");
  await bench.drag([1, 1], [2, 2], [2, 3]);
  assert.match(await bench.text(), /thermo: r1c1 r2c2 r2c3\n/);

  await bench.choose("hidato");
  await bench.page.selectOption("[name=adjacency]", "hex");
  await bench.text();
  await bench.page.locator("#picture text", { hasText: "36" }).click({ force: true });
  await bench.keys("#");
  assert.match(await bench.text(), /^adjacency: hex\n.*\n +\. +# +\. +34/);
});

visit("every built-in opens, and each board takes an edit and gives it back", async (bench) => {
  const names = [...execFileSync(BINARY, ["models"], { encoding: "utf8" }).matchAll(/^ {2}(\S+)/gm)];
  let boards = 0;
  for (const [, name = ""] of names) {
    const before = await bench.choose(name);
    assert.match(await bench.page.innerText("#title"), /^(Unique|Optimal|Solved)/, name);
    if ((await bench.count("#tools button")) === 0) continue;
    boards += 1;
    const old = await bench.page.innerText("#site b");
    const keys = await bench.page.locator("#keypad button").allTextContents();
    const key = keys.find((it) => it.length === 1 && it !== old && it !== "0") ?? "z";
    await bench.keys(old === "blank" ? key : "Delete");
    assert.notEqual(await bench.text(), before, name);
    if (old === "blank") await bench.keys("Delete");
    else await bench.page.keyboard.type(old);
    assert.equal(await bench.text(), before, name);
  }
  assert.ok(boards >= 63, `only ${boards} boards`);
});

visit("a pasted grid, an address and a dropped file are opened, and text stays text", async (bench) => {
  assert.equal(await bench.paste("6,,9\n,2,8\n1,,"), "6 . 9\n. 2 8\n1 . .\n");
  await bench.model.fill("");
  await bench.paste("https://puzz.link/p?slither/3/3/2885a");
  assert.equal(await bench.page.innerText("#choose"), "slitherlink");
  assert.equal(await bench.paste("1 2\n3 oops"), "1 2\n3 oops");
  assert.equal(await bench.verdict(), "The puzzle cannot be read");
  assert.equal(await bench.page.innerText("#puzzle .fault"), "oops");

  const [tag, before] = ["<b>bold</b>", await bench.text()];
  await bench.drop("week.txt", `model: numberlink\ntitle: One\na . a\n\ntitle: ${tag}\n<i> . <i>\n`);
  assert.equal(await bench.changedFrom(before), "title: One\na . a\n");
  await bench.page.selectOption("#puzzles", { label: tag });
  assert.match(await bench.verdict(), /^Unique/);
  assert.deepEqual(await bench.page.locator("#picture text").allTextContents(), ["<i>", "<i>"]);
  assert.equal(await bench.count("i, aside b, header b"), 0);
  await bench.keys("Control+z");
  assert.equal(await bench.text(), "title: One\na . a\n");
  assert.equal(await bench.page.innerText("#puzzles :checked"), "One");
});

visit("each puzzle of a mixed file opens under its own model, and keeps its edits", async (bench) => {
  const [hidato, numberlink] = ["title: One\n1 .\n. 4\n", 'title: The "Second"\nauthor: Staff\na . a\n'];
  const before = await bench.text();
  await bench.drop("issue.txt", `${hidato}\nmodel: numberlink\n${numberlink}`);
  assert.equal(await bench.changedFrom(before), hidato);
  await bench.drag([1, 2]);
  await bench.keys("2");
  const edited = await bench.changedFrom(hidato);
  await bench.page.selectOption("#puzzles", { index: 1 });
  assert.equal(await bench.changedFrom(edited), numberlink);
  assert.equal(await bench.page.innerText("#choose"), "numberlink");
  assert.match(await bench.verdict(), /^Unique/);
  await bench.page.reload();
  await bench.text();
  await bench.page.selectOption("#puzzles", { index: 0 });
  assert.equal(await bench.changedFrom(numberlink), "title: One\n1 2\n. 4\n");
  assert.equal(await bench.page.innerText("#choose"), "hidato");
  const sudoku = await bench.choose("sudoku");
  await bench.drop("other.txt", "model: hidato\n1 .\n\n. 1\n");
  await bench.changedFrom(sudoku);
  await bench.keys("Control+z");
  await bench.changedFrom("1 .\n");
  await bench.page.selectOption("#puzzles", { label: "One" });
  assert.equal(await bench.changedFrom(sudoku), edited);
});

visit("a puzzle that is opened keeps its notes", async (bench) => {
  const text = "title: Monday\nauthor: Staff\nFor the back page\n1 . .\n. . 6\n[Solution]\n1 2 3\n4 5 6\n";
  assert.equal(await bench.paste(text.replaceAll("\n", "\r\n")), text.replace("For", "// For"));
});

visit("what cannot be used is refused in words, and the work stays", async (bench) => {
  const before = await bench.text();
  await bench.drop("empty.txt", "");
  await bench.page.getByText("there is no puzzle in it").waitFor({ state: "attached" });
  await bench.page.fill("#settings [name=rows]", "1e30");
  await bench.keys("Enter");
  await bench.page.getByText("more than 10000 squares").waitFor({ state: "attached" });
  assert.equal(await bench.text(), before);

  await bench.puzzle.fill("1 .\n. 4\n\n1 .\n. 3");
  assert.equal(await bench.verdict(), "The puzzle cannot be read");
  assert.equal(await bench.count("#board.stale"), 1);

  await bench.page.click("#choose");
  await bench.page.fill("#search", "no such puzzle");
  await bench.page.getByText("No built-in model matches").waitFor();
});

visit("a generated puzzle can be solved by its hints", async (bench) => {
  const before = await bench.choose("sudoku");
  await bench.page.click("#generate");
  await bench.page.fill("#order [name=rows]", "4");
  await bench.page.fill("#order [name=columns]", "4");
  await bench.page.fill("#order [name=seed]", "1");
  await bench.page.click("#make");
  const blanks = (await bench.changedFrom(before)).split(".").length - 1;
  assert.match(await bench.verdict(), /^Unique/);
  await bench.press("Hint");
  for (let step = 1; step <= blanks; step += 1) {
    await bench.page.getByText(`Hint ${step}`, { exact: true }).waitFor();
    assert.deepEqual(
      [await bench.count("#picture .found text"), await bench.count("#marks .step")],
      [step, 1],
    );
    await bench.keys("Enter");
  }
  await bench.page.getByText("Solved", { exact: true }).waitFor();
  await bench.press("Back");
  assert.equal(await bench.verdict(), `Hint ${blanks}`);
});

visit("engines are compared with their LP bounds, and a long solve can be stopped", async (bench) => {
  await bench.choose("tsp");
  await bench.press("Compare");
  await bench.page.getByText("The engines agree.").waitFor();
  const engines = await bench.page.locator("#runs td:first-child").allTextContents();
  assert.deepEqual(engines, ["Search", "MILP, cuts", "MILP, flow", "MILP, mtz"]);
  assert.match(await bench.page.innerText("#runs tr:last-child td:last-child"), /^\d/);
  await bench.keys("Escape");

  await bench.puzzle.fill("");
  await bench.model.fill(ENDLESS);
  assert.equal(await bench.page.innerText("#title"), "Checking…");
  // There are only four turns to solve, so the last comparison would be refused if any had gone on.
  await bench.press("Compare");
  for (let count = 0; count < 5; count += 1) {
    await bench.press("Stop");
    await Promise.all([bench.page.waitForResponse("**/call"), bench.press("Run again")]);
  }
  await bench.keys("Escape");
  await bench.model.fill("find x: 1..2\nrule x > 1");
  assert.match(await bench.verdict(), /^Unique/);
});

visit("no verdict is shown for an edit that has been overtaken", async (bench) => {
  await bench.paste("6 . 9\n. 2 8\n1 . .");
  await bench.verdict();
  /** @type {import("playwright-core").Route[]} */
  const held = [];
  await bench.page.route("**/call", (route) => held.push(route), { times: 1 });
  await bench.drag([1, 2]);
  await Promise.all([bench.page.waitForRequest("**/call"), bench.keys("7")]);
  assert.deepEqual(
    [await bench.page.innerText("#title"), await bench.count("#picture .found")],
    ["Checking…", 0],
  );
  await bench.keys("ArrowDown ArrowDown 7");
  const next = bench.page.waitForSelector("#verdict:not([data-kind=busy])");
  // The promise is wrapped, so that the watch has surely begun before the held call goes on.
  const watch = await bench.page.locator("#verdict").evaluateHandle((verdict) => ({
    first: new Promise((resolve) =>
      new MutationObserver(() => resolve(verdict.dataset.kind)).observe(verdict, {
        attributeFilter: ["data-kind"],
      }),
    ),
  }));
  await held[0]?.continue();
  await next;
  const seen = await watch.evaluate(({ first }) => first);
  assert.deepEqual([seen, await bench.text()], ["none", "6 7 9\n. 2 8\n1 7 .\n"]);
});

test("work outlives a reload, and a server that goes away", async (context) => {
  let own = await serve();
  const bench = await Workbench.visit(browser, own.address);
  context.after(() => Promise.all([bench.page.close(), own.stop()]));
  await bench.paste("6 . 9\n. 2 8\n1 . .");
  const model = `${await bench.model.inputValue()}# mine\n`;
  await bench.model.fill(model);
  await bench.page.reload();
  assert.match(await bench.verdict(), /^Unique/);

  await own.stop();
  await bench.keys("ArrowRight 7");
  await bench.page.getByText("The server has gone away").waitFor();
  assert.equal(await bench.page.innerText("#title"), "No verdict");
  const question = bench.page.waitForEvent("dialog");
  await bench.page.evaluate(() => void setTimeout(() => location.reload()));
  await (await question).dismiss();
  own = await serve(new URL(own.address).port);
  assert.equal(await bench.text(), "6 7 9\n. 2 8\n1 . .\n");
  assert.ok(await bench.page.isHidden("#offline"));

  await bench.page.evaluate(() => sessionStorage.clear());
  await bench.page.reload();
  assert.deepEqual([await bench.text(), await bench.model.inputValue()], ["6 7 9\n. 2 8\n1 . .\n", model]);
  await bench.keys("Control+z");
  assert.deepEqual([await bench.text(), bench.faults], ["6 . 9\n. 2 8\n1 . .\n", []]);
});
