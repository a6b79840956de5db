/** A picture from Graphviz that can be panned and zoomed, in one pane or in two that move as one. */
import { button, fill, h, parseSvg } from "./dom.js";

/** @import { App } from "./app.js" */

const PIXELS_PER_POINT = 4 / 3;
const DRAG_FROM = 4;

/**
 * @param {App} app
 * @param {(id: string) => void} onPick Told the id of the node or edge that was clicked.
 * @param {number} readable Below this scale, a part is shown rather than the whole.
 */
export function createCanvas(app, onPick, readable) {
  const panes = h("div.panes", { onpointerdown, onwheel });
  const el = h(
    "div.canvas",
    {},
    panes,
    h(
      "div.zoom",
      {},
      button("+", "Zoom in (+)", () => zoom(1.25)),
      button("−", "Zoom out (-)", () => zoom(0.8)),
      button("⤢", "Fit (0)", () => fit(0)),
    ),
  );
  let [x, y, scale] = [0, 0, 1];
  let byHand = false;
  /** The selector of what should stay in view. */
  let landmark = "";

  const pictures = () => [...panes.querySelectorAll("svg")];
  const room = () => (panes.firstElementChild ?? panes).getBoundingClientRect();
  app.onResize(el, () => byHand || home());

  /** @param {boolean} [smooth] */
  function place(smooth = false) {
    panes.classList.toggle("irx-gliding", smooth);
    for (const svg of pictures()) svg.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  /** @param {number} least */
  function fit(least) {
    const [svg] = pictures();
    if (!svg) return;
    const { width, height } = room();
    const [wide, high] = [svg.width.baseVal.value, svg.height.baseVal.value];
    scale = Math.max(least, Math.min(0.9, (width - 16) / wide, (height - 16) / high));
    [x, y] = [(width - wide * scale) / 2, Math.max(8, (height - high * scale) / 2)];
    byHand = !least;
    place();
  }

  function home() {
    fit(readable);
    follow(false);
  }

  /**
   * Pans, only if it must, to bring the landmark into view.
   * @param {boolean} smooth
   */
  function follow(smooth) {
    const [svg] = pictures();
    const target = /** @type {SVGGraphicsElement | null} */ (landmark ? svg?.querySelector(landmark) : null);
    const { width, height } = room();
    if (!target || !width) return;
    // Graphviz draws upwards from the bottom left corner.
    const [box, unit] = [target.getBBox(), PIXELS_PER_POINT * scale];
    const origin = /** @type {SVGGElement} */ (svg.querySelector("g")).transform.baseVal.consolidate()?.matrix;
    const [left, top] = [(box.x + (origin?.e ?? 0)) * unit, (box.y + (origin?.f ?? 0)) * unit];
    const [wide, high] = [box.width * unit, box.height * unit];
    if (x + left < 4 || x + left + wide > width - 4) x = (width - wide) / 2 - left;
    if (y + top < 4 || y + top + high > height - 4) y = (height - high) / 2 - top;
    // Leave no room empty on one side while the picture is cut off on the other.
    const [spareX, spareY] = [width - svg.width.baseVal.value * scale, height - svg.height.baseVal.value * scale];
    if (!byHand && spareX < 0) x = Math.min(0, Math.max(spareX, x));
    if (!byHand && spareY < 0) y = Math.min(0, Math.max(spareY, y));
    place(smooth);
  }

  /**
   * @param {number} factor
   * @param {number} [atX]
   * @param {number} [atY]
   */
  function zoom(factor, atX = room().width / 2, atY = room().height / 2) {
    factor = Math.min(4, Math.max(0.05, scale * factor)) / scale;
    [x, y, scale] = [atX - (atX - x) * factor, atY - (atY - y) * factor, scale * factor];
    byHand = true;
    place();
  }

  /** @param {WheelEvent} event */
  function onwheel(event) {
    // Until the widget has the focus, the wheel is for scrolling the notebook.
    if (!event.ctrlKey && !app.root.contains(document.activeElement)) return;
    event.preventDefault();
    const pane = /** @type {Element} */ (event.target).closest(".irx-pane") ?? panes;
    const { left, top } = pane.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY / 400), event.clientX - left, event.clientY - top);
  }

  /** @param {PointerEvent} down */
  function onpointerdown(down) {
    if (down.button) return;
    const [startX, startY] = [x, y];
    const picked = /** @type {Element} */ (down.target).closest(".node, .edge");
    let dragged = false;
    panes.setPointerCapture(down.pointerId);
    panes.onpointermove = (move) => {
      const [dx, dy] = [move.clientX - down.clientX, move.clientY - down.clientY];
      dragged ||= Math.hypot(dx, dy) > DRAG_FROM;
      if (!dragged) return;
      [x, y, byHand] = [startX + dx, startY + dy, true];
      place();
    };
    panes.onlostpointercapture = () => {
      panes.onpointermove = panes.onlostpointercapture = null;
      if (picked && !dragged) onPick(picked.getAttribute("data-id") ?? "");
    };
  }

  /** @param {string} markup */
  function picture(markup) {
    const svg = parseSvg(markup);
    // Ids would clash between two widgets, and Graphviz's titles are its own names for things.
    for (const part of svg.querySelectorAll("[id]")) {
      part.setAttribute("data-id", part.id);
      part.removeAttribute("id");
    }
    for (const title of svg.querySelectorAll("title")) title.remove();
    for (const line of svg.querySelectorAll(".edge > path, .edge a > path")) {
      const wide = /** @type {Element} */ (line.cloneNode());
      wide.setAttribute("class", "irx-hit");
      line.before(wide);
    }
    return svg;
  }

  return {
    el,
    panes,
    /** @param {string[]} markups One picture, or one for before and one for after. */
    draw(markups) {
      const titles = markups.length > 1 ? ["Before", "After"] : [];
      /** @type {(markup: string, side: number) => HTMLElement} */
      const pane = (markup, side) =>
        h(`div.pane.${titles[side]?.toLowerCase() ?? ""}`, {}, picture(markup), titles[side] && h("b", {}, titles[side]));
      fill(panes, markups.map(pane));
      home();
    },
    /**
     * @param {string[]} selectors The first that matches anything counts.
     * @param {boolean} smooth
     */
    keepInView(selectors, smooth) {
      landmark = selectors.find((selector) => panes.querySelector(selector)) ?? "";
      follow(smooth);
    },
    keys: { "+": () => zoom(1.25), "=": () => zoom(1.25), "-": () => zoom(0.8), 0: () => fit(0) },
  };
}
