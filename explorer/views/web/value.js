/** One value of a run: in full if it is small, else as a heat map and a histogram. */
import { grouped, h } from "./dom.js";

/** @import { HeatMap, Histogram, ValueView } from "./types.js" */

/** Five stops of viridis, which keeps its order in grey and for colour-blind readers. */
const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
const NOT_FINITE = { nan: "#ff2d2d", inf: "#ffffff" };

/**
 * @param {ValueView & {name?: string}} value
 * @returns {HTMLElement}
 */
export function valueCard(value) {
  const type = value.shape ? `${value.dtype}[${value.shape}]` : value.summary;
  const isMany = value.shape?.some((size) => size > 1);
  const head = h(
    "div.value-head",
    {},
    value.name && h("strong", {}, `%${value.name}`),
    h("code.t-type", {}, value.kind === "scalar" ? value.dtype : type),
    isMany && value.min !== null && h("span.muted", {}, `min ${value.min} · max ${value.max} · mean ${value.mean}`),
    value.nans > 0 && h("span.badge.error", {}, `${grouped(value.nans)} NaN`),
    value.infinities > 0 && h("span.badge.error", {}, `${grouped(value.infinities)} infinite`),
  );
  const pictures = [value.heat_map && heatMap(value.heat_map), value.histogram && histogram(value.histogram)];
  return h(
    "div.value",
    {},
    head,
    h("div.columns", {}, value.rows && numbers(value.rows), pictures, value.items.map(valueCard)),
    value.truncated && h("small", {}, "Only the beginning is shown."),
  );
}

/** @param {string[][]} rows */
function numbers(rows) {
  /** @param {string} text */
  const cell = (text) => h(/^-?(nan|inf)$/i.test(text) ? "span.odd" : "span", {}, text);
  const columns = Math.min(rows[0]?.length ?? 1, 16);
  return h("div.numbers", { style: `--columns:${columns}` }, rows.flat().map(cell));
}

/** @param {HeatMap} map */
function heatMap({ cells, rows, columns, low, high }) {
  const size = { width: cells[0].length, height: cells.length };
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas.heat", { ...size, role: "img", "aria-label": "Heat map" }));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [y, row] of cells.entries()) {
    for (const [x, cell] of row.entries()) {
      pen.fillStyle = typeof cell === "number" ? rampColour(cell) : Reflect.get(NOT_FINITE, cell);
      pen.fillRect(x, y, 1, 1);
    }
  }
  const nans = cells.flat().includes("nan") ? ", NaN red" : "";
  const note = `${grouped(rows)} × ${grouped(columns)}; ${brief(low)} dark, ${brief(high)} bright${nans}`;
  return h("figure", {}, canvas, h("small", {}, note));
}

/** @param {number} share From 0 to 1. */
function rampColour(share) {
  const place = share * (RAMP.length - 1);
  const stop = Math.min(Math.floor(place), RAMP.length - 2);
  return `rgb(${RAMP[stop].map((from, channel) => from + (RAMP[stop + 1][channel] - from) * (place - stop))})`;
}

/** @param {Histogram} bins */
function histogram({ low, high, counts }) {
  const most = Math.max(...counts);
  const bars = counts.map((count) => h("i", { style: `height:${(100 * count) / most}%`, title: grouped(count) }));
  const axis = h("small.axis", {}, h("span", {}, brief(low)), h("span", {}, brief(high)));
  return h("figure", {}, h("div.histogram", { role: "img", "aria-label": "Histogram" }, bars), axis);
}

/** @param {number} number */
const brief = (number) => `${+number.toPrecision(3)}`;
