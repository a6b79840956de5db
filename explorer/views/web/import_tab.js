/** The Import tab: one source node at a time, beside the IR that it became. */
import { createCode } from "./code.js";
import { fill, grouped, h, reveal, sentence, whenChanged } from "./dom.js";
import { createTransport } from "./transport.js";

/** @import { App, Panel } from "./app.js" */
/** @import { AttributeRow, NameRow, SourceNode } from "./types.js" */

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createImportTab(app) {
  const current = () => app.pending("import_go")?.node ?? app.frame.imported?.current?.node.index ?? 0;
  const lastNode = () => (app.frame.imported?.count ?? 0) - 1;
  /** @param {number} node */
  const seek = (node) =>
    app.send({ type: "import_go", node: Math.max(0, Math.min(node, lastNode())) });
  const moves = {
    seek,
    back: () => seek(current() - 1),
    forward: () => seek(current() + 1),
    atEnd: () => current() >= lastNode(),
  };
  const transport = createTransport(app, "import", moves, []);
  const code = createCode(app);
  Object.assign(app.keys.import, {
    ArrowUp: () => code.moveSelection(-1),
    ArrowDown: () => code.moveSelection(+1),
  });
  const [names, source] = [h("div.list.names"), h("div.source-node")];

  /** @param {NameRow} row */
  function nameRow(row) {
    const role = row.undefined ? "undefined" : row.defined ? "defines" : row.read ? "reads" : "";
    const badge = role && h(`span.badge.${row.undefined ? "error" : role}`, {}, role);
    const about = [row.made_by, row.type].filter(Boolean).join(" · ");
    return h(`div.name.${role}`, {}, h("code", {}, row.name), badge, h("small", {}, about));
  }

  /** @param {AttributeRow} row */
  const attributeRow = (row) => [
    h("dt", {}, h("code", {}, row.name)),
    h("dd", {}, h("span.badge", {}, row.how), h("code", {}, row.value), " ", h("small", {}, sentence(row.note))),
  ];

  const draw = whenChanged((/** @type {SourceNode} */ node) => {
    fill(names, node.names_omitted > 0 && h("small", {}, `${grouped(node.names_omitted)} more above`), node.names.map(nameRow));
    reveal(names, names.lastElementChild);
    fill(
      source,
      h("h4", {}, "As the file has it"),
      h("pre", {}, node.source),
      node.problems.map((p) => h("div.problem", {}, h(`span.badge.${p.severity}`, {}, p.severity), sentence(p.message), p.path && h("small.path", {}, `in ${p.path}`))),
      node.attributes.length > 0 && [h("h4", {}, "How its attributes are bound"), h("dl", {}, node.attributes.flatMap(attributeRow))],
    );
  });

  const rail = h("div.rail", {}, h("h3", {}, "Names in scope"), names);
  const beside = h("div.beside", {}, source, h("div.viewer", {}, h("h3", {}, "As IR"), code.el));
  const body = h("div.body", {}, rail, h("div.main", {}, beside));
  return {
    el: h("div.tab", {}, transport.el, body),
    paint({ imported, selection }) {
      body.hidden = !imported?.current;
      if (!imported?.current) return transport.show({ at: 0, of: 0, counter: "", caption: "The file has no nodes." });
      const { node, what } = imported.current;
      transport.show({
        at: node.index,
        of: imported.count - 1,
        counter: `${grouped(node.index + 1)} of ${grouped(imported.count)}`,
        badge: node.problems[0]?.severity,
        caption: `Import ${what}, from ${node.location}`,
      });
      draw(node);
      code.show(imported.current.code, selection);
    },
  };
}
