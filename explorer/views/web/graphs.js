/** The call graph that follows the timeline. */
import { createCanvas } from "./canvas.js";
import { fill, h, whenChanged } from "./dom.js";

/** @import { App } from "./app.js" */
/** @import { Frame } from "./types.js" */

const MARKS = ["root", "kept", "recursive", "dead", "faulty", "marked", "gone", "active", "named"];
const KEY = "▸ root · ■ kept · ↻ on a cycle · † dead · ✓ marked live · ! has errors · ×n call sites";

/**
 * @param {App} app
 * @param {boolean} small
 */
export function createCallGraph(app, small) {
  const canvas = createCanvas(app, pick, small ? 0.52 : 0.4);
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
      const look = graph.looks[part.getAttribute("data-id") ?? ""];
      if (!look) continue;
      for (const mark of MARKS) part.classList.toggle(mark, look.marks.includes(mark));
      part.querySelectorAll("text").forEach((text, line) => {
        if (text.textContent !== look.text[line]) text.textContent = look.text[line];
      });
    }
    canvas.keepInView([".node.active", ".node.faulty", ".node.root"], true);
  }

  return { el, paint, keys: canvas.keys };
}
