/** The entry point: builds the explorer or one of its pieces, and gives it keys and notices. */
import { App } from "./app.js";
import { button, fill, h, sentence, whenChanged } from "./dom.js";
import { createExplorer } from "./explorer.js";
import { createCallGraph } from "./graphs.js";
import { createRunTab } from "./run_tab.js";
import { createStepList, createStepper } from "./stepper.js";
import { createViewer } from "./viewer.js";

/** @import { Model, Panel } from "./app.js" */
/** @import { Notice } from "./types.js" */

/** @type {Record<string, (app: App) => Panel[]>} */
const PIECES = {
  explorer: (app) => [createExplorer(app)],
  stepper: (app) => [createStepper(app), createStepList(app)],
  diff: (app) => [createViewer(app, false)],
  debugger: (app) => [createRunTab(app)],
  graph(app) {
    const graph = createCallGraph(app, false);
    Object.assign(app.keys[""], graph.keys);
    return [graph];
  },
};

/** @param {{model: Model, el: HTMLElement}} context */
export function render({ model, el }) {
  const piece = model.get("_piece");
  const root = h(`div.root.piece-${piece}`, {
    tabindex: 0,
    role: "application",
    "aria-label": "IR explorer",
    "data-lm-suppress-shortcuts": "true", // or JupyterLab would take our keys for its own
    onkeydown: (/** @type {KeyboardEvent} */ event) => press(app, event),
  });
  root.classList.add("tex2jax_ignore", "mathjax_ignore");
  const app = new App(model, root, paint);
  const panels = [...PIECES[piece](app), createNotice(app)];
  el.classList.add("irx-host");
  el.append(fill(root, panels.map((panel) => panel.el)));

  function paint() {
    const hadFocus = root.contains(document.activeElement);
    for (const panel of panels) panel.paint(app.frame);
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (hadFocus && !(root.contains(focused) && focused.offsetParent)) root.focus({ preventScroll: true });
    const { status, tab, run } = app.frame;
    Object.assign(root.dataset, { step: status.step, edit: status.edit, tab, moment: run?.moment ?? "" });
  }

  app.listen("change:_frame", () => app.receive());
  paint();
  return () => app.cleanups.forEach((cleanup) => cleanup());
}

/** @type {(app: App, event: KeyboardEvent) => void} */
function press(app, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isTyping = target.matches("input:not([type=range], [type=checkbox]), select");
  if (isTyping && event.key === "Escape") {
    app.root.focus({ preventScroll: true });
    event.stopPropagation();
    // With nothing else to close, the key would go on to take the focus out of the widget.
    if (!app.frame.search && !target.closest(".irx-sheet")) return;
  }
  const isOwnKey = target.matches("button, input[type=checkbox]") && [" ", "Enter"].includes(event.key);
  if (event.ctrlKey || event.metaKey || event.altKey || isOwnKey) return;
  if (isTyping && event.key !== "Escape") return;
  const key = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
  if (!app.press(key)) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * The strip at the bottom: an error, a verdict, a suggestion, or the progress of long work.
 * @param {App} app
 * @returns {Panel}
 */
function createNotice(app) {
  const el = h("div.notice", { role: "alert", hidden: true });
  const progress = h("span.words");
  const signs = { error: "!", good: "✓", info: "i" };

  const draw = whenChanged((/** @type {Notice | {kind: "busy"} | null} */ notice) => {
    el.hidden = !notice;
    if (!notice) return;
    el.dataset.kind = notice.kind;
    if (notice.kind === "busy") {
      // The kernel is at work on the first action of the queue, so this one must go past it.
      const stop = button("Stop", "Stop at the next step", () => app.model.send({ type: "stop" }));
      return void fill(el, h("span.spinner"), progress, stop);
    }
    fill(
      el,
      h("b", {}, signs[notice.kind]),
      h("span.words", {}, sentence(notice.text)),
      notice.offer && button(notice.offer, "", () => app.send({ type: "accept" }), "button.primary"),
      button("×", "Dismiss", () => app.send({ type: "dismiss" })),
    );
  });

  function paint() {
    const work = app.model.get("_progress");
    fill(progress, work);
    draw(work ? { kind: "busy" } : app.frame.notice || null);
  }

  app.listen("change:_progress", paint);
  return { el, paint };
}

export default { render };
