// The page itself: from the data to each section.

const { notes, puzzles } = JSON.parse(byId("data").textContent);
const distinct = (values) => [...new Set(values)];
// Two files of one name may hold different rules, and one file may have had two names.
const rulesOf = (puzzle) => puzzle.hash ?? puzzle.model;
puzzles.forEach((puzzle, place) => {
  puzzle.place = place;
  puzzle.runs = puzzle.runs.map(([[route, status, isFinished], [seconds, nodes, rows, columns], [objective, bound, lpBound, isNarrowed]]) =>
    ({ puzzle, route, status, isFinished, seconds: seconds ?? 0, nodes, rows, columns, objective, bound, lpBound, isNarrowed }));
});
const routes = distinct(puzzles.flatMap((puzzle) => puzzle.runs.map((run) => run.route)));
const colour = (route) => COLOURS[routes.indexOf(route) % COLOURS.length];
const statuses = (puzzle) => (puzzle.conflict != null ? "disagree" : distinct(puzzle.runs.map((run) => run.status)).join(", "));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const ascendingTimes = (runs) => runs.map((run) => run.seconds).sort((a, b) => a - b);

const percent = (share) => `${figure(100 * share)}%`;
const isOpen = (run) => !run.isFinished && run.status !== "error";

// How far a bound is from an objective, as a share of that.
function gap(objective, bound) {
  if (objective == null || bound == null) return null;
  return Number(objective) === bound ? 0 : Number(objective) === 0 ? null : Math.abs(bound / Number(objective) - 1);
}

const optimum = (puzzle) => puzzle.runs.find((run) => run.status === "optimal")?.objective;
const lpGap = (run) => gap(optimum(run.puzzle), run.lpBound);

// The run that has come closest to a proof.
const closest = (puzzle) =>
  puzzle.runs.filter((run) => run.objective != null).reduce((a, b) =>
    (a && (gap(a.objective, a.bound) ?? Infinity) <= (gap(b.objective, b.bound) ?? Infinity) ? a : b), null);

// A run that met a limit would have taken longer, and is never shown as if it had finished.
const timeOf = (run) => (run.isFinished ? duration(run.seconds) : isOpen(run) ? `open after ${duration(run.seconds)}` : "error");

// The mean of one row's values, over the instances for which every row that has any has one.
function means(rows, read) {
  const having = (runs) => new Set(runs.filter((run) => Number.isFinite(read(run))).map((run) => run.puzzle));
  const sets = rows.map(having).filter((set) => set.size > 0);
  return (runs) => {
    const values = runs.filter((run) => sets.every((set) => set.has(run.puzzle))).map(read).filter(Number.isFinite);
    return values.length > 0 ? sum(values) / values.length : null;
  };
}

function grouped(values, key) {
  const groups = new Map();
  for (const value of values) (groups.get(key(value)) ?? groups.set(key(value), []).get(key(value))).push(value);
  return [...groups.values()];
}

let detailLines;

function showPuzzle(puzzle) {
  detailLines ??= byId("details").textContent.split("\n");
  const [details, pictures] = JSON.parse(detailLines[puzzle.place]);
  const runs = puzzle.runs.map((run, at) => ({ ...run, reason: details.runs[at][0], solution: details.runs[at][1] }));
  const columns = filledColumns(runs, [
    ["Engine", (run) => run.route],
    ["Status", (run) => run.status],
    ["Objective", (run) => run.objective],
    ["Bound", (run) => run.bound, figure],
    ["Gap", (run) => gap(run.objective, run.bound), percent],
    ["LP bound", (run) => run.lpBound, (bound, run) => figure(bound) + (run.isNarrowed === false ? "" : " (narrowed)")],
    ["LP gap", lpGap, percent],
    ["Time", (run) => run.seconds, (_, run) => timeOf(run)],
    ["Nodes", (run) => run.nodes, figure],
    ["Reason", (run) => run.reason],
  ]);
  const answer = (solution, at) => [
    html("p", { class: "hint" }, runs.filter((run) => run.solution === at).map((run) => run.route).join(", ")),
    picture(pictures.answers[at] ?? { text: JSON.stringify(solution) }),
  ];
  byId("shown").replaceChildren(
    html("h2", {}, `${puzzle.id} (${puzzle.model})`),
    puzzle.conflict ?? "",
    table(html("div"), columns, runs),
    pictures.answers.some(Boolean) && !pictures.puzzle ? "" : picture(pictures.puzzle ?? { text: details.text ?? "" }),
    ...details.solutions.flatMap(answer),
    html("details", {}, html("summary", {}, "As text"), html("pre", {}, details.text ?? "")),
  );
  if (!byId("puzzle").open) byId("puzzle").showModal();
}

function showDisagreements() {
  const wrong = puzzles.filter((puzzle) => puzzle.conflict != null);
  const compared = puzzles.filter((puzzle) => puzzle.runs.length > 1).length;
  const columns = [["Instance", (puzzle) => puzzle.id], ["Model", (puzzle) => puzzle.model], ["What differs", (puzzle) => puzzle.conflict]];
  if (wrong.length > 0) table(byId("disagreements"), columns, wrong, showPuzzle);
  else byId("disagreements").append(`None. Instances with more than one run: ${figure(compared)}.`);
  byId("notes").append(...notes.map((note) => html("li", {}, note)));
}

function showFormulations(rows) {
  const middle = (runs) => runs.toSorted((a, b) => b.isFinished - a.isFinished || a.seconds - b.seconds)[runs.length >> 1];
  const narrowing = (runs) => distinct(runs.filter((run) => run.lpBound != null).map((run) => (run.isNarrowed === false ? "off" : "on"))).join(", ") || null;
  const columns = [
    ["Engine", (runs) => runs[0].route],
    ["Runs", (runs) => runs.length, figure],
    ["Finished", (runs) => runs.filter((run) => run.isFinished).length, figure],
    ["Total time", (runs) => sum(runs.map((run) => run.seconds)), (seconds, runs) => (runs.every((run) => run.isFinished) ? "" : "over ") + duration(seconds)],
    ["Median time", (runs) => (middle(runs).isFinished ? middle(runs).seconds : Infinity), (_, runs) => timeOf(middle(runs))],
    ["Nodes", means(rows, (run) => (run.isFinished ? run.nodes : null)), figure],
    ["Rows", means(rows, (run) => run.rows), figure],
    ["Columns", means(rows, (run) => run.columns), figure],
    ["LP bound", means(rows, (run) => run.lpBound), figure],
    ["LP gap", means(rows, lpGap), percent],
    ["Narrowing", narrowing],
  ];
  table(byId("formulations"), columns, rows);
}

function showPlots(chosen, byRoute) {
  const curve = (runs) => ({ colour: colour(runs[0].route), times: ascendingTimes(runs.filter((run) => run.isFinished)) });
  cactus(byId("cactus"), byRoute.map(curve));
  const pairs = chosen.flatMap((puzzle) => {
    const [searches, milps] = ["search", "milp"].map((engine) =>
      puzzle.runs.filter((run) => run.route.startsWith(engine) && run.status !== "error"));
    return searches.length > 0 ? milps.map((milp) => ({ puzzle, search: searches[0], milp, colour: colour(milp.route) })) : [];
  });
  scatter(byId("scatter"), pairs, showPuzzle);
  const key = ([{ route }]) => html("span", { style: `color: ${colour(route)}` }, `■ ${route}`);
  byId("legend").replaceChildren(...byRoute.flatMap((runs) => [key(runs), " "]));
}

const ofModel = () => puzzles.filter((puzzle) => rulesOf(puzzle) === byId("model").value);

function showInstances() {
  const wanted = byId("find").value.toLowerCase();
  const chosen = ofModel();
  const by = (route, puzzle) => puzzle.runs.find((run) => run.route === route);
  const rank = (run) => (run == null ? null : run.isFinished ? run.seconds : Infinity);
  /** @type {(route: string) => Column} */
  const time = (route) => [route, (puzzle) => rank(by(route, puzzle)), (_, puzzle) => timeOf(by(route, puzzle))];
  const columns = filledColumns(chosen, [
    ["Instance", (puzzle) => puzzle.id],
    ["Status", statuses],
    ["Objective", (puzzle) => closest(puzzle) && Number(closest(puzzle).objective), (_, puzzle) => closest(puzzle).objective],
    ["Bound", (puzzle) => closest(puzzle)?.bound, figure],
    ["Gap", (puzzle) => gap(closest(puzzle)?.objective, closest(puzzle)?.bound), percent],
    ...routes.map(time),
  ]);
  const matches = (puzzle) => !wanted || `${puzzle.id} ${statuses(puzzle)}`.toLowerCase().includes(wanted);
  table(byId("instances"), columns, chosen.filter(matches), showPuzzle);
}

// A run without presolve is made only after a disagreement.
const isFirstTry = (route) => !route.includes(", no presolve");

function showModel() {
  const chosen = ofModel();
  const width = distinct(chosen.flatMap((puzzle) => puzzle.runs.map((run) => run.route).filter(isFirstTry))).length;
  const shared = chosen.filter((puzzle) => puzzle.runs.filter((run) => isFirstTry(run.route)).length === width);
  const rows = grouped(shared.flatMap((puzzle) => puzzle.runs.filter((run) => isFirstTry(run.route))), (run) => run.route);
  byId("shared").textContent = `These are over the ${figure(shared.length)} of ${figure(chosen.length)} instances that every row has.`;
  showFormulations(rows);
  showPlots(chosen, rows);
  showInstances();
}

const count = (test) => figure(sum(puzzles.map((puzzle) => puzzle.runs.filter(test).length)));
byId("summary").append(
  `Instances: ${figure(puzzles.length)}. Runs: ${count(() => true)}. `,
  `Left open: ${count((run) => isOpen(run))}. Errors: ${count((run) => run.status === "error")}.`,
);
const models = grouped(puzzles, rulesOf).map(([puzzle]) => puzzle);
const label = ({ model, hash }) => (hash && models.filter((other) => other.model === model).length > 1 ? `${model} (${hash.slice(0, 8)})` : model);
byId("model").append(...models.map((puzzle) => html("option", { value: rulesOf(puzzle) }, label(puzzle))));
byId("model").addEventListener("change", showModel);
byId("find").addEventListener("input", showInstances);
showDisagreements();
showModel();
