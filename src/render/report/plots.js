// The two plots. They are drawn on canvases, which take any number of points.

const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const [WIDTH, HEIGHT] = [540, 400];
const FRAME = { left: 72, right: WIDTH - 24, top: 12, bottom: HEIGHT - 44 };
const SHORTEST = 1e-6;
const RADIUS = 5;

// A scale takes a value to its share of the axis, and has ticks with their labels.
function timeScale(times) {
  const powers = times.map((time) => Math.log10(Math.max(time, SHORTEST)));
  const low = Math.floor(powers.reduce((a, b) => Math.min(a, b)));
  const high = Math.floor(powers.reduce((a, b) => Math.max(a, b))) + 1;
  const ticks = Array.from({ length: high - low + 1 }, (_, at) => 10 ** (low + at));
  const share = (time) => (Math.log10(Math.max(time, SHORTEST)) - low) / (high - low);
  return { share, ticks, label: duration };
}

function countScale(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => most / step <= 6);
  const ticks = Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => at * step);
  return { share: (count) => count / ticks.at(-1), ticks, label: figure };
}

function cleared(canvas) {
  const density = Math.max(2, devicePixelRatio);
  [canvas.width, canvas.height] = [WIDTH * density, HEIGHT * density];
  const pen = canvas.getContext("2d");
  pen.scale(density, density);
  return Object.assign(pen, { font: "12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: "#5b6470" });
}

function line(pen, colour, points) {
  pen.strokeStyle = colour;
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

// Draws the grid and the labels, and gives the function from two values to a point.
function axes(pen, [across, up], titles) {
  const { left, right, top, bottom } = FRAME;
  const x = (value) => left + across.share(value) * (right - left);
  const y = (value) => bottom - up.share(value) * (bottom - top);
  for (const tick of across.ticks) {
    line(pen, "#e3e6ea", [[x(tick), top], [x(tick), bottom]]);
    pen.fillText(across.label(tick), x(tick), bottom + 13);
  }
  pen.fillText(titles[0], (left + right) / 2, HEIGHT - 9);
  pen.save();
  pen.rotate(-Math.PI / 2);
  pen.fillText(titles[1], -(top + bottom) / 2, 9);
  pen.restore();
  pen.textAlign = "right";
  for (const tick of up.ticks) {
    line(pen, "#e3e6ea", [[left, y(tick)], [right, y(tick)]]);
    pen.fillText(up.label(tick), left - 6, y(tick));
  }
  return (a, b) => [x(a), y(b)];
}

// Each curve is a colour and the ascending times of the runs that finished.
function cactus(canvas, curves) {
  const [pen, all] = [cleared(canvas), curves.flatMap((curve) => curve.times)];
  if (all.length === 0) return pen.fillText("No run finished.", WIDTH / 2, HEIGHT / 2);
  const most = Math.max(...curves.map((curve) => curve.times.length));
  const point = axes(pen, [countScale(most), timeScale(all)], ["instances finished", "time for each"]);
  pen.lineWidth = 2;
  for (const { colour, times } of curves.filter((curve) => curve.times.length > 0)) {
    const stride = Math.ceil(times.length / WIDTH);
    const points = times.flatMap((time, at) => ((times.length - 1 - at) % stride ? [] : [point(at + 1, time)]));
    line(pen, colour, [point(0, times[0]), ...points]);
  }
}

// Each pair is a colour, a puzzle, and its two runs.
function scatter(canvas, pairs, open) {
  const pen = cleared(canvas);
  canvas.onclick = null;
  if (pairs.length === 0) return pen.fillText("No instance has runs by both engines.", WIDTH / 2, HEIGHT / 2);
  const scale = timeScale(pairs.flatMap(({ search, milp }) => [search.seconds, milp.seconds]));
  const point = axes(pen, [scale, scale], ["search", "MILP"]);
  line(pen, "#8a929c", [[FRAME.left, FRAME.bottom], [FRAME.right, FRAME.top]]);
  const points = pairs.map(({ search, milp }) => point(search.seconds, milp.seconds));
  const painted = new Set();
  Object.assign(pen, { globalAlpha: 0.65, lineWidth: 2 });
  pairs.forEach(({ colour, search, milp }, at) => {
    const [[x, y], isFinished] = [points[at].map(Math.round), search.isFinished && milp.isFinished];
    if (painted.size === painted.add(`${x} ${y} ${colour} ${isFinished}`).size) return;
    pen.fillStyle = colour;
    if (!isFinished) return [RADIUS, -RADIUS].forEach((slope) => line(pen, colour, [[x - RADIUS, y - slope], [x + RADIUS, y + slope]]));
    pen.beginPath();
    pen.arc(x, y, RADIUS, 0, 2 * Math.PI);
    pen.fill();
  });
  canvas.onclick = ({ offsetX, offsetY }) => {
    const zoom = WIDTH / canvas.clientWidth;
    const distances = points.map(([x, y]) => Math.hypot(x - offsetX * zoom, y - offsetY * zoom));
    const least = distances.reduce((a, b) => Math.min(a, b));
    if (least < 3 * RADIUS) open(pairs[distances.indexOf(least)].puzzle);
  };
}
