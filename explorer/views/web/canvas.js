/** A picture from Graphviz that can be panned and zoomed, in one pane or in two that move as one. */
import { button, fill, focusedIn, h, parseSvg } from "./dom.js";

/** @import { App } from "./app.js" */

const PIXELS_PER_POINT = 4 / 3;
/** At this scale an op's name has 8 px. */
const LEGIBLE = 0.55;
const DRAG_FROM = 4;
/** The last is a line of code in a block. */
const PICKABLE = '.node, .edge, .heading, .irx-blocks [data-id^="a_op"]';
const MOST_GLIDING = 120;
const GLIDE = { duration: 220, easing: "ease-out" };

/**
 * @param {App} app
 * @param {(id: string, event: PointerEvent) => void} onPick Told the id of what was clicked.
 * @param {number} readable Below this scale, a part is shown rather than the whole.
 */
export function createCanvas(app, onPick, readable) {
  const panes = h("div.panes", { onpointerdown, onwheel });
  const cutOff = button("", "The picture goes on outside this pane. Click to see all of it (0)", () => fit(0), "cut-off");
  const el = h(
    "div.canvas",
    {},
    panes,
    cutOff,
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
  /** That of parts to be seen all at once instead, if they then stay legible. */
  let together = "";
  /** @type {Map<string, SVGSVGElement>} Pictures that may be drawn next, by their markup. */
  let prepared = new Map();

  const pictures = () => [...panes.querySelectorAll("svg")];
  const room = () => (panes.firstElementChild ?? panes).getBoundingClientRect();
  app.onResize(el, () => (byHand ? follow(false) : home()));

  /** @param {boolean} [smooth] */
  function place(smooth = false) {
    panes.classList.toggle("irx-gliding", smooth);
    for (const svg of pictures()) svg.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    const [{ width, height }, [wide, high]] = [room(), extent()];
    const beyond = { "↑": -y, "↓": y + high * scale - height, "←": -x, "→": x + wide * scale - width };
    const arrows = Object.entries(beyond).flatMap(([arrow, distance]) => (distance > 16 ? [arrow] : []));
    fill(cutOff, `${arrows.join(" ")} more`).hidden = !arrows.length || !wide;
  }

  /** The size of the largest picture, before it is scaled. */
  function extent() {
    const svgs = pictures();
    return [Math.max(0, ...svgs.map((svg) => svg.width.baseVal.value)), Math.max(0, ...svgs.map((svg) => svg.height.baseVal.value))];
  }

  /** @param {number} least */
  function fit(least) {
    const [{ width, height }, [wide, high]] = [room(), extent()];
    if (!wide) return place();
    const whole = Math.min(1, (width - 16) / wide, (height - 16) / high);
    scale = Math.max(whole, least);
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
    const box = landmark && (fitTogether() ?? placeOf(panes.lastElementChild?.querySelector(landmark) ?? panes.querySelector(landmark)));
    const { width, height } = room();
    if (!box || !width) return;
    const { left, top, wide, high } = box;
    // Of what is larger than the pane, the corner with its title is shown.
    if (x + left < 4 || x + left + wide > width - 4) x = Math.max(12, (width - wide) / 2) - left;
    if (y + top < 4 || y + top + high > height - 4) y = Math.max(12, (height - high) / 2) - top;
    // Leave no room empty on one side while the picture is cut off on the other.
    const [spareX, spareY] = [width - extent()[0] * scale, height - extent()[1] * scale];
    if (!byHand && spareX < 0) x = Math.min(0, Math.max(spareX, x));
    if (!byHand && spareY < 0) y = Math.min(0, Math.max(spareY, y));
    place(smooth);
  }

  /** Zooms out as far as it takes to have room for the parts. Gives the box around them. */
  function fitTogether() {
    const parts = together ? [...(panes.lastElementChild?.querySelectorAll(together) ?? [])] : [];
    const boxes = parts.flatMap((part) => placeOf(part) ?? []);
    const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
    const wide = Math.max(...boxes.map((box) => box.left + box.wide)) - left;
    const high = Math.max(...boxes.map((box) => box.top + box.high)) - top;
    const { width, height } = room();
    const shrink = Math.min(1, (width - 24) / wide, (height - 24) / high);
    if (!boxes.length || scale * shrink < LEGIBLE || (byHand && shrink < 1)) return null;
    scale *= shrink;
    return { left: left * shrink, top: top * shrink, wide: wide * shrink, high: high * shrink };
  }

  /**
   * Where a part is in its picture, in pixels at the present scale.
   * @param {Element | null | undefined} part
   */
  function placeOf(part) {
    const outline = /** @type {SVGGraphicsElement | null | undefined} */ (part?.closest("polygon") ?? part?.querySelector("path, polygon"));
    if (!outline) return null;
    // Graphviz draws upwards from the bottom left corner.
    const [box, unit] = [outline.getBBox(), PIXELS_PER_POINT * scale];
    const transforms = outline.ownerSVGElement?.querySelector("g")?.transform.baseVal ?? [];
    const origin = Array.from(transforms).at(-1)?.matrix; // the translation; consolidate() would force a layout
    const [left, top] = [(box.x + (origin?.e ?? 0)) * unit, (box.y + (origin?.f ?? 0)) * unit];
    return { left, top, wide: box.width * unit, high: box.height * unit };
  }

  /** For each node and cluster of the last pane, the middle of its top edge in the pane. */
  function landings() {
    const parts = [...(panes.lastElementChild?.querySelectorAll(".node, .cluster") ?? [])];
    return new Map(
      parts.map((part) => {
        const { left = 0, top = 0, wide = 0 } = placeOf(part) ?? {};
        return [part.getAttribute("data-id") ?? "", { part, x: x + left + wide / 2, y: y + top }];
      }),
    );
  }

  /**
   * Pans as little as it takes to show a group that has just opened, or else its beginning.
   * @param {string} id
   */
  function makeRoomFor(id) {
    const [box, { width, height }] = [placeOf(landings().get(id)?.part), room()];
    if (!box) return;
    y -= Math.max(0, Math.min(y + box.top + box.high - height + 12, y + box.top - 48));
    if (box.wide < width - 16) x = Math.min(Math.max(x, 8 - box.left), width - 8 - box.left - box.wide);
  }

  /**
   * What was there before glides to its new place, and all else fades in.
   * @param {ReturnType<typeof landings>} before
   */
  function glideFrom(before) {
    const now = landings();
    if (now.size > MOST_GLIDING || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const unit = PIXELS_PER_POINT * scale;
    for (const [id, to] of now) {
      const from = before.get(id);
      if (from && Math.hypot(from.x - to.x, from.y - to.y) < 1) continue;
      const shift = from && `translate(${(from.x - to.x) / unit}px, ${(from.y - to.y) / unit}px)`;
      if (shift && to.part.matches(".node")) to.part.animate([{ transform: shift }, { transform: "none" }], GLIDE);
      else to.part.animate([{ opacity: 0.1 }, {}], GLIDE);
    }
    for (const edges of panes.querySelectorAll(".irx-edges")) edges.animate([{ opacity: 0 }, { opacity: 0, offset: 0.5 }, {}], GLIDE);
  }

  /**
   * @param {number} factor
   * @param {number} [atX]
   * @param {number} [atY]
   */
  function zoom(factor, atX = room().width / 2, atY = room().height / 2) {
    factor = Math.min(4, Math.max(0.05, scale * factor)) / scale;
    [x, y, scale] = [atX - (atX - x) * factor, atY - (atY - y) * factor, scale * factor];
    [byHand, landmark] = [true, ""];
    place();
  }

  /** @param {WheelEvent} event */
  function onwheel(event) {
    // Until the widget has the focus, the wheel is for scrolling the notebook.
    if (!event.ctrlKey && !focusedIn(app.root)) return;
    event.preventDefault();
    const pane = /** @type {Element} */ (event.target).closest(".irx-pane") ?? panes;
    const { left, top } = pane.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY / 400), event.clientX - left, event.clientY - top);
  }

  /** @param {PointerEvent} down */
  function onpointerdown(down) {
    if (down.button) return;
    const [startX, startY] = [x, y];
    const picked = /** @type {Element} */ (down.target).closest(PICKABLE);
    let dragged = false;
    panes.setPointerCapture(down.pointerId);
    panes.onpointermove = (move) => {
      const [dx, dy] = [move.clientX - down.clientX, move.clientY - down.clientY];
      dragged ||= Math.hypot(dx, dy) > DRAG_FROM;
      if (!dragged) return;
      [x, y, byHand, landmark] = [startX + dx, startY + dy, true, ""];
      place();
    };
    panes.onlostpointercapture = () => {
      panes.onpointermove = panes.onlostpointercapture = null;
      if (picked && !dragged) onPick(picked.getAttribute("data-id") ?? "", down);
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
    gatherEdges(svg);
    for (const cluster of svg.querySelectorAll(".cluster")) raiseTitle(cluster, svg);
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
    /**
     * @param {string[]} markups One picture, or one for before and one for after.
     * @param {string} [anchor] The id of a part that is to stay where it is.
     */
    draw(markups, anchor = "") {
      // Measuring forces a layout, and a plain step has no place to keep.
      const keepsPlace = markups.length === pictures().length && (anchor || byHand);
      const [before, oldScale] = [keepsPlace ? landings() : new Map(), scale];
      const titles = markups.length > 1 ? ["Before", "After"] : [];
      /** @type {(markup: string, side: number) => HTMLElement} */
      const pane = (markup, side) =>
        h(`div.pane.${titles[side]?.toLowerCase() ?? ""}`, {}, prepared.get(markup) ?? picture(markup), titles[side] && h("b", {}, titles[side]));
      fill(panes, markups.map(pane));
      prepared.clear();
      // A hand that has moved the picture keeps its place, by the anchor or by any part that stays.
      const now = keepsPlace ? landings() : new Map();
      const kept = [anchor, ...(byHand ? before.keys() : [])].find((id) => before.has(id) && now.has(id));
      const [from, to] = [before.get(kept ?? ""), now.get(kept ?? "")];
      landmark = "";
      if (from && to) [x, y, byHand] = [x + from.x - to.x, y + from.y - to.y, true];
      else fit(readable);
      if (anchor && kept === anchor) makeRoomFor(anchor);
      place();
      // A step should paint at once, so gliding is kept for groups that open or close.
      if (anchor && before.size && Math.abs(scale / oldScale - 1) < 0.3) glideFrom(before);
    },
    /** @param {string[]} markups */
    prepare(markups) {
      prepared = new Map(markups.map((markup) => [markup, picture(markup)]));
    },
    home,
    /**
     * @param {string[]} selectors The first that matches anything counts.
     * @param {boolean} smooth
     * @param {string} [whole] The selector of parts that belong together.
     */
    keepInView(selectors, smooth, whole = "") {
      together = whole;
      landmark = selectors.find((selector) => panes.querySelector(selector)) ?? "";
      follow(smooth);
    },
    keys: { "+": () => zoom(1.25), "=": () => zoom(1.25), "-": () => zoom(0.8), 0: () => fit(0) },
  };
}

/**
 * In one group they can fade together, which costs far less than one by one.
 * @param {SVGSVGElement} svg
 */
function gatherEdges(svg) {
  const edges = document.createElementNS(svg.namespaceURI, "g");
  edges.setAttribute("class", "irx-edges");
  edges.append(...svg.querySelectorAll(".edge"));
  svg.querySelector("g")?.append(edges);
}

/**
 * Graphviz draws edges over a cluster's title. Here it comes last, and is what a click finds.
 * @type {(cluster: Element, svg: SVGSVGElement) => void}
 */
function raiseTitle(cluster, svg) {
  const title = document.createElementNS(svg.namespaceURI, "g");
  title.setAttribute("class", "heading");
  title.setAttribute("data-id", cluster.getAttribute("data-id") ?? "");
  title.append(...cluster.querySelectorAll("text"));
  svg.querySelector("g")?.append(title);
}
