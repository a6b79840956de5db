/** Lists of ops to jump to: search hits, problems, and the worklist of shape inference. */
import { button, fill, grouped, h, sentence, whenChanged } from "./dom.js";

/** @import { App, Panel } from "./app.js" */
/** @import { Frame, Hit, ProblemItem, Worklist, WorklistOp } from "./types.js" */

/**
 * @param {App} app
 * @param {() => void} close
 * @returns {Panel}
 */
export function createFindings(app, close) {
  const el = h("div.findings", { hidden: true });

  /** @param {Hit} hit */
  const hitItem = (hit) =>
    button(
      [
        h("code", {}, h("b", {}, hit.title), " ", h("span.t-type", {}, hit.type)),
        h("small", {}, hit.name, hit.function && ` in ${hit.function}`),
      ],
      "",
      () => app.send({ type: "show", op: hit.id }),
      "finding",
    );

  /** @param {ProblemItem} problem */
  const problemItem = (problem) =>
    button(
      [
        h("span", {}, h(`span.badge.${problem.severity}`, {}, problem.severity), sentence(problem.message)),
        h("small", {}, problem.path),
      ],
      problem.place,
      () => app.send({ type: "show_problem", index: problem.index }),
      "finding",
    );

  const draw = whenChanged((/** @type {Pick<Frame, "search" | "problems">} */ { search, problems }) => {
    el.hidden = !search && !problems;
    const items = search?.hits.map(hitItem) ?? problems?.items.map(problemItem) ?? [];
    const count = (search ?? problems)?.count ?? 0;
    const title = search ? (count === 1 ? "match" : "matches") : count === 1 ? "problem" : "problems";
    fill(
      el,
      h("h3", { role: "status" }, `${grouped(count)} ${title}`, h("span.spring"), button("×", "Close the list", close)),
      h("div.list", {}, items, count > items.length && h("small", {}, `and ${grouped(count - items.length)} more`)),
    );
  });

  return { el, paint: ({ search, problems }) => draw({ search, problems }) };
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createWorklist(app) {
  const el = h("div.worklist", { hidden: true });

  /** @type {(title: string, count: number, ops: WorklistOp[]) => HTMLElement[]} */
  const part = (title, count, ops) => [
    h("h4", {}, `${title} (${grouped(count)})`),
    ...ops.map((op) =>
      button(
        [h("code", {}, op.text), op.waits_for && h("small", {}, op.stuck ? sentence(`stuck: ${op.waits_for}`) : `waits for ${op.waits_for}`)],
        op.text,
        () => app.send({ type: "show", op: op.op }),
        "finding",
      ),
    ),
  ];

  const draw = whenChanged((/** @type {Worklist | undefined} */ work) => {
    el.hidden = !work;
    if (!work) return;
    const lists = [part("Ready", work.ready_count, work.ready), part("Waiting", work.waiting_count, work.waiting)];
    fill(el, h("h3", {}, "Worklist"), h("div.list", {}, ...lists));
  });

  return { el, paint: (frame) => draw(frame.search || frame.problems ? undefined : frame.worklist) };
}
