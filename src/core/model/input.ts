import type { Mask } from '../base/json/mask';
import type { Path, Value } from '../base/json/value';
import type { Configuration } from './configuration';
import type { Computed } from './computed';
import type { Notice, SourceKind } from './review';
import type { SavedPlan } from './saved-plan';

export interface InputFile {
  /** Relative path or file name. It names a unit, and never decides the format. */
  name: string;
  bytes: Uint8Array;
}

export interface Instance {
  /** As Terraform prints it. An output's is its bare name. */
  address: string;
  deposed?: string;
  /** The module instance's address, with keys. Empty at the root. */
  module: string;
  mode: 'managed' | 'data' | 'ephemeral' | 'action' | 'output';
  /** Empty for an output. */
  type: string;
  name: string;
  index?: string | number;
  /** The last part of the provider's source address: `aws`, `google-beta`. Text has only the type's prefix to go by. */
  provider: string;
  /** Which configuration of it, where a state or a saved plan says: `module.a.provider["…/aws"].west`. */
  providerConfig?: string;
}

/** One resource, action invocation or output, before and after. */
export interface InputChange extends Instance {
  /** Terraform's own list, and `["invoke"]` for an action invocation. */
  actions: string[];
  /** Terraform's `action_reason`. */
  reason?: string;
  previousAddress?: string;
  importing?: { id?: string };
  replacePaths?: Path[];
  /** Why the change is put off to a later plan. */
  deferred?: string;
  /** For an action invocation: the address of the resource whose change runs it. */
  triggeredBy?: string;
  /** Between two states: the object became tainted (true) or stopped being so (false). */
  tainted?: boolean;
  before: Value;
  after: Value;
  afterUnknown: Mask;
  /** Only from a saved plan, where `after` and the two masks of that side have the computed values filled in. */
  computed?: Computed;
  beforeSensitive: Mask;
  afterSensitive: Mask;
  /** The text of a block that could not be parsed. */
  unparsed?: string;
  /** A CI log wrote `***` over parts of both sides, so what reads alike may differ. */
  maskedByLog?: true;
}

export interface StateResource extends Instance {
  values: Value;
  sensitive: Mask;
  /** Transitive, without instance keys. */
  dependsOn: string[];
}

/** One plan, one state, or the difference between two states, whatever format it came in. */
export interface Input {
  /** For display. Analysis asks `tells` what it can rely on. */
  kind: SourceKind;
  /** Set only where a review has several plans. */
  unit?: string;
  tool: 'terraform' | 'opentofu';
  version?: string;
  /** No-ops too. A single state has none. */
  changes: InputChange[];
  drift: InputChange[];
  /** No-ops too. A single state has its outputs here, as no-ops. */
  outputs: InputChange[];
  /** False where the input may leave drift out, as a normal plan's text does. */
  listsAllDrift: boolean;
  /** For two states of one lineage, where their serials differ. */
  serials?: number[];
  /** A plan's refreshed prior state, data sources included; a single state; or the older of two. */
  state: StateResource[];
  configuration?: Configuration;
  /** The values of the root module's variables. */
  variables?: ReadonlyMap<string, Value | undefined>;
  relevantAttributes?: { resource: string; attribute: Path }[];
  notices: Notice[];
  /** Only for a saved plan. */
  saved?: SavedPlan;
}

export const SCHEMA_COMMAND = 'terraform providers schema -json';

/** What that command prints. */
export interface SchemaFile {
  name: string;
  /** Each provider's schema, by its source address. */
  providers: Value;
}

/** What the files turned out to be. */
export type Reading =
  | { kind: 'inputs'; inputs: Input[]; unreadable: { name: string; message: string }[] }
  | { kind: 'review'; document: Value }
  | { kind: 'mute-rules'; name: string; text: string };
