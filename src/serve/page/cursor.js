// Where on the board the next entry goes: a field, and some of its places in the order of their choosing.

import { isWhole } from "./picture.js";
import { state } from "./session.js";

/**
 * @import {Field, Pair, Site} from "./server.js"
 * @typedef {{field: Field, site: Site}} Target
 */

/** @type {{name: string, places: Pair[]}} */
const cursor = { name: "", places: [] };

const fields = () => state.bare?.fields ?? [];

/** @param {Pair} one @param {Pair} other */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/**
 * The first of those that cost the least. None costs infinity.
 * @template T @param {T[]} items @param {(item: T) => number} cost
 */
function cheapest(items, cost) {
  const costs = items.map(cost);
  const least = costs.reduce((one, other) => Math.min(one, other), Infinity);
  return least === Infinity ? undefined : items[costs.indexOf(least)];
}

export const activeField = () => fields().find((field) => field.name === cursor.name) ?? fields().at(0);

/** The selected sites. If the board has lost them all, the nearest one takes their place. */
export function selection() {
  const sites = activeField()?.sites ?? [];
  const kept = cursor.places.flatMap((at) => sites.find((site) => distance(site.at, at) === 0) ?? []);
  const nearest = cheapest(sites, (site) => distance(site.at, cursor.places.at(-1) ?? [2, 2]));
  return kept.length > 0 || !nearest ? kept : [nearest];
}

/** @param {Field} field */
export function choose(field) {
  cursor.places = selection()
    .slice(-1)
    .map((site) => site.at);
  cursor.name = field.name;
}

export function reset() {
  Object.assign(cursor, { name: "", places: [] });
}

/** Going back along a line shortens it. @param {Target} target @param {boolean} extending */
export function select({ field, site }, extending) {
  const places = extending ? selection().map((it) => it.at) : [];
  const known = places.findIndex((at) => distance(at, site.at) === 0);
  if (known >= 0) places.splice(known, field.kind === "lines" ? Infinity : 1);
  Object.assign(cursor, { name: field.name, places: [...places, site.at] });
}

/** The sites of the active field, and then of any other whose entries are typed. @param {boolean} ownOnly */
function targets(ownOnly) {
  const active = activeField();
  const others = fields().filter(
    (it) => !ownOnly && it !== active && ["clues", "lists", "marks"].includes(it.kind),
  );
  return [active ?? [], others].flat().flatMap((field) => field.sites.map((site) => ({ field, site })));
}

/**
 * A list in the margin reaches outwards, so a point beyond the margin is brought back to it.
 * @param {Field} field @param {Pair} point @returns {Pair}
 */
function within({ kind, sites }, point) {
  if (kind !== "lists") return point;
  const clamp = (/** @type {0 | 1} */ axis) => {
    const all = sites.map((site) => site.point[axis]);
    return Math.min(Math.max(point[axis], Math.min(...all)), Math.max(...all));
  };
  return [clamp(0), clamp(1)];
}

/**
 * What a pointer at this point means. A place between cells is small, and lies over the cells.
 * @param {Pair} point @param {boolean} isDragging
 */
export function targetAt(point, isDragging) {
  const [active, cell] = [activeField(), state.bare?.picture?.cell ?? 1];
  // A line that is dragged diagonally must not catch the cells beside it.
  const reach = isDragging ? 0.45 : 0.75;
  const points = new Map(fields().map((field) => [field, within(field, point)]));
  return cheapest(
    targets(isDragging || ["rooms", "lines", "holes"].includes(active?.kind ?? "")),
    ({ field, site }) => {
      const apart = distance(site.point, points.get(field) ?? point) / cell;
      if (!isWhole(site) && apart < 0.2) return apart - 1;
      return apart > reach || (!isWhole(site) && field !== active) ? Infinity : apart;
    },
  );
}

/** The nearest site in a direction. @param {Pair} direction @param {boolean} extending */
export function targetTowards([down, across], extending) {
  const from = selection().at(-1);
  if (!from) return undefined;
  const active = activeField();
  const ownOnly = extending || ["rooms", "lines", "holes"].includes(active?.kind ?? "");
  return cheapest(targets(ownOnly), ({ field, site }) => {
    const [rows, columns] = [site.at[0] - from.at[0], site.at[1] - from.at[1]];
    const [ahead, aside] = [rows * down + columns * across, Math.abs(rows * across + columns * down)];
    const isAlike = field === active || (isWhole(site) && isWhole(from));
    // Borders are of two kinds, which alternate, so a step between them goes half a cell aside.
    return isAlike && ahead > 0 && aside <= ahead ? ahead + (down ? 0.9 : 1.1) * aside : Infinity;
  });
}
