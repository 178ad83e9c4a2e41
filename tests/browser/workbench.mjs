// A server of the test's own, and its page in headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = process.env.GRIDWRIGHT ?? `${ROOT}target/debug/gridwright`;

/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(`${ROOT}target/javascript/`)("playwright-core");

export const launch = () =>
  chromium.launch({
    executablePath: execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });

export async function serve(port = "0") {
  const child = spawn(BINARY, ["serve", "--no-open", "--port", port], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  if (typeof address !== "string") throw new Error(`${BINARY} has ended with ${address}, and serves nothing`);
  return { address, stop: () => (child.kill(), ended) };
}

/** The page as a person uses it. */
export class Workbench {
  /** What the page has thrown, or has asked of any other server. @type {string[]} */
  faults = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    this.puzzle = page.getByRole("textbox", { name: "Puzzle" });
    this.model = page.getByRole("textbox", { name: "Model" });
  }

  /** A first visit. @param {import("playwright-core").Browser} browser @param {string} address */
  static async visit(browser, address) {
    const bench = new Workbench(await browser.newPage({ viewport: { width: 1280, height: 720 } }));
    const { page, faults } = bench;
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.stack ?? ""));
    page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
    await page.goto(address);
    await bench.verdict();
    return bench;
  }

  /** The title and the grade, once all is known. */
  async verdict() {
    await this.page.waitForSelector("#verdict[aria-busy=false]");
    return (await this.page.locator("#verdict h2 span").allTextContents()).join(" ").trim();
  }

  /** The puzzle's text, once every edit has been made. */
  async text() {
    await this.page.waitForSelector("#verdict:not([data-kind=busy], [data-kind=offline])");
    return this.puzzle.inputValue();
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} keys With spaces between them. */
  async keys(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** From the gallery. @param {string} name */
  async choose(name) {
    await this.page.click("#choose");
    await this.page.click(`.card[name=${name}]`);
    return this.text();
  }

  /** Where a cell is on the screen, on a square board. A half is a border. @param {[number, number]} cell */
  async point([row, column]) {
    const [scale, left, top] = await this.page.locator("#board").evaluate((board) => {
      const matrix = /** @type {SVGSVGElement} */ (board).getScreenCTM();
      return [matrix?.a, matrix?.e, matrix?.f];
    });
    return /** @type {const} */ ([
      Number(left) + 40 * column * Number(scale),
      Number(top) + 40 * row * Number(scale),
    ]);
  }

  /** Through these cells. Through one, it is a click. @param {[number, number][]} cells */
  async drag(...cells) {
    for (const [at, cell] of cells.entries()) {
      await this.page.mouse.move(...(await this.point(cell)));
      if (at === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Pastes on the board, and waits until the puzzle has changed. @param {string} text */
  async paste(text) {
    const before = await this.text();
    await this.page.locator("#board").evaluate((board, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", pasted);
      board.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    return this.changedFrom(before);
  }

  /** @param {string} name @param {string} text */
  drop(name, text) {
    return this.page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      { name, text },
    );
  }

  /** @param {string} before */
  async changedFrom(before) {
    await this.page.waitForFunction((old) => document.querySelector("textarea")?.value !== old, before);
    return this.text();
  }

  /** @param {string} selector */
  count(selector) {
    return this.page.locator(selector).count();
  }
}
