// A puzzle's picture, from its text and the shape of its answer: values in cells, shading, a line
// through cells or a fence around them.

const MOST_CELLS = 40000;
const isPoint = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);
const isListOf = (value, test) => Array.isArray(value) && value.length > 0 && value.every(test);
const isEntry = (value) => value === null || typeof value !== "object";
const isLink = (value) => isListOf(value, isPoint) && value.length === 2;

// The marks of the first grid, or null if the text does not start with one.
function marksOf(text, model) {
  const lines = text.split("\n\n")[0].split("\n").filter((line) => line && !/^\d+x\d+$/.test(line));
  if (["sokoban", "tron"].includes(model)) return lines.map((line) => [...line]);
  const rows = lines.map((line) => (/\s/.test(line) ? line.trim().split(/\s+/) : [...line]));
  return rows.length > 1 && rows.every((row) => row.length === rows[0].length) ? rows : null;
}

// Squares are rows of {text, style}, with null for a hole.
function board(squares, strokes, isHex) {
  const shift = (row) => (isHex ? row / 2 : 0);
  const placed = squares.flatMap((row, y) => row.flatMap((square, x) => (square ? [[x + shift(y), y, square]] : [])));
  if (placed.length === 0 || placed.length > MOST_CELLS) return "";
  const [left, right] = [Math.min, Math.max].map((end) => placed.reduce((x, [own]) => end(x, own), placed[0][0]));
  const [width, height] = [right - left + 1.4, squares.length + 0.4];
  const path = ({ points, style = "" }) =>
    svg("path", { class: style, d: "M" + points.map(([x, y]) => `${x + shift(Math.floor(y))} ${y}`).join("L") });
  return svg(
    "svg",
    { class: "board", viewBox: `${left - 0.2} -0.2 ${width} ${height}`, width: width * 36, height: height * 36 },
    placed.map(([x, y, { style }]) => svg("rect", { x, y, width: 1, height: 1, class: style })),
    strokes.map(path),
    placed.map(([x, y, { text, style }]) => svg("text", { x: x + 0.5, y: y + 0.5, class: style }, text)),
  );
}

function numbered(rows, marks, { text, set }, model) {
  // Staggered rows do not line up with the answer's, but no number of a chain is there twice.
  const clues = new Set(model === "hidato" ? text.split(/\s+/) : []);
  const isClue = (value, y, x) => clues.has(String(value)) || marks?.[y]?.[x] === String(value);
  const squares = rows.map((row, y) =>
    row.map((value, x) => (value === null ? null : { text: String(value), style: isClue(value, y, x) ? "clue" : "" })));
  const chain = rows.flatMap((row, y) => row.flatMap((value, x) => (value === null ? [] : [[value, x + 0.5, y + 0.5]])));
  const points = chain.sort(([a], [b]) => a - b).map(([, x, y]) => [x, y]);
  return board(squares, model === "hidato" ? [{ points, style: "faint" }] : [], set?.adjacency === "hex");
}

function marked(marks, answer, model) {
  const shaded = new Set(isListOf(answer, isPoint) ? answer.map(String) : []);
  const isBlank = (mark) => mark === "." && model !== "sokoban";
  const square = (mark, y, x) => ({
    text: isBlank(mark) || mark === "#" ? "" : mark,
    style: mark === "#" || shaded.has(`${y + 1},${x + 1}`) ? "shaded" : "",
  });
  const links = isListOf(answer, isLink) ? answer : [];
  // JSON writes a corner as it does a cell, so only Slitherlink's name or the grid's edge tells.
  const isFence = model === "slitherlink" || links.flat().some(([y, x]) => y > marks.length || x > marks[0].length);
  const inset = isFence ? 1 : 0.5;
  const strokes = links.map((link) => ({ points: link.map(([y, x]) => [x - inset, y - inset]) }));
  return board(marks.map((row, y) => row.map((mark, x) => square(mark, y, x))), strokes, false);
}

function picture(details, solution, model) {
  const text = typeof details.text === "string" ? details.text : "";
  const [marks, answer] = [details.set?.adjacency === "hex" ? null : marksOf(text, model), Object.values(solution ?? {})[0]];
  const isRows = isListOf(answer, (row) => isListOf(row, isEntry));
  const fits = isRows && answer.length === marks?.length && answer[0].length === marks[0].length;
  if (isRows && (model === "hidato" || (fits && answer[0].length !== 2))) {
    return [numbered(answer, marks, { ...details, text }, model)];
  }
  const isDrawn = marks && (isListOf(answer, isPoint) || isListOf(answer, isLink));
  const step = ({ action, args }) => `${action}(${JSON.stringify(args ?? []).slice(1, -1)})`;
  const written = solution?.lurd ?? (Array.isArray(solution?.plan) ? solution.plan.map(step).join(" ") : JSON.stringify(solution));
  return [marks ? marked(marks, answer, model) : html("pre", {}, text), solution && !isDrawn ? html("pre", {}, written) : ""];
}
