// Elements and tables. A string only ever becomes a text node.

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) node.append(child);
  return node;
}

const html = (name, attributes = {}, ...children) =>
  filled(document.createElement(name), attributes, children);

const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

function duration(seconds) {
  const [scale, unit] = seconds < 1e-3 ? [1e6, "µs"] : seconds < 1 ? [1e3, "ms"] : [1, "s"];
  return `${figure(Number((seconds * scale).toPrecision(3)))} ${unit}`;
}

const PAGE_LENGTH = 50;

/** @type {(rows: any[], columns: Column[]) => Column[]} */
const filledColumns = (rows, columns) => columns.filter(([, read]) => rows.some((row) => read(row) != null));

/**
 * A heading, a row's value, and for a number the function that shows it.
 * @typedef {[string, (row: any) => any, ((value: any, row: any) => string)?]} Column
 */

// Fills `place` with a table that sorts on a click and shows a page of rows at a time.
// With `open`, a row's first cell is a button that calls it.
function table(place, columns, rows, open) {
  let [sorted, sign, first] = [null, 1, 0];
  const sort = (column) => {
    [sorted, sign, first] = [column, sorted === column ? -sign : 1, 0];
    const order = ([a], [b]) => Number(a == null) - Number(b == null) || sign * (a < b ? -1 : a > b ? 1 : 0);
    rows = rows.map((row) => [column[1](row), row]).sort(order).map(([, row]) => row);
    show();
  };
  const heading = (column) => {
    const state = column !== sorted ? "none" : sign > 0 ? "ascending" : "descending";
    const button = html("button", { click: () => sort(column) }, column[0]);
    return html("th", { class: column[2] ? "number" : "", "aria-sort": state }, button);
  };
  const cell = (row) => ([, read, format], at) => {
    const value = read(row);
    const text = value == null ? "–" : (format ?? String)(value, row);
    const content = open && at === 0 ? html("button", { click: () => open(row) }, text) : text;
    return html("td", { class: format ? "number" : "" }, content);
  };
  const turn = (label, to) => {
    const button = html("button", { click: () => ((first = to), show()) }, label);
    button.disabled = to < 0 || to >= rows.length;
    return button;
  };
  function show() {
    const page = rows.slice(first, first + PAGE_LENGTH);
    const body = html("tbody", {}, page.map((row) => html("tr", {}, columns.map(cell(row)))));
    place.replaceChildren(html("table", {}, html("thead", {}, html("tr", {}, columns.map(heading))), body));
    if (rows.length <= PAGE_LENGTH) return;
    const where = ` ${figure(first + 1)} to ${figure(first + page.length)} of ${figure(rows.length)} `;
    place.append(html("p", {}, turn("Back", first - PAGE_LENGTH), where, turn("Next", first + PAGE_LENGTH)));
  }
  show();
  return place;
}
