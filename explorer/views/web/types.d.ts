// Written by `make types` from the Python types, which say what each field means.

export type Action =
  | { type: "stop" }
  | { type: "accept"; choice?: number }
  | { type: "apply"; name: string; options: Record<string, string> }
  | { type: "centre"; function: number }
  | { type: "check" }
  | { type: "compare"; since: number | null }
  | { type: "cut_out"; op: number }
  | { type: "cut_out_culprit" }
  | { type: "dismiss" }
  | { type: "element"; index: Array<number> }
  | { type: "export"; what: "python" | "html" | "comparison" | "text" | "flow" | "blocks" | "calls"; format?: "svg" | "pdf" | "png"; clean?: boolean }
  | { type: "go"; step: number; edit?: number; op?: number }
  | { type: "import_go"; node: number }
  | { type: "inline_call"; op: number }
  | { type: "keep"; op: number }
  | { type: "leave"; depth?: number | null }
  | { type: "list_from"; start: number }
  | { type: "list_problems"; shown: boolean }
  | { type: "open"; function: number; call?: number }
  | { type: "pick"; part: string }
  | { type: "recover" }
  | { type: "reset_graph" }
  | { type: "run_break"; op: number }
  | { type: "run_break_nan"; nan: boolean; infinities: boolean }
  | { type: "run_clear"; index: number }
  | { type: "run_element"; key: string; index: Array<number> }
  | { type: "run_entry"; path: string }
  | { type: "run_frame"; index: number }
  | { type: "run_inputs"; texts: Record<string, string>; sizes: Record<string, string>; seed: string }
  | { type: "run_move"; how: "step" | "back" | "over" | "out" | "resume" | "end" }
  | { type: "run_pin"; key: string; name: string }
  | { type: "run_restart" }
  | { type: "run_seek"; moment: number }
  | { type: "run_value"; key: string }
  | { type: "run_view"; shows_graph: boolean }
  | { type: "search"; query: string }
  | { type: "select"; op: number }
  | { type: "select_call"; caller: number; callee: number }
  | { type: "show"; op: number; calls?: Array<number> | null; port?: number }
  | { type: "show_group"; path: string }
  | { type: "show_problem"; index: number }
  | { type: "show_sizes"; shown: boolean }
  | { type: "show_source"; op: number }
  | { type: "show_types"; shown: boolean }
  | { type: "show_value"; index: number }
  | { type: "split_graph" }
  | { type: "tab"; tab: "import" | "transform" | "run" }
  | { type: "toggle"; part: string }
  | { type: "undo" }
  | { type: "view"; view: "text" | "flow" | "blocks" | "calls" | "report" };

export interface AttributeRow {
  name: string;
  how: "literal" | "reference" | "default" | "absent" | "graph";
  value: string;
  note: string;
}

export interface BreakpointView {
  text: string;
  op: number | null;
  nan: boolean;
  infinities: boolean;
}

export interface CallGraphFrame {
  looks: Record<string, Look>;
  sizes: Record<string, string>;
  note: string;
}

export interface Code {
  rows: Array<CodeRow>;
  split: boolean;
}

export interface CodeRow {
  part?: number;
  change?: "added" | "removed" | "changed" | "gap" | "";
  before?: Array<string | [string, string] | [string, string, string] | [string, string, string, string]>;
  before_depth?: number;
  far?: boolean;
  focus?: boolean;
  faulty?: boolean;
  dim?: boolean;
  hint?: string;
  group?: string;
  agreement?: "agrees" | "differs" | "alone";
  marked?: boolean;
  id: number;
  depth: number;
  spans: Array<string | [string, string] | [string, string, string] | [string, string, string, string]>;
}

export interface Compared {
  verdict: string;
  message: string;
  culprit: string;
  culprit_value: number;
  can_cut: boolean;
  changes: Array<[string, string]>;
  plot: string;
  tables: Array<ErrorTable>;
  notes: Array<string>;
  opened: number;
  pair: ValuePair | null;
}

export interface Crumb {
  id: number;
  text: string;
}

export interface ErrorRow {
  cells: Array<string>;
  share: number;
  value: number;
}

export interface ErrorTable {
  title: string;
  columns: Array<string>;
  rows: Array<ErrorRow>;
}

export interface Export {
  name: string;
  text: string;
  is_base64: boolean;
  caveats: Array<string>;
}

export interface FlowFrame {
  function: string;
  pictures: Array<string>;
  parts: Record<string, Part>;
  titles: Record<string, string>;
  selected: string;
  badges: Record<string, Array<"cursor" | "nan" | "untaken">>;
  heat: Record<string, Heat>;
  notes: Array<string>;
  shows_sizes: boolean;
  can_split: boolean;
}

export interface Frame {
  health?: Health;
  problems?: Problems;
  search?: Search;
  inspector?: Inspector;
  imported?: ImportFrame;
  list?: StepList;
  worklist?: Worklist;
  graph?: CallGraphFrame;
  crumbs?: Array<Crumb>;
  code?: Code;
  flow?: FlowFrame;
  overview?: Overview;
  compared?: Compared;
  blocks?: string;
  waiting_blocks?: Array<string>;
  start?: RunStart;
  run?: RunFrame;
  serial: number;
  offline: boolean;
  tabs: Array<"import" | "transform" | "run">;
  tab: "import" | "transform" | "run";
  view: "text" | "flow" | "blocks" | "calls" | "report";
  selection: number;
  browsing: boolean;
  status: Status;
  notice: Notice | null;
  kept: Array<string>;
  shows_types: boolean;
  has_blocks: boolean;
  has_changes: boolean;
}

export interface FrameView {
  index: number;
  function: string;
  note: string;
  call: string;
  virtual: boolean;
  op: number;
}

export interface Grid {
  slice: Array<number>;
  row: number;
  column: number;
  cells: Array<Array<string>>;
}

export interface Health {
  errors: number;
  warnings: number;
}

export interface Heat {
  level: number;
  has_culprit: boolean;
  value: number;
}

export interface HeatMap {
  cells: Array<Array<number | "nan" | "inf">>;
  rows: Array<number>;
  columns: Array<number>;
}

export interface Histogram {
  low: number;
  high: number;
  counts: Array<number>;
}

export interface Hit {
  id: number;
  calls: Array<number>;
  port: number;
  group: string;
  title: string;
  type: string;
  name: string;
  within: string;
}

export interface ImportFrame {
  count: number;
  current: Imported | null;
}

export interface Imported {
  node: SourceNode;
  what: string;
  code: Code;
}

export interface InputField {
  name: string;
  type: string;
  text: string;
  has_default: boolean;
}

export interface InputForm {
  fields: Array<InputField>;
  omitted: number;
  sizes: Record<string, number>;
  seed: number;
}

export interface Inspector {
  kind: "op" | "function" | "input" | "output" | "group";
  id: number;
  present: boolean;
  title: string;
  label: string;
  callee: number;
  can_cut: boolean;
  operands: Array<Port>;
  more_operands: number;
  results: Array<Port>;
  more_results: number;
  attributes: Array<Array<string>>;
  constant: ValueView | string;
  documentation: string;
  path: Array<PathEntry>;
  place: string;
  source: string;
  own_line: string;
  made_by: number | null;
  replaces: Array<OpLink>;
  became: Array<OpLink>;
  problems: Array<string>;
  figures: Array<[string, string]>;
  notes: Array<string>;
}

export interface ListItem {
  number: number;
  caption: string;
  refused: boolean;
}

export interface LogRows {
  titles: Array<string>;
  passes: Array<number>;
  idle: Array<number>;
  verdicts: Array<"same" | "differs" | "cannot judge" | null>;
}

export interface Look {
  marks: Array<string>;
  text: string;
}

export interface MemoryCard {
  kind: "tensor" | "scalar" | "sequence" | "map" | "function" | "none" | "other";
  summary: string;
  dtype: string;
  shape: Array<number> | null;
  min: string | null;
  max: string | null;
  mean: string | null;
  nans: number;
  infinities: number;
  first_nan: Array<number> | null;
  element: Array<number> | null;
  read: Array<Array<number>>;
  written: Array<Array<number>>;
  access: string;
  note: string;
  grids: Array<Grid>;
  entries: Array<[string, string]>;
  truncated: boolean;
  heat_map: HeatMap | null;
  histogram: Histogram | null;
  items: Array<ValueView>;
  title: string;
  key: string;
}

export interface NameRow {
  name: string;
  type: string;
  made_by: string;
  read: boolean;
  defined: boolean;
  undefined: boolean;
}

export interface Notice {
  kind: "info" | "good" | "error";
  text: string;
  offer: string;
  other_offer: string;
  field: string;
}

export interface OpLink {
  text: string;
  op: number;
  calls: Array<number>;
  port: number;
}

export interface OptionField {
  name: string;
  help: string;
  example: string;
  choices: Array<string>;
  is_switch: boolean;
}

export interface Overview {
  figures: Array<[string, string]>;
  inputs: Section;
  outputs: Section;
  operators: Section;
  notes: Array<string>;
  can_recover: boolean;
}

export interface Part {
  state: "open" | "closed" | "plain";
  op: number;
  path: string;
  within: string;
  sources: Array<string>;
  readers: Array<string>;
}

export interface PassForm {
  method: string;
  title: string;
  help: string;
  options: Array<OptionField>;
}

export interface PassHeading {
  title: string;
  first: number;
  last: number;
  ops: [number, number];
  log: LogRows | null;
}

export interface PathEntry {
  text: string;
  function: number;
  step: number;
  op: number;
}

export interface Port {
  role: string;
  name: string;
  type: string;
  links: Array<OpLink>;
  more_links: number;
}

export interface ProblemItem {
  index: number;
  severity: string;
  message: string;
  path: string;
  place: string;
}

export interface ProblemRow {
  severity: string;
  message: string;
  path: string;
}

export interface Problems {
  count: number;
  start: number;
  page: number;
  items: Array<ProblemItem>;
  position: number;
  as_loaded: number;
}

export interface RunFrame {
  status: string;
  reason: string;
  moment: number;
  furthest: number;
  is_over: boolean;
  done: boolean;
  error: string | null;
  stale: boolean;
  op: number | null;
  function: number;
  frames: Array<FrameView>;
  frame: number;
  operands: Array<ValueRow>;
  produced: Array<ValueRow>;
  values: Array<ValueRow>;
  more_values: boolean;
  untaken: Array<[number, number]>;
  breakpoints: Array<BreakpointView>;
  printed: Array<string>;
  printed_count: number;
  results: Array<ValueRow> | null;
  inputs: Array<ValueRow>;
  made_up: Array<string>;
  code: Code;
  shown: Array<ShownValue>;
  memory: Array<MemoryCard>;
  absent_pins: Record<string, string>;
  position: number;
  waiting_breakpoints: Array<string>;
}

export interface RunStart {
  entry: string | null;
  entries: Array<string>;
  form: InputForm | null;
  failure: string;
  note: string;
}

export interface Search {
  count: number;
  start: number;
  page: number;
  hits: Array<Hit>;
}

export interface Section {
  title: string;
  facts: Array<[string, string]>;
  more: number;
}

export interface ShownValue {
  kind: "tensor" | "scalar" | "sequence" | "map" | "function" | "none" | "other";
  summary: string;
  dtype: string;
  shape: Array<number> | null;
  min: string | null;
  max: string | null;
  mean: string | null;
  nans: number;
  infinities: number;
  first_nan: Array<number> | null;
  element: Array<number> | null;
  read: Array<Array<number>>;
  written: Array<Array<number>>;
  access: string;
  note: string;
  grids: Array<Grid>;
  entries: Array<[string, string]>;
  truncated: boolean;
  heat_map: HeatMap | null;
  histogram: Histogram | null;
  items: Array<ValueView>;
  key: string;
  name: string;
  is_pinned: boolean;
}

export interface SideBySideFrame {
  view: "code" | "flow";
  sides: Array<SideFrame>;
  caption: string;
  tally: Record<"agrees" | "differs" | "alone", number>;
}

export interface SideFrame {
  name: string;
  selection: number;
  code: Code | null;
  flow: FlowFrame | null;
  marked: Array<string>;
}

export interface SourceNode {
  index: number;
  op_id: number;
  location: string;
  source: string;
  names: Array<NameRow>;
  names_omitted: number;
  attributes: Array<AttributeRow>;
  problems: Array<ProblemRow>;
}

export interface Status {
  step: number;
  edit: number;
  steps: number;
  edits: number;
  since: number | null;
  caption: string;
  refused: boolean;
  ops: [number, number];
  functions: [number, number];
}

export interface StepList {
  passes: Array<PassHeading>;
  steps: Array<ListItem>;
  edits: Array<ListItem>;
}

export interface ValuePair {
  name: string;
  errors: string;
  cards: Array<[string, ValueView]>;
}

export interface ValueRow {
  name: string;
  key: string;
  summary: string;
}

export interface ValueView {
  kind: "tensor" | "scalar" | "sequence" | "map" | "function" | "none" | "other";
  summary: string;
  dtype: string;
  shape: Array<number> | null;
  min: string | null;
  max: string | null;
  mean: string | null;
  nans: number;
  infinities: number;
  first_nan: Array<number> | null;
  element: Array<number> | null;
  read: Array<Array<number>>;
  written: Array<Array<number>>;
  access: string;
  note: string;
  grids: Array<Grid>;
  entries: Array<[string, string]>;
  truncated: boolean;
  heat_map: HeatMap | null;
  histogram: Histogram | null;
  items: Array<ValueView>;
}

export interface Worklist {
  ready_count: number;
  waiting_count: number;
  ready: Array<WorklistOp>;
  waiting: Array<WorklistOp>;
}

export interface WorklistOp {
  op: number;
  text: string;
  waits_for: string;
  stuck: boolean;
}
