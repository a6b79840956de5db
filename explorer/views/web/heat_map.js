/** One slice of a tensor in colours, which tells the index and the value under the pointer. */
import { fill, grouped, h } from "./dom.js";

/** @import { HeatMap } from "./types.js" */

/** Five stops of viridis, which keeps its order in grey and for colour-blind readers. */
const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
const NOT_FINITE = { nan: ["#ff2d2d", "NaN"], inf: ["#ffffff", "infinite"] };
const HEAT_ROOM = { width: 224, height: 126, thinnest: 14 };

/**
 * @param {HeatMap} map
 * @param {number[]} element An index into the whole tensor, which tells the slice.
 * @param {(index: number[]) => void} [goTo]
 */
export function heatMap({ cells, rows, columns }, element, goTo) {
  const [height, width] = [rows[cells.length], columns[cells[0].length]];
  const numbers = cells.flat().filter((cell) => typeof cell === "number");
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];

  // It has the slice's own proportions, so that a wide matrix does not pass for a square one.
  const scale = Math.min(HEAT_ROOM.width / width, HEAT_ROOM.height / height);
  const [wide, tall] = [width, height].map((size) => Math.max(HEAT_ROOM.thinnest, size * scale));
  const look = { width: cells[0].length, height: cells.length, style: `width:${wide}px;height:${tall}px` };
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas.heat", { ...look, role: "img", "aria-label": "Heat map" }));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [y, row] of cells.entries()) {
    for (const [x, cell] of row.entries()) {
      pen.fillStyle = typeof cell === "number" ? rampColour(high > low ? (cell - low) / (high - low) : 0.5) : NOT_FINITE[cell][0];
      pen.fillRect(x, y, 1, 1);
    }
  }

  /** @type {<T>(row: T, column: T) => (T | number)[]} */
  const indexOf = (row, column) => [...element.slice(0, -2), row, column].slice(-element.length);
  const scaleNote = numbers.length > 0 && (high > low ? `${brief(low)} dark, ${brief(high)} bright` : `all ${brief(low)}`);
  const colours = [scaleNote, cells.flat().includes("nan") && "NaN red", cells.flat().includes("inf") && "∞ white"];
  const size = element.length > 1 ? `${grouped(height)} × ${grouped(width)}` : grouped(width);
  const slice = element.length > 2 ? `[${indexOf(":", ":").join(", ")}], ` : "";
  const key = `${slice}${size}\n${colours.filter(Boolean).join(", ")}`;
  const note = h("small.heat-note", {}, key);

  /** @param {MouseEvent} event */
  function cellAt(event) {
    /** @type {(share: number, count: number) => number} */
    const nth = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    return [nth(event.offsetY / tall, cells.length), nth(event.offsetX / wide, cells[0].length)];
  }
  canvas.onmousemove = (event) => {
    const [y, x] = cellAt(event);
    /** @type {(starts: number[], i: number) => string} */
    const span = (starts, i) => (starts[i + 1] - starts[i] > 1 ? `${starts[i]}:${starts[i + 1]}` : `${starts[i]}`);
    const [index, cell] = [indexOf(span(rows, y), span(columns, x)).join(", "), cells[y][x]];
    const isBlock = index.includes(":");
    const text = typeof cell === "number" ? `${isBlock ? "mean " : ""}${cell}` : `${isBlock ? "some " : ""}${NOT_FINITE[cell][1]}`;
    fill(note, `[${index}]\n${text}`);
  };
  canvas.style.cursor = goTo ? "pointer" : "crosshair";
  canvas.onmouseleave = () => fill(note, key);
  canvas.onclick = (event) => {
    const [y, x] = cellAt(event);
    goTo?.(indexOf(rows[y], columns[x]));
  };
  return h("figure", { style: `width:${Math.max(wide, 150)}px` }, canvas, note);
}

/** @param {number} share From 0 to 1. */
function rampColour(share) {
  const place = share * (RAMP.length - 1);
  const stop = Math.min(Math.floor(place), RAMP.length - 2);
  return `rgb(${RAMP[stop].map((from, channel) => from + (RAMP[stop + 1][channel] - from) * (place - stop))})`;
}

/** @param {number} number */
export const brief = (number) => `${+number.toPrecision(3)}`;
