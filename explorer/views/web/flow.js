/** The graph view: the dataflow in groups that open and close in place. */
import { createCanvas } from "./canvas.js";
import { button, fill, h, whenChanged } from "./dom.js";

/** @import { App } from "./app.js" */
/** @import { FlowFrame } from "./types.js" */

/** Where something is happening, the most telling first. The trail leads there. */
const EVENTS = [".culprit", ".cursor", ".cluster.added", ".node.added", ".node.removed", ".node.changed.op", ".node.changed", ".focus"];
const LANDMARKS = [...EVENTS, ".faulty"];
/** At this scale the smallest text has 9 px. */
const READABLE = 0.85;
const DEAD_ENDS = { sources: "Nothing leads into this box.", readers: "No box reads this one." };

/** @typedef {"sources" | "readers"} Direction */

/** @param {App} app */
export function createFlow(app) {
  const canvas = createCanvas(app, click, READABLE);
  const trail = h("nav.crumbs", { "aria-label": "Group on show" });
  const notes = h("div.key");
  const toggleSizes = () => app.send({ type: "show_sizes", shown: !flow?.shows_sizes });
  const sizes = button("Sizes", "Draw the arithmetic on shapes too (m)", toggleSizes);
  const reset = button("Reset", "Close what you have opened", () => {
    canvas.home();
    app.send({ type: "reset_graph" });
  });
  const tools = h("div.tools", {}, app.frame.offline ? reset : [sizes, reset]);
  app.onResize(trail, () => (trail.scrollLeft = trail.scrollWidth));
  /** @type {FlowFrame | undefined} */
  let flow;
  /** The group that is being opened or closed. It stays where it is on the screen. */
  let anchor = "";
  /** @type {string[]} The boxes that ↑ and ↓ have left, the latest last. */
  let visited = [];
  /** @type {{direction: Direction, choices: string[], at: string} | undefined} Where the last of them could have led. */
  let fork;
  let shownStep = "";
  const hint = h("div.fork", { role: "status", hidden: true });
  canvas.el.append(hint);
  app.listen("change:_neighbours", () => {
    const pictures = Object.values(app.neighbours).flatMap((frame) => frame.flow?.pictures ?? []);
    if (canvas.el.offsetParent) canvas.prepare(pictures);
  });

  /** @param {string} part */
  const pick = (part) => part && app.send({ type: "pick", part });
  /** @param {string} part */
  function toggle(part) {
    anchor = part;
    app.send({ type: "toggle", part });
  }
  const selected = () => app.pending("pick")?.part ?? flow?.selected ?? "";

  /** @type {(id: string, event: PointerEvent) => void} */
  function click(id, event) {
    const part = flow?.parts[id];
    if (!part) return;
    if (part.state === "plain" || event.shiftKey) pick(id);
    else toggle(id);
  }

  /**
   * The boxes in an open group, or all boxes, in program order.
   * @param {string} [group]
   */
  function boxesIn(group) {
    const parts = flow?.parts ?? {};
    /** @type {(id: string) => boolean} */
    const isInside = (id) => !!id && (parts[id].within === group || isInside(parts[id].within));
    return Object.keys(parts).filter((id) => parts[id].state !== "open" && (!group || isInside(id)));
  }

  /**
   * Of several edges it takes the one that was last come along, so that ↓ undoes ↑.
   * @param {Direction} direction
   */
  function follow(direction) {
    const from = selected();
    const part = flow?.parts[from];
    if (!part || part.state === "open") return pick(boxesIn(part && from)[0]);
    const choices = part[direction];
    const to = visited.findLast((id) => choices.includes(id)) ?? choices[0];
    visited = [...visited.slice(-100), from];
    fork = { direction, choices, at: to ?? from };
    if (to) pick(to);
    else drawNotes();
  }

  function takeNextEdge() {
    if (fork?.at !== selected() || fork.choices.length < 2) return;
    fork.at = fork.choices[(fork.choices.indexOf(fork.at) + 1) % fork.choices.length];
    pick(fork.at);
  }

  /** What the last ↑ or ↓ has passed over, or why it could not move. */
  function forkNote() {
    if (!fork || fork.at !== flow?.selected) return "";
    const { direction, choices, at } = fork;
    if (!choices.length) return DEAD_ENDS[direction];
    const noun = direction === "sources" ? "Source" : "Reader";
    return choices.length > 1 ? `${noun} ${choices.indexOf(at) + 1} of ${choices.length}: press o for the next.` : "";
  }

  function drawNotes() {
    const advice = `Click a ▸ group to open it, and its title to close it.${app.frame.offline ? "" : " Shift-click inspects it."}`;
    const text = flow?.notes.join(" · ") || advice;
    fill(notes, text).title = text;
    fill(hint, forkNote()).hidden = !hint.textContent;
  }

  /** @param {number} by */
  function browse(by) {
    const boxes = boxesIn();
    pick(boxes[(boxes.indexOf(selected()) + by + boxes.length) % boxes.length]);
  }

  function toggleSelected() {
    const part = flow?.parts[selected()];
    if (part && part.state !== "plain") toggle(selected());
  }

  function closeAround() {
    const part = flow?.parts[selected()];
    const group = part?.state === "open" ? selected() : part?.within;
    if (group) toggle(group);
  }

  const draw = whenChanged((/** @type {string[]} */ pictures) => canvas.draw(pictures, anchor));
  const drawTrail = whenChanged((/** @type {[string, string][]} */ way) => {
    const links = way.flatMap(([id, title], depth) => [
      depth > 0 && " › ",
      depth < way.length - 1 ? button(title, "Select this group", () => app.send({ type: "pick", part: id }), "link") : h("strong", {}, title),
    ]);
    fill(trail, links).scrollLeft = trail.scrollWidth; // the innermost name says the most
  });

  /** @param {FlowFrame} next */
  function show(next) {
    const [wasSelected, oldPictures] = [flow?.selected, `${flow?.pictures}`];
    flow = next;
    draw(next.pictures);
    canvas.el.parentElement?.classList.toggle("irx-heated", Object.keys(next.heat).length > 0);
    for (const element of canvas.panes.querySelectorAll(".node, .cluster")) {
      const id = element.getAttribute("data-id") ?? "";
      element.classList.toggle("selected", id === next.selected);
      badge(element, id, next);
      const heat = id in next.heat ? `${50 * next.heat[id].level ** 2}%` : "";
      /** @type {SVGElement} */ (element).style.setProperty("--heat", heat);
      element.classList.toggle("culprit", !!next.heat[id]?.has_culprit);
    }
    const selectionMoved = next.selected && next.selected !== wasSelected;
    const isRedrawn = oldPictures !== `${next.pictures}`;
    const { status, run } = app.frame;
    const step = `${status.step}.${status.edit}.${status.since}.${run?.moment}`;
    const change = status.edit ? ".node.added, .node.removed" : "";
    if (anchor) canvas.keepInView([`.cluster[data-id="${anchor}"]`, `.node[data-id="${anchor}"]`], false);
    else if (selectionMoved) canvas.keepInView([".selected"], true);
    else if (step !== shownStep && (isRedrawn || run)) canvas.keepInView([...LANDMARKS, ".selected"], !isRedrawn, change);
    else if (isRedrawn) canvas.keepInView([".selected", ...LANDMARKS], true, next.selected ? "" : change);
    shownStep = step;
    if (!app.pending("toggle")) anchor = "";

    /** @type {[string, string][]} */
    const way = [];
    const changed = canvas.panes.querySelector(EVENTS.join())?.getAttribute("data-id");
    for (let id = next.selected || changed || ""; next.parts[id]; id = next.parts[id].within) {
      if (id in next.titles) way.unshift([id, next.titles[id]]);
    }
    drawTrail([["", next.function], ...way]);
    sizes.setAttribute("aria-pressed", `${next.shows_sizes}`);
    drawNotes();
  }

  return {
    el: h("div.flow", { role: "group", "aria-label": "Dataflow graph" }, canvas.el, notes),
    trail,
    tools,
    show,
    /** @type {Record<string, () => void>} */
    keys: {
      ...canvas.keys,
      ArrowDown: () => follow("readers"),
      ArrowUp: () => follow("sources"),
      "Shift+ArrowDown": () => browse(+1),
      "Shift+ArrowUp": () => browse(-1),
      o: takeNextEdge,
      Enter: toggleSelected,
      Backspace: closeAround,
      m: toggleSizes,
    },
  };
}

/**
 * Shows what a run has done at a box or a group, in words as well as in colour.
 * @type {(element: Element, id: string, flow: FlowFrame) => void}
 */
function badge(element, id, { badges, parts }) {
  const own = badges[id] ?? [];
  /** @type {(id: string) => boolean} */
  const isUntaken = (id) => id in parts && (!!badges[id]?.includes("untaken") || isUntaken(parts[id].within));
  element.classList.toggle("cursor", own.includes("cursor"));
  element.classList.toggle("nan", own.includes("nan"));
  element.classList.toggle("untaken", isUntaken(id));
  element.querySelector(".irx-flag")?.remove();
  const words = own.map((each) => ({ cursor: "›", nan: "NaN", untaken: "not taken" })[each]).join(" ");
  const outline = /** @type {SVGGraphicsElement | null} */ (element.querySelector("path, polygon"));
  if (!words || !outline) return;
  const { x, y, width } = outline.getBBox();
  const flag = document.createElementNS("http://www.w3.org/2000/svg", "text");
  for (const [name, value] of Object.entries({ class: "irx-flag", x: x + width - 2, y: y + 2 })) flag.setAttribute(name, `${value}`);
  flag.textContent = words;
  element.append(flag);
}
