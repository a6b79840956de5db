/** The offline page: the widget's own code, answered from stored frames instead of by a kernel. */
import { render } from "./widget.js";

/** @import { Model } from "./app.js" */
/** @import { Action, Frame, RunFrame } from "./types.js" */

const NEEDS_KERNEL = "This page holds recorded steps only. For more, open the program in Jupyter.";
const NO_GRAPH = "This page has graphs only for its first steps and its last. For the others, open the program in Jupyter.";

/**
 * @param {[number, any][] | undefined} versions Each with the step that it holds from.
 * @param {number} step
 */
const versionAt = (versions, step) => versions?.findLast(([from]) => from <= step)?.[1] ?? undefined;

/** @implements {Model} */
class StoredModel {
  /** @param {Record<string, any>} stored Made by `screen.offline`. */
  constructor(stored) {
    this.stored = stored;
    this.state = { tab: "transform", view: "text", step: 0, edit: 0, moment: 0, selection: 0, function: 0, group: "", box: "" };
    if (!stored.steps[0][0].has_changes) this.state.view = "flow";
    if (stored.steps[1]?.[0].waiting_blocks) this.state.view = "blocks";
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
    /** @param {number} index */
    const moveTo = (index) => ({ moment: Math.max(0, Math.min(index, run.length - 1)), selection: 0 });
    switch (action.type) {
      case "go": {
        const step = Math.min(action.step, steps.length - 1);
        const edit = Math.min(action.edit ?? 0, steps[step].length - 1);
        return { tab: "transform", step, edit, function: 0, group: "", ...(action.op && { selection: action.op, box: "" }) };
      }
      case "tab": return { tab: action.tab };
      case "view": return { view: action.view };
      case "select": return { selection: action.op, box: "" };
      case "show": return this.shown(action.op);
      case "pick": return { selection: this.traits._frame.flow.parts[action.part]?.op ?? 0, box: action.part };
      case "toggle": return this.toggled(action.part);
      case "reset_graph": return { group: "", box: "", selection: 0 };
      case "open": return this.listing(action.function) && { tab: "transform", function: action.function, view: "text", selection: 0 };
      case "leave": return { function: 0 };
      case "dismiss": return {};
      case "run_seek": return moveTo(run.findLastIndex((/** @type {RunFrame} */ { moment }) => moment <= action.moment));
      case "run_move":
        if (["over", "out"].includes(action.how)) return;
        return moveTo(this.state.moment + (Reflect.get({ back: -1, resume: Infinity, end: Infinity }, action.how) ?? 1));
    }
  }

  /**
   * The page has a picture for each of some groups, with that one and those around it open.
   * @param {string} id
   */
  toggled(id) {
    const [flows, { parts }] = [this.stored.flows[this.state.step], this.traits._frame.flow];
    let group = parts[id].state === "closed" ? id : parts[id].within;
    while (parts[id].state === "open" && group && !(group in flows)) group = parts[group].within;
    const hasEffect = this.unpack(flows[group])?.parts[id]?.state !== parts[id].state;
    return group in flows && hasEffect ? { group, box: id, selection: 0 } : undefined;
  }

  /**
   * The code of a function at the present step.
   * @param {number} id
   */
  listing(id) {
    return versionAt(this.stored.functions[id], this.state.step);
  }

  /**
   * Selects an op, and opens its function if the code on show does not have it.
   * @param {number} op
   */
  shown(op) {
    /** @param {Partial<Frame> | undefined} frame */
    const hasOp = (frame) => frame?.code?.rows.some((row) => row.id === op && row.change !== "gap");
    const selected = { selection: op, box: "" };
    const inspector = this.unpack(versionAt(this.stored.inspectors[op], this.state.step));
    if (!inspector) return;
    if (this.state.tab === "run" || this.state.view !== "text" || hasOp(this.traits._frame)) return selected;
    const home = inspector.path[0].function;
    return hasOp(this.unpack(this.listing(home))) ? { ...selected, function: home } : selected;
  }

  /** @param {string} notice */
  update(notice) {
    const { tab, step, edit, moment, selection, function: opened, group, box } = this.state;
    const { steps, flows, blocks, run, inspectors } = this.stored;
    const drawn = tab === "transform" && ["flow", "blocks"].includes(this.state.view) && this.state.view;
    /** @type {Frame & {picture: string}} */
    const frame = this.unpack({
      ...steps[step][edit],
      ...(opened && this.listing(opened)),
      ...(drawn === "blocks" && !edit && blocks[step]),
      flow: drawn === "flow" && !edit ? flows[step]?.[group] : undefined,
      run: tab === "run" ? run[moment] : undefined,
      inspector: versionAt(inspectors[selection], tab === "run" ? run[moment].position : step),
    });
    const lacksPicture = drawn && !frame.flow && !frame.blocks;
    if (frame.flow) {
      frame.overview = this.stored.overview ?? undefined;
      const { parts } = frame.flow;
      frame.flow.selected = box || (selection && Object.keys(parts).find((id) => parts[id].op === selection)) || "";
    }
    if (frame.inspector && edit) notice ||= "On this page the inspector shows an op as the whole step leaves it.";
    if (lacksPicture) notice ||= edit ? "This page draws the graph of whole steps only." : NO_GRAPH;
    this.traits._picture = frame.picture;
    this.traits._frame = {
      ...frame,
      offline: true,
      tabs: run.length ? ["transform", "run"] : ["transform"],
      tab,
      view: lacksPicture ? "text" : this.state.view,
      selection,
      browsing: opened > 0,
      notice: notice ? { kind: "info", text: notice, offer: "", other_offer: "", field: "" } : null,
    };
  }

  /**
   * Gives a copy, in which the rows of code and the large parts are fetched from the pool, by their numbers.
   * @param {any} packed
   * @returns {any}
   */
  unpack(packed) {
    if (packed === null || typeof packed !== "object") return packed;
    if (Array.isArray(packed)) return packed.map((item) => this.unpack(item));
    /** @param {number} place */
    const pooled = (place) => this.unpack(this.stored.pool[place]);
    if ("$" in packed) return Array.isArray(packed.$) ? packed.$.map(pooled) : pooled(packed.$);
    return Object.fromEntries(Object.entries(packed).map(([name, value]) => [name, this.unpack(value)]));
  }
}

/** @param {string} text JSON, compressed and in base64. */
function unzipped(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function startPage() {
  const texts = document.getElementById("frames")?.textContent?.split(" ") ?? [];
  const model = new StoredModel(Object.assign({}, ...(await Promise.all(texts.map(unzipped)))));
  document.body.dataset.jpThemeLight = `${!matchMedia("(prefers-color-scheme: dark)").matches}`;
  render({ model, el: document.body });
  /** @type {HTMLElement} */ (document.querySelector(".irx-root")).focus();
}

startPage();
