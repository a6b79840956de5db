/** The sheets that open over the explorer: passes, exports, code to copy, and help. */
import { button, fill, h, input } from "./dom.js";

/** @import { App } from "./app.js" */
/** @import { Action, Export, OptionField, PassForm } from "./types.js" */
/** @import { Child } from "./dom.js" */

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
    ["w", "fill the screen", "live"],
    ["Esc", "close; then leave the widget"],
  ],
  Transform: [
    ["i u", "into a step's edits, and out"],
    ["Shift+→", "over the rest of a step"],
    ["t d g", "code, graph, call graph"],
    ["b", "blocks", "live"],
    ["y", "inferred types", "live"],
    ["Enter Backspace", "into the callee, and back"],
    ["x k", "inline this call, keep it", "live"],
    ["s f", "side by side, fold a region"],
    ["+ - 0", "zoom in, out, fit"],
  ],
  Graph: [
    ["↑ ↓", "along an edge"],
    ["Shift+↑ Shift+↓", "through all boxes"],
    ["Enter", "open or close a group"],
    ["Backspace", "close the group around"],
    ["z", "size arithmetic", "live"],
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

  /** @param {PassForm} pass */
  function passForm({ method, title, help, options }) {
    const fields = options.map((option) => h("label", { title: option.help }, option.name, field(option)));
    /** @param {SubmitEvent} event */
    function onsubmit(event) {
      event.preventDefault();
      const typed = [...new FormData(/** @type {HTMLFormElement} */ (event.target))];
      close();
      app.send({ type: "apply", name: method, options: Object.fromEntries(typed.map(([name, text]) => [name, `${text}`])) });
    }
    return h("form.pass", { onsubmit }, h("button.button", { title: help }, title), h("div", {}, fields));
  }

  /** @param {OptionField} option */
  function field({ name, example, choices, is_switch }) {
    if (choices.length) return h("select", { name }, choices.map((value) => h("option", {}, value)));
    if (is_switch) return input({ name, type: "checkbox" });
    return input({ name, placeholder: example, value: name === "keep" && app.frame.kept.join(", ") });
  }

  /** @type {(what: Extract<Action, {type: "export"}>["what"], title: string, about: string) => HTMLElement} */
  function exporter(what, title, about) {
    const choose = () => (close(), app.send({ type: "export", what }));
    return h("div.pass", {}, button(title, "", choose), h("div.muted", {}, about));
  }

  app.listen("msg:custom", (/** @type {Export} */ { name, text }) => {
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
        app.model.get("_passes").map(passForm),
        h("p.muted", {}, "A pass starts at the present step, and replaces the later ones."),
      ),
    exports: () =>
      open(
        "Export",
        exporter("python", "Copy as Python", "Code that reproduces this timeline."),
        exporter("text", "Code as SVG", "The before/after text on show."),
        exporter("flow", "Graph as SVG", "The graph, with the groups that are open."),
        app.frame.has_blocks && exporter("blocks", "Blocks as SVG", "The control-flow graph of the function on show."),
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
