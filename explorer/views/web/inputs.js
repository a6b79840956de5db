/** The sheet on which the inputs of a run are changed. */
import { button, grouped, h, input } from "./dom.js";

/** @import { App } from "./app.js" */
/** @import { Action, InputField, InputForm } from "./types.js" */

const INPUTS_HELP = "A literal such as [[1, 2], [3, 4]], the path of a .npy, .npz or .pb file, or a variable of the notebook.";

/**
 * @param {App} app
 * @returns {() => void} Opens the sheet. What was typed outlasts closing it.
 */
export function createInputsSheet(app) {
  /** @type {{key: string, el: HTMLElement} | undefined} */
  let drawn;
  return () => {
    const form = app.frame.start?.form;
    if (!form) return;
    const key = JSON.stringify([app.frame.start?.entry, form]);
    if (drawn?.key !== key) drawn = { key, el: inputsForm(app, form) };
    app.sheet.open("Inputs", drawn.el);
  };
}

/** @type {(app: App, form: InputForm) => HTMLElement} */
function inputsForm(app, { fields, omitted, sizes, seed }) {
  /** @param {InputField} field */
  function inputField({ name, type, text, has_default }) {
    const box = input({ name: `input ${name}`, value: text, placeholder: has_default ? "its default" : "made up", "aria-label": name });
    return h("div.field", {}, h("label", {}, h("span", {}, h("code", {}, name), " ", h("code.t-type", {}, type)), box));
  }
  /** @type {(label: string, box: HTMLElement) => HTMLElement} */
  const smallField = (label, box) => h("div.field.small", {}, h("label", {}, h("code", {}, label), box));
  const sizeFields = Object.entries(sizes).map(([name, value]) => smallField(name, input({ name: `size ${name}`, value })));
  const seedBox = input({ name: "seed", value: seed });

  /** @type {(typed: Record<string, string>) => Action} */
  function action(typed) {
    /** @type {(kind: string, names: string[]) => Record<string, string>} */
    const ofKind = (kind, names) => Object.fromEntries(names.map((name) => [name, typed[`${kind} ${name}`]]));
    const texts = ofKind("input", fields.map(({ name }) => name));
    return { type: "run_inputs", texts, sizes: ofKind("size", Object.keys(sizes)), seed: typed.seed };
  }
  function reseed() {
    seedBox.value = `${(parseInt(seedBox.value) || 0) + 1}`;
    form.requestSubmit();
  }

  const makesUp = fields.some((field) => !field.has_default);
  const form = app.sheet.form(
    "form.inputs",
    action,
    h("p.muted", {}, fields.length ? INPUTS_HELP : "This function takes no inputs."),
    fields.map(inputField),
    omitted > 0 && h("p.muted", {}, `${grouped(omitted)} more can be given in Python, with inputs=.`),
    h(
      "section",
      { hidden: !makesUp },
      h("h4", {}, "For made-up inputs"),
      h("div.columns", {}, sizeFields, smallField("seed", seedBox), button("New seed", "Make up other values", reseed)),
    ),
    fields.length > 0 && h("button.button.primary", {}, "Start with these"),
  );
  return form;
}
