/** The Review: what the store keeps, `--format json` prints, and a link or an HTML report carries. */
import type { Path } from '../base/json/value';
import type { Access, Domain, Identity, PolicyChange } from './access';
import type { Cause } from './cause';
import type { Location } from './location';
import type { DiffNode, JudgedVerdict } from './diff-tree';
import type { Finding, Uncertainty } from './finding';

export type Verdict = JudgedVerdict | 'muted';
export type Section = 'plan' | 'drift' | 'output';
export type SourceKind = 'plan' | 'text' | 'stream' | 'states' | 'state';

/** What happens, in one word. `move` and `import` mean that nothing else does; `other` is a list we do not know. */
export type Action =
  'create' | 'update' | 'delete' | 'replace' | 'read' | 'forget' | 'move' | 'import' | 'invoke' | 'other';

export interface Review {
  format: 1;
  notices: Notice[];
  /** Hidden ones too; no no-ops. */
  changes: Change[];
  identities: Identity[];
  findings: Finding[];
  /** For `--strict`. Missing where nobody looked for them, and in a review that was trimmed for someone else. */
  uncertainties?: Uncertainty[];
  /** The domains in which access was compared. Where it is missing, that was only `aws`. */
  domains?: Domain[];
  /** One for each unit. */
  sources: Source[];
  /** Each rule that a change names, by id. */
  rules: Record<string, RuleText>;
  /** The mute rules in force. */
  mutes?: AppliedMute[];
  /** What one state alone holds. */
  resources?: { address: string; type: string }[];
  /** Present when the review is compared with an earlier one. */
  since?: { gone: Pick<Change, 'id' | 'section' | 'address' | 'unit' | 'action' | 'verdict'>[] };
  /** Present when the review was trimmed for someone else. */
  shared?: Shared;
}

export interface Notice {
  id: string;
  message: string;
  unit?: string;
  /** For equal warnings folded into one. */
  count?: number;
  addresses?: string[];
}

export interface Source {
  unit?: string;
  kind: SourceKind;
  /** The plan is the saved plan itself, and not its JSON. */
  saved?: true;
  tool: 'terraform' | 'opentofu';
  version?: string;
  /** Counted as the tool's own `Plan:` line does: a replacement is one add and one destroy. */
  tally: { add: number; change: number; destroy: number; import: number; forget: number; invoke: number };
  /** By how much the number of managed resources grows. */
  managedDelta: number;
  /** If false, the review must never say "no drift". */
  listsAllDrift: boolean;
  /** For two states of one lineage: their serials, in the order in which they are compared. */
  serials?: number[];
}

export interface RuleText {
  title: string;
  explanation: string;
  assumption: string;
  /** How to stop the noise at its source. */
  fix: string;
}

export interface Attribute {
  path: Path;
  verdict: Verdict;
  rule?: string;
}

export interface Change {
  /** From unit, section, address and deposed; stable across plans. */
  id: string;
  section: Section;
  address: string;
  deposed?: string;
  unit?: string;
  verdict: Verdict;
  attributes: Attribute[];
  access?: Access;
  /** Addresses of the changes that set this one off. */
  causes: string[];
  /** From a saved plan: where its block starts. */
  source?: Location;

  action: Action;
  /** Terraform's own list, which tells `create_before_destroy` from the reverse. */
  actions: string[];
  /** Empty for an output. */
  type: string;
  /** Empty at the root. */
  module: string;
  /** The verdict that the change has whatever its attributes say: `real` for a create, `state-only` for a move. */
  floor: { verdict: JudgedVerdict; rule?: string };
  tree: DiffNode;
  /** Sentences about the change as a whole: why it is replaced, what runs it, why no policy could be predicted. */
  remarks?: string[];
  previousAddress?: string;
  imported?: { id?: string };
  /** It runs an action, so it cannot be muted. */
  triggersAction?: true;
  policies?: PolicyChange[];
  cause?: Cause;
  /** For real drift: what this plan does about it, and the id of the change that does it. */
  fate?: { outcome: 'reverted' | 'partly-reverted' | 'overwritten' | 'left'; changeId?: string };
  /** On both halves of a likely rename: the other half, and the `moved` block. */
  rename?: { changeId: string; block: string };
  /** What the configuration of its differing attributes refers to. Part of what makes two revisions identical. */
  references?: string[];
  /** Against an earlier review: identical, or else new or different. */
  unchanged?: true;
  revised?: 'new' | 'different';
  /** The earlier review had the same real differences. `applied`: its plan is known to have been applied since. */
  recurs?: 'applied' | 'repeated';
}

export interface MuteRule {
  address: string;
  attribute: string;
  reason: string;
  type?: string;
  section?: Section;
}

export interface AppliedMute extends MuteRule {
  /** The number of changes in which it muted something. */
  matches: number;
}

export interface Shared {
  /** Changes that the sender left out, by verdict. */
  leftOut: Partial<Record<Verdict, number>>;
  unchangedAttributes: boolean;
  accountsReplaced: boolean;
  notesLeftOut: boolean;
  /** The sender's notes, by change id. */
  notes?: { changeId: string; text: string }[];
}
