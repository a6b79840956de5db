/** The sheets that open over the explorer: passes, exports, code to copy, and help. */
import { button, fill, h, input } from "./dom.js";

/** @import { App } from "./app.js" */
/** @import { Child } from "./dom.js" */

/** @type {[method: string, title: string, options: [name: string, hint: string | string[] | boolean][]][]} */
const PASSES = [
  ["inline", "Inline", [["policy", ["all", "single-use"]], ["keep", "LSTM, Gelu"], ["expand", "Gelu, or *"]]],
  ["remove_dead_functions", "Remove dead functions", [["roots", "the public ones"]]],
  ["flatten_regions", "Flatten regions", [["force", false]]],
  ["infer_shapes", "Infer shapes", [["dims", "batch=2"], ["inputs", "x=2x3"]]],
  ["specialize", "Specialise", []],
  ["lift_initializers", "Lift initializers", []],
  ["outline", "Recover functions", []],
];

const HELP = {
  Everywhere: [
    ["← →", "back, forward"],
    ["Home End", "to the start, to the end"],
    ["Space", "play, pause"],
    ["↑ ↓", "select an op"],
    ["1 2 3", "Import, Transform, Run", "live"],
    ["2 3", "Transform, Run", "offline"],
    ["/", "search", "live"],
    ["!", "problems", "live"],
    ["p c e", "passes, check, export", "live"],
    ["Esc", "close; then leave the widget"],
  ],
  Transform: [
    ["i u", "into a step's edits, and out"],
    ["Shift+→", "over the rest of a step"],
    ["t d g", "code, dataflow, call graph"],
    ["Enter Backspace", "into the callee, and back"],
    ["x k", "inline this call, keep it", "live"],
    ["s f", "side by side, fold a region"],
    ["+ - 0", "zoom in, out, fit"],
  ],
  Run: [
    ["→ Shift+→ u", "step into, over, out", "live"],
    ["r", "to the end", "offline"],
    ["r", "resume", "live"],
    ["b", "breakpoint on the selected op", "live"],
    ["n", "stop at the first NaN", "live"],
  ],
};

/** @param {App} app */
export function createSheets(app) {
  const el = h("div.sheet", { role: "dialog", hidden: true });

  /** @type {(title: string, ...content: (Child | Child[])[]) => void} */
  function open(title, ...content) {
    if (!el.hidden && el.getAttribute("aria-label") === title) return close();
    const head = h("h3", {}, title, h("span.spring"), button("×", "Close (Esc)", close));
    fill(el, head, h("div.scroll", {}, ...content)).hidden = false;
    el.setAttribute("aria-label", title);
    /** @type {HTMLElement} */ (el.querySelector(".irx-scroll button") ?? app.root).focus({ preventScroll: true });
  }

  function close() {
    el.hidden = true;
    app.root.focus({ preventScroll: true });
  }

  /** @param {(typeof PASSES)[number]} pass */
  function passForm([name, title, options]) {
    const fields = options.map(([option, hint]) => h("label", {}, option, field(option, hint)));
    /** @param {SubmitEvent} event */
    function onsubmit(event) {
      event.preventDefault();
      const data = new FormData(/** @type {HTMLFormElement} */ (event.target));
      close();
      app.send({ type: "apply", name, options: Object.fromEntries(data) });
    }
    return h("form.pass", { onsubmit }, h("button.button", {}, title), h("div", {}, fields));
  }

  /** @type {(name: string, hint: string | string[] | boolean) => HTMLElement} */
  function field(name, hint) {
    if (Array.isArray(hint)) return h("select", { name }, hint.map((value) => h("option", {}, value)));
    if (typeof hint === "boolean") return input({ name, type: "checkbox" });
    return input({ name, placeholder: hint, value: name === "keep" && app.frame.kept.join(", ") });
  }

  /** @type {(what: string, title: string, about: string) => HTMLElement} */
  function exporter(what, title, about) {
    const choose = () => (close(), app.send({ type: "export", what }));
    return h("div.pass", {}, button(title, "", choose), h("div.muted", {}, about));
  }

  app.listen("msg:custom", ({ name, text }) => {
    // Every view of the widget hears this; only the one that asked should act.
    if (!app.pending("export")) return;
    if (name) return download(name, text);
    const state = h("p.muted", {}, "This code reproduces the timeline.");
    navigator.clipboard?.writeText(text).then(() => state.append(" It is on the clipboard."), () => {});
    open("Copy as Python", state, h("pre.python", {}, text));
  });

  return {
    el,
    close,
    passes: () =>
      open(
        "Apply a pass",
        PASSES.map(passForm),
        h("p.muted", {}, "A pass starts at the present step, and replaces the later ones."),
      ),
    exports: () =>
      open(
        "Export",
        exporter("python", "Copy as Python", "Code that reproduces this timeline."),
        exporter("text", "Code as SVG", "The before/after text on show."),
        exporter("flow", "Dataflow as SVG", "The same, as a graph."),
        exporter("calls", "Call graph as SVG", "All of it, with a legend."),
        exporter("html", "Offline page", "One HTML file that steps without a kernel."),
      ),
    help: () => open("Keys", h("div.columns", {}, Object.entries(HELP).map((group) => keyTable(group, app.frame.offline)))),
  };
}

/**
 * @param {[string, string[][]]} group
 * @param {boolean} offline
 */
function keyTable([title, keys], offline) {
  const usable = keys.filter(([, , only]) => !only || only === (offline ? "offline" : "live"));
  const rows = usable.flatMap(([names, meaning]) => [
    h("dt", {}, names.split(" ").map((name) => h("kbd", {}, name))),
    h("dd", {}, meaning),
  ]);
  return h("section.keys", {}, h("h4", {}, title), h("dl", {}, rows));
}

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
