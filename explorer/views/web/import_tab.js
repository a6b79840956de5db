/** The Import tab: one source node at a time, beside the IR that it became. */
import { createCode } from "./code.js";
import { fill, grouped, h, reveal, sentence, whenChanged } from "./dom.js";
import { createTransport } from "./transport.js";

/** @import { App, Frame, Panel } from "./app.js" */

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createImportTab(app) {
  const current = () => app.pending("import_go")?.node ?? app.frame.import.index;
  /** @param {number} node */
  const seek = (node) =>
    app.send({ type: "import_go", node: Math.max(0, Math.min(node, app.frame.import.count - 1)) });
  const moves = {
    seek,
    back: () => seek(current() - 1),
    forward: () => seek(current() + 1),
    atEnd: () => current() >= app.frame.import.count - 1,
  };
  const transport = createTransport(app, "import", moves, []);
  const code = createCode(app);
  Object.assign(app.keys.import, {
    ArrowUp: () => code.moveSelection(-1),
    ArrowDown: () => code.moveSelection(+1),
  });
  const [names, source] = [h("div.list.names"), h("div.source-node")];

  /** @param {Frame} row */
  function nameRow(row) {
    const role = row.undefined ? "undefined" : row.defined ? "defines" : row.read ? "reads" : "";
    const badge = role && h(`span.badge.${row.undefined ? "error" : role}`, {}, role);
    const about = [row.made_by, row.type].filter(Boolean).join(" · ");
    return h(`div.name.${role}`, {}, h("code", {}, row.name), badge, h("small", {}, about));
  }

  /** @param {Frame} row */
  const attributeRow = (row) => [
    h("dt", {}, h("code", {}, row.name)),
    h("dd", {}, h("span.badge", {}, row.how), h("code", {}, row.value), " ", h("small", {}, sentence(row.note))),
  ];

  const draw = whenChanged((/** @type {Frame} */ node) => {
    fill(names, node.names_omitted > 0 && h("small", {}, `${grouped(node.names_omitted)} more above`), node.names.map(nameRow));
    reveal(names, names.lastElementChild);
    fill(
      source,
      h("h4", {}, "As the file has it"),
      h("pre", {}, node.source),
      node.problems.map((/** @type {Frame} */ p) => h("div.problem", {}, h(`span.badge.${p.severity}`, {}, p.severity), sentence(p.message))),
      node.attributes.length > 0 && [h("h4", {}, "How its attributes are bound"), h("dl", {}, node.attributes.flatMap(attributeRow))],
    );
  });

  const rail = h("div.rail", {}, h("h3", {}, "Names in scope"), names);
  const beside = h("div.beside", {}, source, h("div.viewer", {}, h("h3", {}, "As IR"), code.el));
  const body = h("div.body", {}, rail, h("div.main", {}, beside));
  return {
    el: h("div.tab", {}, transport.el, body),
    paint({ import: node, selection }) {
      body.hidden = !node.count;
      if (!node.count) return transport.show({ at: 0, of: 0, counter: "", caption: "The file has no nodes." });
      transport.show({
        at: node.index,
        of: node.count - 1,
        counter: `${grouped(node.index + 1)} of ${grouped(node.count)}`,
        badge: node.problems[0]?.severity,
        caption: `Import ${node.what}, from ${node.location}`,
      });
      draw({ ...node, code: null });
      code.show(node.code, selection);
    },
  };
}
