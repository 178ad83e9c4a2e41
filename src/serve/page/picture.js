// Draws the board: the printed figure, what is known of it, and the places that can be edited.

import { byId, drawn, find, svg } from "./dom.js";

/** @import {Field, Pair, Site, View} from "./server.js" */

/** In pixels, for a board that is edited and for any other picture. Neither is blown up to fill the page. */
const WIDEST_CELL = [72, 48];

export const board = find("#board", SVGSVGElement);

/** @param {string} id @param {Node[]} nodes */
const fill = (id, nodes) => find(`#${id}`, SVGElement).replaceChildren(...nodes);

/** Whether it is a cell or a square of the margin, and not between cells. @param {Site} site */
export const isWhole = ({ at }) => at[0] % 2 === 0 && at[1] % 2 === 0;

/** For the shapes that do not fill their place, how far they reach in a cell and between cells. @type {Record<string, Pair>} */
const REACH = {
  here: [0.47, 0.26],
  suspect: [0.39, 0.33],
  step: [0.39, 0.26],
  vacant: [0.4, 0.06],
  open: [0.5, 0.07],
};

/**
 * A list of several numbers runs out of its square of the margin. This is the way from there to the edge
 * of the picture, or else nothing.
 * @param {View} view @param {Pair} point @returns {Pair}
 */
function overhang({ fields, picture, size }, [x, y]) {
  const sites = fields.flatMap((field) => (field.kind === "lists" ? field.sites : []));
  const site = sites.find(({ point, text }) => point[0] === x && point[1] === y && text.includes(" "));
  if (!site || !picture || !size) return [0, 0];
  const [[row, column], [left, top, width, height]] = [site.at, picture.extent];
  return [
    column === 0 ? left - x : column > 2 * size.columns ? left + width - x : 0,
    row === 0 ? top - y : row > 2 * size.rows ? top + height - y : 0,
  ];
}

/**
 * The outline of a cell, or a disc between cells. A spare clue only gets a dot, in the corner that
 * totals leave free.
 * @param {View} view @param {string} kind @param {Pair} point @param {boolean} whole
 */
function shape(view, kind, [x, y], whole) {
  const { picture, hex } = view;
  const [cell, [within, between]] = [picture?.cell ?? 0, REACH[kind] ?? [0.5, 0.28]];
  if (kind === "spare") {
    const shift = (whole && !hex ? 0.34 : 0.27) * cell;
    return svg("circle", { class: kind, cx: x + shift, cy: y + shift, r: 0.075 * cell });
  }
  if (!whole) return svg("circle", { class: `${kind} between`, cx: x, cy: y, r: between * cell });
  const sides = hex ? 6 : 4;
  const reach = (within * cell) / Math.cos(Math.PI / sides);
  const turns = Array.from({ length: sides }, (_, at) => ((2 * at + 1) * Math.PI) / sides);
  const [across, down] = overhang(view, [x, y]);
  /** @param {number} offset @param {number} beyond */
  const stretched = (offset, beyond) => (offset * beyond > 0 ? beyond : offset);
  const points = turns.map((turn) => [
    x + stretched(reach * Math.cos(turn), across),
    y + stretched(reach * Math.sin(turn), down),
  ]);
  return svg("polygon", { class: kind, points: points.join(" "), "stroke-linejoin": "round" });
}

/** @param {View} view */
export function drawPicture(view) {
  const { picture, marks, plan } = view;
  if (picture) {
    const scale = Number(WIDEST_CELL.at(view.size ? 0 : 1)) / picture.cell;
    const [, , width, height] = picture.extent.map((length) => `${length * scale}px`);
    board.setAttribute("viewBox", picture.extent.join(" "));
    Object.assign(board.style, { maxWidth: width, maxHeight: height });
  }
  fill("picture", picture ? [drawn(picture.svg)] : []);
  fill(
    "marks",
    marks.map(({ kind, point, whole }) => shape(view, kind, point, whole)),
  );
  byId("plan").replaceChildren(...plan.flatMap((sheet) => Array.from(drawn(sheet).children)));
  // Its room is kept until the next verdict, so that the board stays still.
  if (view.verdict) byId("plan").hidden = plan.length === 0;
}

/**
 * Shows the places that print leaves out: empty margins, holes, and the labels of rooms.
 * @param {View} view @param {Field | undefined} active
 */
export function drawGround(view, active) {
  const [rows, columns] = [view.size?.rows ?? 0, view.size?.columns ?? 0];
  /** @param {Site} site */
  const isOutside = ({ at }) => at.includes(0) || at[0] > 2 * rows + 1 || at[1] > 2 * columns + 1;
  const vacant = view.fields.flatMap((field) =>
    field.sites.filter((site) => {
      if (field.kind === "holes") return field === active && site.text === "#";
      return site.text === "" && (isOutside(site) || (field === active && !(view.ruled && isWhole(site))));
    }),
  );
  const nodes = vacant.map((site) =>
    shape(view, "vacant", site.point, isWhole(site) && (view.ruled || site.text !== "")),
  );
  if (active?.kind === "rooms") {
    const cell = view.picture?.cell ?? 0;
    for (const { point, text } of active.sites.filter((site) => !["", "#"].includes(site.text))) {
      const tint = shape(view, "room", point, true);
      const hue = Array.from(text).reduce((sum, sign) => (sum * 31 + sign.charCodeAt(0) * 137) % 360, 0);
      tint.setAttribute("fill", `hsl(${hue} 70% 94%)`);
      nodes.push(
        tint,
        svg("text", { class: "label", x: point[0] + 0.36 * cell, y: point[1] + 0.36 * cell }, text),
      );
    }
  }
  fill("ground", nodes);
}

/** The last of the sites has the cursor. @param {View} view @param {Site[]} sites */
export function drawCursor(view, sites) {
  /** @param {string} kind @param {Site[]} some */
  const shapes = (kind, some) => some.map((site) => shape(view, kind, site.point, isWhole(site)));
  fill("cursor", [...shapes("selected", sites.length > 1 ? sites : []), ...shapes("here", sites.slice(-1))]);
}
