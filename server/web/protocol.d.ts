// The shapes in docs/protocol.md, for the type checker. The browser never loads this file.
// A system adds keys of its own to some of them: table/vocabulary.js reads those.

type Role = "gm" | "player" | "spectator";
type Side = "party" | "foe";
/** A sheet, options or a command's fields: only the ruleset knows what these hold. */
// biome-ignore lint/suspicious/noExplicitAny: JSON whose shape the server describes at run time
type Values = Record<string, any>;
type Command = Values & { do: string };
type Counts = Record<string, number>;

interface Fault {
  message: string;
  field?: string;
  row?: number;
  column?: string;
}

interface Field {
  name: string;
  label: string;
  kind:
    | "text"
    | "paragraph"
    | "names"
    | "number"
    | "amount"
    | "flag"
    | "choice"
    | "choices"
    | "damage"
    | "list"
    | "object"
    | "map"
    | "weapon";
  help?: string;
  group?: string;
  default?: unknown;
  required?: boolean;
  quick?: boolean;
  sparse?: boolean;
  derived?: boolean;
  always?: boolean;
  dice?: boolean;
  fractions?: boolean;
  shown?: boolean;
  suggest?: "checks" | "modified" | "counters" | "arms" | "conditions";
  min?: number;
  max?: number;
  choices?: (string | number)[];
  fields?: Field[];
  keys?: string[];
  value?: Field;
}

interface Pool {
  name: string;
  label: string;
  refill?: string;
}

interface Grade {
  name: string;
  label: string;
  counts: string;
  most: number;
}

interface Choice {
  label: string;
  help: string;
  outcome?: string;
  lowers?: "grade" | "damage";
}

interface Ruleset {
  name: string;
  title: string;
  about: string;
  credit: string;
  options: Field[];
  sheet: Field[];
  attack: Field[];
  effect: Field[];
  checks: string[];
  modified: string[];
  unprompted: string;
  dice: { label: string; sides: number; after?: number }[];
  choices: Record<string, Choice>;
  conditions?: string[];
  gm_conditions?: string[];
  own_format?: string;
  edges?: Record<string, "higher" | "lower">;
  pools: Pool[];
  grade?: Grade;
  outcomes: Record<string, { label: string }>;
  marks: Record<string, { label: string; help?: string }>;
}

interface TableInfo {
  table: string;
  name: string;
  rules: string;
  role: Role | "invite";
  seat?: string;
}

interface ListedTable {
  table: string;
  name: string;
  rules: string;
  created: number;
  entries: number;
}

interface NewTable {
  table: string;
  tokens: { gm: string };
  links: { gm: string };
  entries?: number;
}

interface SharedLinks {
  tokens: { invite: string; spectator: string };
  public_url?: string;
  tunnel?: "up" | "down";
}

/** An empty `name` is a secret effect's. */
interface Modifier {
  name: string;
  value: number;
  dice?: Die[];
  notation?: string;
  word?: string;
}

interface Arm {
  kind: "weapon" | "spell";
  name: string;
  bonus: number;
  modifiers: Modifier[];
  damage: string;
  damage_dice: number[];
  max_targets: number;
  fields: string[];
}

interface Numbers {
  initiative: number;
  defenses: { name: string; value: number; modifiers: Modifier[] }[];
  attacks: Arm[];
  checks: { name: string; bonus: number; modifiers: Modifier[] }[];
  defense_dice: Record<string, { label: string; sides: number }>;
  choices?: Record<string, Choice>;
}

/** A number, or dice. */
type Amount = number | string;

interface Condition {
  id: string;
  name: string;
  until?: { combatant?: string; at: "start" | "end"; turns: number };
  modifiers?: { to: string; value: Amount }[];
  ongoing?: { damage?: Amount; heal?: Amount; at: "start" | "end" };
  ends_on?: { check: string; against?: number };
  source?: string;
  parent?: string;
  secret?: boolean;
  summary?: string;
}

/** One of a sheet's `counters`. */
interface Counter {
  name: string;
  max: number;
  refill?: "turn" | "short" | "long" | "never";
  recharge?: number;
}

/** One of a sheet's `actions`. */
interface SheetAction {
  name: string;
  attacks?: string[];
  check?: { name: string; against: number; success?: "half" | "none" };
  damage?: Amount;
  heal?: Amount;
  temporary?: Amount;
  condition?: Values & { name: string };
  cost?: Counts;
  text?: string;
}

interface Combatant {
  name: string;
  side: Side;
  visibility: "open" | "screened" | "hidden";
  wounds: "unhurt" | "hurt" | "bloodied" | "down";
  conditions: Condition[];
  seat?: string;
  group?: string;
  health?: number;
  max_health?: number;
  temporary?: number;
  counters?: Counts;
  added_by?: string;
  note?: string;
  sheet?: Values;
  numbers?: Numbers;
}

/** A typed face, apart from any die. */
interface Face {
  label: string;
  face: number;
}

/** A defender's answer to the attack that an amend replaced. */
interface Kept {
  choice?: string;
  bonus?: number;
  dice?: Face[];
}

interface Prompt {
  kind: string;
  seq: number;
  attacker?: string;
  attacker_name?: string;
  target: string;
  choices: string[];
  defense?: string;
  blows?: { hit: number; weapon?: string }[];
  kept?: Kept;
  name?: string;
  against?: number;
  source?: string;
  reason?: string;
}

interface Prepared {
  name: string;
  notes?: string;
  combatants: { sheet: Values; count: number }[];
}

interface Board {
  name: string;
  rules: string;
  options: Values;
  seats: Record<string, { name: string }>;
  unsealed?: number;
  encounter?: number;
  round?: number;
  turn?: string | number;
  acting?: string;
  acting_with?: string[];
  encounter_name?: string;
  note?: string;
  prepared?: Record<string, Prepared>;
  order: string[];
  initiative: Counts;
  combatants: Record<string, Combatant>;
  prompts: Record<string, Prompt>;
}

interface Die {
  label: string;
  sides: number;
  face: number;
  typed: boolean;
  dropped?: boolean;
  rerolled?: boolean;
  raised?: number;
  success?: boolean;
  fudge?: boolean;
  sealed?: boolean;
  carried?: number;
}

/** Anything that adds up: dice, modifiers and perhaps their total. */
interface Sum {
  dice?: Die[];
  modifiers?: Modifier[];
  total?: number;
}

interface Roll extends Sum {
  by: "attacker" | "defender";
  rule: string;
  weapon?: string;
  against?: number;
  against_name: string;
  against_modifiers?: Modifier[];
}

interface Hit {
  dice?: Die[];
  modifiers?: Modifier[];
  damage: number;
  weapon?: string;
  soaked?: Modifier[];
}

interface Item extends Sum {
  id: string;
  seq: number;
  kind: string;
  text: string;
  at: number;
  combatants: string[];
  by?: string;
  by_name?: string;
  command_id?: string;
  encounter?: number;
  round?: number;
  struck?: boolean;
  secret?: boolean;
  note?: string;
  name?: string;
  notation?: string;
  comment?: string;
  one_of?: number;
  combatant_name?: string;
  words?: string;
  typed?: boolean;
  health?: number;
  how?: "undo" | "rewind" | "amend";
  to?: number;
  attacker?: string;
  target?: string;
  attacker_name?: string;
  target_name?: string;
  outcome?: string;
  prompt?: string;
  rolls?: Roll[];
  hits?: Hit[];
  stopped?: Hit[];
  damage?: number;
  reaction?: Sum & { choice: string; hit: number };
  weapon?: string;
  critical?: boolean;
  off_turn?: boolean;
  amends?: number;
  downed?: boolean;
  set_aside?: Face[];
  passed?: boolean;
  combatant?: string;
  against?: number;
  description?: string;
  half?: boolean;
  soaked?: Modifier[];
  temporary?: number;
  counters?: Counts;
  to_seat?: string;
  to_name?: string;
}

interface FeedPage {
  items: Item[];
  next?: number;
}

interface Round {
  encounter: number;
  round: number;
  seq: number;
  last: number;
}

interface ListedEncounter {
  encounter: number;
  name?: string;
  at: number;
  seq: number;
  last: number;
}

interface Timeline {
  seq: number;
  rounds: Round[];
  encounters: ListedEncounter[];
  struck_rounds: { encounter: number; round: number }[];
}

interface CombatantTally {
  name: string;
  side: Side;
  attacks: number;
  hits: number;
  failed: number;
  criticals: number;
  defenses: Counts;
  dealt: number;
  taken: number;
}

interface SeatTally {
  name: string;
  d20: Counts;
  rolls: number;
  mean?: number;
  luck: "too_few" | "ordinary" | "high" | "low";
  verdict: string;
}

interface Tally {
  combatants: Record<string, CombatantTally>;
  seats: Record<string, SeatTally>;
  rounds: Record<string, { encounter: number; round: number; party: number; foe: number }>;
  sides: Record<string, Counts>;
}

interface Chance {
  fraction: string;
  chance: number;
}

interface TargetOdds {
  roller: "attacker" | "defender";
  hit?: Chance;
  spared?: [hit: number, label: string][];
  critical?: Chance;
  success?: Chance;
  edges?: Modifier[];
  doubles_on?: number;
}

interface AuditReport {
  summary: string;
  sound: boolean;
  complete: boolean;
  entries: number;
  head: string;
  faults: { seq?: number; message: string }[];
  checked: { dice: number; outcomes: number; disclosures: number };
  notes: { seq: number; kind: string; message: string }[];
  note_counts: Counts;
  unchecked: string[];
  limits: string[];
  terms: Record<string, string>;
}

interface RosterPreview {
  combatants: { sheet: Values; count: number; numbers: Numbers }[];
  notes: string[];
}

/** A place in the log. */
interface Mark {
  seq: number;
  hash: string;
}

interface Snapshot extends Mark {
  type: "snapshot";
  board: Board;
  feed: Item[];
  reason?: string;
}

interface Update extends Mark {
  type: "update";
  board?: Values;
  feed?: Item[];
  struck?: number[];
  restored?: number[];
}

interface Ack {
  type: "ack";
  id: string;
  seq: number;
  feed: Item[];
  combatants?: string[];
  prepared?: string;
}

interface ErrorBody {
  code: string;
  message: string;
  faults?: Fault[];
  reason?: "removed" | "replaced" | "unknown";
  readings?: string[];
}

type ServerMessage =
  | Snapshot
  | Update
  | Ack
  | (ErrorBody & { type: "error"; id?: string })
  | { type: "welcome"; role: Role; seat?: string; seq: number }
  | { type: "presence"; seats: string[] }
  | { type: "links" }
  | { type: "pong" };
