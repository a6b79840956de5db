/** The selected op: what it is, where it came from, and what can be done with it. */
import { button, fill, h, sentence, whenChanged } from "./dom.js";

/** @import { App, Frame, Panel } from "./app.js" */

/**
 * A titled table of names and values; nothing if there are none.
 * @param {string} title
 * @param {string[][]} pairs
 */
function facts(title, pairs) {
  const rows = pairs.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
  return pairs.length > 0 && h("section.facts", {}, h("h4", {}, title), h("dl", {}, rows));
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createInspector(app) {
  const el = h("div.inspector", { role: "region", "aria-label": "Inspector", hidden: true });
  const selected = () => app.frame.inspector ?? {};
  /** @param {string} type */
  const onCall = (type) => () => selected().callee && app.send({ type, op: selected().id });
  const [inline, keep] = [onCall("inline_call"), onCall("keep")];
  const open = () =>
    selected().callee && app.send({ type: "open", function: selected().callee, call: selected().id });
  Object.assign(app.keys.transform, { Enter: open, x: inline, k: keep });

  /** @type {(text: string, step: number) => HTMLElement} */
  const stepLink = (text, step) => button(text, `Go to step ${step}`, () => app.send({ type: "go", step }), "link");

  /** @param {Frame} call */
  function pathEntry(call) {
    if (call.step) return stepLink(call.text, call.step);
    if (!call.function) return h("span", {}, call.text);
    return button(call.text, "Open it", () => app.send({ type: "open", function: call.function }), "link");
  }

  const draw = whenChanged((/** @type {Frame | null} */ op) => {
    el.hidden = !op;
    if (!op) return;
    const canChange = op.callee > 0 && op.present && !app.frame.offline;
    const head = h(
      "div.title",
      {},
      h("strong", {}, op.title),
      h("span.muted", {}, op.label, !op.present && " (removed by this step)"),
      h("span.spring"),
      op.callee > 0 && button("Open", "Show the function that it calls (Enter)", open),
      canChange && button("Inline this call", "Record this as the next step (x)", inline),
      canChange && button("Keep", "Inline the rest, but keep the calls to this function (k)", keep),
      button("×", "Close the inspector (Esc)", () => app.send({ type: "select", op: 0 })),
    );
    const toSource = () => app.send({ type: "show_source", op: op.id });
    const origin = h(
      "div.origin",
      {},
      h("h4", {}, "Origin"),
      op.path.flatMap((/** @type {Frame} */ call) => [pathEntry(call), " › "]),
      app.frame.offline ? op.place : button(op.place || "source", "Show it as it was loaded", toSource, "link"),
      op.madeBy && [" · ", stepLink(`made by step ${op.madeBy}`, op.madeBy)],
      op.source && h("code.source", {}, op.source),
    );
    const problems = op.problems.map((/** @type {string} */ text) => h("div.problem", {}, "! ", sentence(text)));
    const details = h(
      "div.columns",
      {},
      facts("Operands", op.operands),
      facts("Results", op.results),
      facts("Attributes", op.attributes),
      op.documentation && h("section.documentation", {}, h("h4", {}, "Documentation"), op.documentation.split(/(?=\n)/).flatMap(sentence)),
    );
    fill(el, head, h("div.scroll", {}, problems, origin, details));
  });

  return { el, paint: (frame) => draw(frame.inspector ?? null) };
}
