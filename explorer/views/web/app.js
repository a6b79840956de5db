/** The page's line to the kernel: it sends actions, and is told of each frame. */
import { createSheet } from "./sheet.js";

/** @import { Action, Frame } from "./types.js" */

/**
 * @typedef {object} Model What we need of anywidget's model; the offline page has its own.
 * @property {(name: string) => any} get
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {(event: string, listener: (...args: any[]) => void) => void} off
 * @property {(action: Action) => void} send
 * @property {any} [widget_manager] In JupyterLab and Notebook 7 it has the kernel.
 */
/** @typedef {{el: HTMLElement, paint: (frame: Frame) => void}} Panel */

/** @type {Action["type"][]} A newer one of these makes a waiting one pointless. */
const ABSOLUTE = ["go", "search", "select", "pick", "import_go", "run_seek", "run_element", "element"];
/** @type {Action["type"][]} These may change the steps, so a double click must ask for them once. */
const ONCE = ["apply", "accept", "inline_call", "keep"];

export class App {
  /**
   * @param {Model} model
   * @param {HTMLElement} root
   * @param {() => void} paint Paints `this.frame`.
   */
  constructor(model, root, paint) {
    this.paint = paint;
    this.model = model;
    this.root = root;
    /** @type {Frame} */
    this.frame = model.get("_frame");
    /** @type {Action[]} The first is with the kernel; the rest wait, so that keys never pile up. */
    this.queue = [];
    /** @type {Record<string, Record<string, () => void>>} By tab, or "" for all; then by key. */
    this.keys = { "": {}, import: {}, transform: {}, run: {} };
    /** @type {(() => Record<string, () => void>)[]} Each gives the keys of a view, if that is on show. */
    this.viewKeys = [];
    /** @type {string[]} Keys meant for a tab whose first frame has not come yet. */
    this.earlyKeys = [];
    /** @type {(() => void)[]} */
    this.cleanups = [];
    /** @type {Record<number, Frame>} The frames one step back and one ahead, by their steps. */
    this.neighbours = JSON.parse(model.get("_neighbours") ?? "{}");
    this.listen("change:_neighbours", () => (this.neighbours = JSON.parse(model.get("_neighbours"))));
    /** @type {WeakMap<Action, (frame: Frame) => void>} */
    this.askers = new WeakMap();
    /** The kernel that made the widget is there no more. */
    this.isCutOff = false;
    /** The last input was a double click's second half, which may come after the first one's answer. */
    this.isClickRepeated = false;
    root.addEventListener("click", (event) => (this.isClickRepeated = event.detail > 1), { capture: true });
    root.addEventListener("keydown", (event) => (this.isClickRepeated = event.repeat), { capture: true });
    this.sheet = createSheet(this);
  }

  /**
   * @param {Action} action
   * @param {(frame: Frame) => void} [onAnswer]
   */
  send(action, onAnswer) {
    if (this.isCutOff) return;
    if (ONCE.includes(action.type) && (this.isClickRepeated || this.pending(action.type))) return;
    if (onAnswer) this.askers.set(action, onAnswer);
    const waiting = this.queue.length > 1 && this.queue.at(-1);
    if (waiting && waiting.type === action.type && ABSOLUTE.includes(action.type)) this.queue.pop();
    this.queue.push(action);
    this.root.classList.add("irx-waiting");
    if (this.queue.length > 1) return;
    const isPainted = action.type === "go" && !action.edit && !action.op && this.paintAhead(action.step);
    // On a small machine, the kernel's work on its answer would hold up the picture.
    if (isPainted && !document.hidden) requestAnimationFrame(() => setTimeout(() => this.post(action)));
    else this.post(action);
  }

  /**
   * Sends an action at once, whatever is waiting.
   * @param {Action} action
   */
  post(action) {
    try {
      this.model.send(action);
    } catch {
      this.cutOff(); // not every host tells us when its kernel goes
    }
  }

  /** Goes past the queue, whose first action is the one to stop, and where it can, past a running cell too. */
  stop() {
    const kernel = this.model.widget_manager?.kernel;
    this.post({ type: "stop" });
    if (!kernel?.sendControlMessage) return;
    const date = new Date().toISOString();
    const header = { msg_type: "ir_explorer_stop_request", msg_id: `irx-${date}`, session: kernel.clientId, username: kernel.username, version: "5.3", date };
    const content = { timeline: this.model.get("_timeline_id") };
    kernel.sendControlMessage({ channel: "control", header, parent_header: {}, metadata: {}, content, buffers: [] });
  }

  cutOff() {
    [this.isCutOff, this.queue] = [true, []];
    this.root.classList.remove("irx-waiting");
    this.root.classList.add("irx-disconnected");
    this.paint();
  }

  /**
   * Paints a step at once, if its frame came along with the one on show, and says whether it did.
   * @param {number} step
   */
  paintAhead(step) {
    const frame = this.neighbours[step];
    if (!frame || frame.serial !== this.frame.serial) return false;
    this.frame = frame;
    this.paint();
    return true;
  }

  /**
   * Does what the key stands for, and says whether it stands for anything.
   * @param {string} key
   */
  press(key) {
    const coming = this.pending("tab")?.tab;
    const keys = { ...this.keys[""], ...this.keys[coming ?? this.frame.tab] };
    for (const keysOfView of this.viewKeys) Object.assign(keys, keysOfView());
    if (!Object.hasOwn(keys, key)) return false;
    if (coming) this.earlyKeys.push(key);
    else keys[key]();
    return true;
  }

  /** Takes in a new frame, sends the next action, and has the frame painted. */
  receive() {
    this.frame = this.model.get("_frame");
    const answered = this.queue.shift();
    if (this.queue.length) this.post(this.queue[0]);
    else this.root.classList.remove("irx-waiting");
    this.paint();
    if (answered) this.askers.get(answered)?.(this.frame);
    for (const key of this.earlyKeys.splice(0)) this.press(key);
  }

  /**
   * The latest action of this type that no frame has answered yet.
   * @template {Action["type"]} T
   * @param {T} type
   */
  pending(type) {
    const latest = this.queue.findLast((action) => action.type === type);
    return /** @type {Extract<Action, {type: T}> | undefined} */ (latest);
  }

  /**
   * @param {string} event
   * @param {(...args: any[]) => void} listener
   */
  listen(event, listener) {
    this.model.on(event, listener);
    this.cleanups.push(() => this.model.off(event, listener));
  }

  /**
   * @param {HTMLElement} element
   * @param {() => void} listener
   */
  onResize(element, listener) {
    const observer = new ResizeObserver(listener);
    observer.observe(element);
    this.cleanups.push(() => observer.disconnect());
  }
}
