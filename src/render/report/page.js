// The page itself: from the data to each section.

const { notes, puzzles } = JSON.parse(byId("data").textContent);
puzzles.forEach((puzzle, place) => {
  puzzle.place = place;
  puzzle.runs = puzzle.runs.map(([route, status, isFinished, seconds, nodes, rows, columns, lpBound, objective]) =>
    ({ puzzle, route, status, isFinished, seconds: seconds ?? 0, nodes, rows, columns, lpBound, objective }));
});
const distinct = (values) => [...new Set(values)];
const routes = distinct(puzzles.flatMap((puzzle) => puzzle.runs.map((run) => run.route)));
const colour = (route) => COLOURS[routes.indexOf(route) % COLOURS.length];
const statuses = (puzzle) => (puzzle.conflict != null ? "disagree" : distinct(puzzle.runs.map((run) => run.status)).join(", "));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const ascendingTimes = (runs) => runs.map((run) => run.seconds).sort((a, b) => a - b);

function mean(runs, read) {
  const values = runs.map(read).filter(Number.isFinite);
  return values.length > 0 ? sum(values) / values.length : null;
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
  const columns = [
    ["Engine", (run) => run.route],
    ["Status", (run) => run.status],
    ["Objective", (run) => run.objective],
    ["Time", (run) => run.seconds, duration],
    ["Nodes", (run) => run.nodes, figure],
    ["Reason", (run) => run.reason],
  ].filter(([, read]) => runs.some((run) => read(run) != null));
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

function showFormulations(runs) {
  const gap = (run) => (run.status === "optimal" && run.lpBound != null ? Math.abs(run.lpBound / run.objective - 1) : null);
  const columns = [
    ["Engine", (runs) => runs[0].route],
    ["Model", (runs) => runs[0].puzzle.model],
    ["Runs", (runs) => runs.length, figure],
    ["Solved", (runs) => runs.filter((run) => run.isFinished).length, figure],
    ["Total time", (runs) => sum(runs.map((run) => run.seconds)), duration],
    ["Median time", (runs) => ascendingTimes(runs)[runs.length >> 1], duration],
    ["Nodes", (runs) => mean(runs, (run) => run.nodes), figure],
    ["Rows", (runs) => mean(runs, (run) => run.rows), figure],
    ["Columns", (runs) => mean(runs, (run) => run.columns), figure],
    ["LP bound", (runs) => mean(runs, (run) => run.lpBound), figure],
    ["Gap", (runs) => mean(runs, gap), (share) => `${figure(100 * share)}%`],
  ];
  table(byId("formulations"), columns, grouped(runs, (run) => `${run.puzzle.model} ${run.route}`));
}

function showPlots(chosen, runs) {
  const byRoute = grouped(runs, (run) => run.route);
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

const ofModel = () => puzzles.filter((puzzle) => !byId("model").value || puzzle.model === byId("model").value);

function showInstances() {
  const wanted = byId("find").value.toLowerCase();
  const time = (route) => [route, (puzzle) => puzzle.runs.find((run) => run.route === route)?.seconds, duration];
  const columns = [["Instance", (puzzle) => puzzle.id], ["Model", (puzzle) => puzzle.model], ["Status", statuses], ...routes.map(time)];
  const matches = (puzzle) => !wanted || `${puzzle.id} ${statuses(puzzle)}`.toLowerCase().includes(wanted);
  table(byId("instances"), columns, ofModel().filter(matches), showPuzzle);
}

function showModel() {
  const chosen = ofModel();
  const runs = chosen.flatMap((puzzle) => puzzle.runs);
  showFormulations(runs);
  showPlots(chosen, runs);
  showInstances();
}

const count = (test) => figure(sum(puzzles.map((puzzle) => puzzle.runs.filter(test).length)));
byId("summary").append(
  `Instances: ${figure(puzzles.length)}. Runs: ${count(() => true)}. `,
  `Left open: ${count((run) => !run.isFinished && run.status !== "error")}. Errors: ${count((run) => run.status === "error")}.`,
);
byId("model").append(html("option", { value: "" }, "all"), ...distinct(puzzles.map((puzzle) => puzzle.model)).map((model) => html("option", { value: model }, model)));
byId("model").addEventListener("change", showModel);
byId("find").addEventListener("input", showInstances);
showDisagreements();
showModel();
