/** The bar of buttons with a slider and a caption, which every tab has. */
import { button, fill, h, icon, input, sentence, whenChanged } from "./dom.js";

/** @import { App } from "./app.js" */

const PLAY_INTERVAL = 700;

/**
 * @typedef {object} Moves
 * @property {(to: number) => void} seek
 * @property {() => void} back
 * @property {() => void} forward
 * @property {() => void} [last] If the end is not simply the slider's.
 * @property {() => boolean} atEnd
 * @property {() => boolean} [atStop] Playing pauses on coming here, but can start from here.
 */

/**
 * @param {App} app
 * @param {string} tab Its keys work while this tab is on show.
 * @param {Moves} moves
 * @param {HTMLElement[]} extras Further buttons.
 */
export function createTransport(app, tab, moves, extras) {
  const slider = input({ type: "range", min: 0, "aria-label": "Position", oninput: () => moves.seek(+slider.value) });
  const [counter, figures] = [h("span.counter"), h("span.figures")];
  const caption = h("div.caption", { role: "status", "aria-live": "polite" });
  const play = button(icon("play"), "Play or pause (Space)", togglePlay);
  const [first, last] = [() => moves.seek(0), moves.last ?? (() => moves.seek(+slider.max))];
  let timer = 0;

  function pause() {
    clearInterval(timer);
    timer = 0;
    fill(play, icon("play")).setAttribute("aria-pressed", "false");
  }

  function togglePlay() {
    if (timer) return pause();
    fill(play, icon("pause")).setAttribute("aria-pressed", "true");
    timer = setInterval(tick, PLAY_INTERVAL);
    if (moves.atEnd()) first();
    else moves.forward();
  }

  function tick() {
    if (app.queue.length) return;
    const isOver = moves.atEnd() || moves.atStop?.() || app.frame.tab !== tab || app.isCutOff;
    if (isOver) pause();
    else moves.forward();
  }

  app.cleanups.push(pause);
  Object.assign(app.keys[tab], {
    ArrowLeft: moves.back,
    ArrowRight: moves.forward,
    Home: first,
    End: last,
    " ": togglePlay,
  });
  const buttons = h(
    "div.group",
    {},
    button(icon("first"), "To the start (Home)", first),
    button(icon("back"), "Back (←)", moves.back),
    play,
    button(icon("forward"), "Forward (→)", moves.forward),
    button(icon("last"), "To the end (End)", last),
  );
  const bar = h("div.bar", {}, buttons, extras.length > 0 && h("div.group", {}, extras), slider, counter, figures);

  const say = whenChanged((/** @type {string[]} */ [badge, text]) => {
    fill(caption, badge && h(`span.badge.${badge}`, {}, badge), sentence(text)).title = text;
    caption.classList.toggle("irx-whole-text", badge === "error");
  });
  return {
    el: h("div.transport", {}, bar, caption),
    /** @param {{at: number, of: number, counter: string, figures?: string, badge?: string, caption: string}} state */
    show(state) {
      slider.max = `${state.of}`;
      if (!app.queue.length) slider.value = `${state.at}`;
      fill(counter, state.counter);
      fill(figures, state.figures);
      say([state.badge ?? "", state.caption]);
    },
  };
}
