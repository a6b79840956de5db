/** Two pictures that follow the timeline: the call graph, and the blocks of a function. */
import { createCanvas } from "./canvas.js";
import { button, fill, h, whenChanged } from "./dom.js";

/** @import { App } from "./app.js" */
/** @import { Frame } from "./types.js" */

const MARKS = ["root", "kept", "recursive", "dead", "faulty", "marked", "gone", "active", "named"];
/** The outline of the block that an analysis has just taken, or else its label. */
const TAKEN = ['polygon[stroke-width="2"]', 'polygon[fill="#fdf1d3"]'];
const KEY = "▸ root · ■ kept · ↻ on a cycle · † dead · ✓ marked live · ! has errors · ×n call sites";

/**
 * @param {App} app
 * @param {boolean} small
 */
export function createCallGraph(app, small) {
  const canvas = createCanvas(app, pick, small ? 0.5 : 0.4);
  const note = h("div.key");
  const el = h("div.calls", { role: "img", "aria-label": "Call graph" }, canvas.el, !small && note);
  const draw = whenChanged((/** @type {string} */ svg) => canvas.draw(svg ? [svg] : []));

  /** @param {string} id */
  function pick(id) {
    const [first, second] = id.match(/\d+/g)?.map(Number) ?? [];
    if (id.startsWith("more")) app.send({ type: "centre", function: first });
    else if (/^f\d/.test(id)) app.send({ type: "open", function: first });
    else if (/^e\d/.test(id)) app.send({ type: "select_call", caller: first, callee: second });
  }

  /** @param {Frame} frame */
  function paint({ graph }) {
    if (!graph) return;
    draw(app.model.get("_picture"));
    fill(note, graph.note || KEY);
    for (const part of canvas.panes.querySelectorAll(".node, .edge")) {
      const id = part.getAttribute("data-id") ?? "";
      const look = graph.looks[id];
      if (!look) continue;
      for (const mark of MARKS) part.classList.toggle(mark, look.marks.includes(mark));
      const lines = [look.text, graph.sizes[id]];
      part.querySelectorAll("text").forEach((text, line) => {
        if (text.textContent !== lines[line]) text.textContent = lines[line];
      });
    }
    canvas.keepInView([".node.active", ".node.faulty", ".node.root"], true);
  }

  return { el, paint, keys: canvas.keys };
}

/**
 * The worklist of a dataflow analysis. In another view, it leads to the one that has the facts.
 * @param {App} app
 */
export function createWaitingBlocks(app) {
  const el = h("div.block-list", { hidden: true });
  const toFacts = button("Show the facts", "They are in the Blocks view (b)", () => app.send({ type: "view", view: "blocks" }), "link");

  /** @param {Frame} frame */
  function paint({ waiting_blocks: waiting, view }) {
    el.hidden = !waiting;
    if (!waiting) return;
    const blocks = waiting.length ? waiting.map((name) => h("code", {}, name)) : "empty";
    fill(el, h("b", {}, "Worklist"), blocks, view !== "blocks" && toFacts);
  }

  return { el, paint };
}

/** @param {App} app */
export function createBlocks(app) {
  const canvas = createCanvas(app, pick, 0.75);
  const draw = whenChanged((/** @type {string} */ svg) => {
    canvas.draw([svg]);
    canvas.keepInView([...TAKEN, ".node.added", '[data-id^="a_op"]:has([fill="#e3f1fa"], [fill="#fcebdf"], [fill="#f8eaf2"])'], false);
  });

  /** @param {string} id */
  function pick(id) {
    const line = id.match(/^a_op(\d+)/);
    if (line) app.send({ type: "select", op: Number(line[1]) });
  }

  /** @param {Frame} frame */
  function paint({ blocks, selection }) {
    if (blocks) draw(blocks);
    for (const line of canvas.panes.querySelectorAll('[data-id^="a_op"]')) {
      line.classList.toggle("selected", !!line.getAttribute("data-id")?.startsWith(`a_op${selection}_`));
    }
  }

  return { el: h("div.blocks", { role: "img", "aria-label": "Control-flow graph" }, canvas.el), paint, keys: canvas.keys };
}
