/** The offline page: the widget's own code, answered from stored frames instead of by a kernel. */
import { render } from "./widget.js";

/** @import { Model } from "./app.js" */
/** @import { Action, Frame } from "./types.js" */

const NEEDS_KERNEL = "This page holds recorded steps only. For more, open the program in Jupyter.";

/** @implements {Model} */
class StoredModel {
  /** @param {Record<string, any>} stored Made by `views.page`. */
  constructor(stored) {
    this.stored = stored;
    this.state = { tab: "transform", view: "text", step: 0, edit: 0, moment: 0, selection: 0, function: 0 };
    /** @type {Record<string, any>} */
    this.traits = { _piece: "explorer", _progress: "" };
    /** @type {(() => void)[]} */
    this.listeners = [];
    this.update(stored.notice);
  }

  /** @param {string} name */
  get(name) {
    return this.traits[name];
  }

  /** @type {Model["on"]} */
  on(event, listener) {
    if (event === "change:_frame") this.listeners.push(listener);
  }

  off() {}

  /** @param {Action} action */
  send(action) {
    const change = this.change(action);
    Object.assign(this.state, change);
    this.update(change ? "" : NEEDS_KERNEL);
    queueMicrotask(() => this.listeners.forEach((listener) => listener()));
  }

  /**
   * What the action changes of the state, if stored frames can answer it.
   * @param {Action} action
   */
  change(action) {
    const { steps, run } = this.stored;
    /** @param {number} moment */
    const moveTo = (moment) => ({ moment: Math.max(0, Math.min(moment, run.length - 1)) });
    switch (action.type) {
      case "go": {
        const step = Math.min(action.step, steps.length - 1);
        const edit = Math.min(action.edit ?? 0, steps[step].length - 1);
        return { tab: "transform", step, edit, function: 0 };
      }
      case "tab": return { tab: action.tab };
      case "view": return { view: action.view };
      case "select": return { selection: action.op };
      case "open": return this.listing(action.function) && { function: action.function, view: "text", selection: 0 };
      case "leave": return { function: 0 };
      case "dismiss": return {};
      case "run_seek": return moveTo(action.moment);
      case "run_move":
        if (["over", "out"].includes(action.how)) return;
        return moveTo(this.state.moment + (Reflect.get({ back: -1, resume: Infinity }, action.how) ?? 1));
    }
  }

  /**
   * The code of a function at the present step.
   * @param {number} id
   */
  listing(id) {
    /** @type {[number, Partial<Frame> | null][]} */
    const versions = this.stored.functions[id] ?? [];
    return versions.findLast(([step]) => step <= this.state.step)?.[1];
  }

  /** @param {string} notice */
  update(notice) {
    const { tab, step, edit, moment, selection, function: opened } = this.state;
    const { steps, flows, run, inspectors } = this.stored;
    /** @type {Frame & {picture: string}} */
    const frame = this.unpack({
      ...steps[step][edit],
      ...(opened && this.listing(opened)),
      flow: flows[step],
      run: tab === "run" ? run[moment] : undefined,
      inspector: inspectors[selection],
    });
    const lacksFlow = this.state.view === "flow" && (!frame.flow || edit > 0);
    if (lacksFlow) notice ||= edit ? "This page draws the dataflow of whole steps only." : NEEDS_KERNEL;
    this.traits._picture = frame.picture;
    this.traits._frame = {
      ...frame,
      offline: true,
      tabs: run.length ? ["transform", "run"] : ["transform"],
      tab,
      view: lacksFlow ? "text" : this.state.view,
      selection,
      browsing: opened > 0,
      notice: notice ? { kind: "info", text: notice, offer: "" } : null,
    };
  }

  /**
   * Rows and long strings are stored once, in a pool, and referred to by number.
   * @param {any} packed
   * @returns {any}
   */
  unpack(packed) {
    if (packed === null || typeof packed !== "object" || Array.isArray(packed)) return packed;
    const { pool } = this.stored;
    if ("$" in packed) return Array.isArray(packed.$) ? packed.$.map((/** @type {number} */ i) => pool[i]) : pool[packed.$];
    return Object.fromEntries(Object.entries(packed).map(([name, value]) => [name, this.unpack(value)]));
  }
}

async function startPage() {
  const text = document.getElementById("frames")?.textContent ?? "";
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const model = new StoredModel(await new Response(stream).json());
  document.body.dataset.jpThemeLight = `${!matchMedia("(prefers-color-scheme: dark)").matches}`;
  render({ model, el: document.body });
  /** @type {HTMLElement} */ (document.querySelector(".irx-root")).focus();
}

startPage();
