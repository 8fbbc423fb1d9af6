/**
 * The shape of a Review of format 1. The format only grows, so a field, or a member of a list of words, that a later
 * version adds is allowed. `later-versions.ts` reads such members.
 */
import * as v from 'valibot';
import type {
  AccessLevel,
  ActionEntry,
  Comparison,
  Identity,
  Permission,
  PolicyChange,
  Witness,
} from '../model/access';
import type { Cause } from '../model/cause';
import type { DiffNode } from '../model/diff-tree';
import type { Finding, Uncertainty } from '../model/finding';
import type {
  AppliedMute,
  Attribute,
  Change,
  Notice,
  Review,
  RuleText,
  Shared,
  Source,
  Verdict,
} from '../model/review';

/** Asks for every field of `T`, so that the compiler notices one that is added to the type and not here. */
type Entries<T> = { [K in keyof Required<T>]: v.GenericSchema<T[K]> };

function shape<T>(entries: Entries<T>): v.GenericSchema<T> {
  return v.object(entries as v.ObjectEntries) as v.GenericSchema as v.GenericSchema<T>;
}

const { array, optional } = v;
const text = v.string();

/** One of the words that the type lists, or one that a later version adds. */
const word = v.pipe(text, v.regex(/^[a-z][\w +:-]{0,63}$/i)) as v.GenericSchema as v.GenericSchema<never>;

const texts = array(text);
const flag = optional(v.literal(true));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const path = array(v.union([text, count]));

const verdict: v.GenericSchema<Verdict> = word;
const fix = v.object({ text, code: optional(text) });

const nodeBase = {
  status: word,
  key: optional(text),
  from: optional(count),
  to: optional(count),
  verdict: optional(word),
  rule: optional(text),
  muted: optional(count),
  secret: flag,
  forcesReplacement: flag,
};

/** A tree can be deeper than a worker's stack allows for, so its nodes are checked one at a time. */
const subtree = v.custom<DiffNode>((value) => typeof value === 'object' && value !== null);

export const UNKNOWN_NODE_SCHEMA = v.object({ ...nodeBase, kind: word });

type NodeOf<K> = DiffNode & { kind: K };
const branch = shape<NodeOf<'map' | 'list'>>({
  ...nodeBase,
  kind: v.picklist(['map', 'list']),
  children: array(subtree),
});

export const NODE_SCHEMAS = new Map<unknown, v.GenericSchema>(
  Object.entries({
    value: shape<NodeOf<'value'>>({
      ...nodeBase,
      kind: v.literal('value'),
      value: v.union([text, v.null(), v.boolean(), v.pipe(v.number(), v.finite()), v.object({ exact: text })]),
      masked: flag,
    }),
    unknown: shape<NodeOf<'unknown'>>({ ...nodeBase, kind: v.literal('unknown') }),
    secret: shape<NodeOf<'secret'>>({ ...nodeBase, kind: v.literal('secret') }),
    omitted: shape<NodeOf<'omitted'>>({ ...nodeBase, kind: v.literal('omitted'), count }),
    swap: shape<NodeOf<'swap'>>({ ...nodeBase, kind: v.literal('swap'), before: subtree, after: subtree }),
    map: branch,
    list: branch,
    document: shape<NodeOf<'document'>>({
      ...nodeBase,
      kind: v.literal('document'),
      language: word,
      encoding: optional(word),
      predicted: flag,
      before: optional(text),
      after: optional(text),
      masked: flag,
      content: subtree,
    }),
  } satisfies Record<DiffNode['kind'], v.GenericSchema>),
);

export const PERMISSION_SCHEMA = shape<Permission>({
  effect: word,
  actions: array(
    shape<ActionEntry>({
      pattern: text,
      level: optional(word),
      covers: optional(
        v.object({
          counts: v.record(word as v.GenericSchema<AccessLevel>, count),
          examples: array(v.object({ name: text, level: word })),
        }),
      ),
    }),
  ),
  resources: texts,
  principals: texts,
  except: optional(array(word)),
  conditions: texts,
  traffic: optional(word),
  role: optional(text),
  witness: optional(
    shape<Witness>({
      action: text,
      resource: optional(text),
      principal: optional(text),
      context: array(v.object({ key: text, values: texts })),
      before: word,
      after: word,
      futureAction: flag,
      sentence: optional(text),
    }),
  ),
});

/** A kind of row that a later version adds names itself in `kind`. */
const permission = v.custom<Permission>((row) => v.is(PERMISSION_SCHEMA, row) || v.is(v.object({ kind: word }), row));

const comparison: Entries<Comparison> = {
  access: word,
  reason: optional(text),
  basis: optional(text),
  incomplete: optional(text),
  gained: array(permission),
  lost: array(permission),
};

const change = shape<Change>({
  id: text,
  section: word,
  address: text,
  deposed: optional(text),
  unit: optional(text),
  verdict,
  attributes: array(shape<Attribute>({ path, verdict, rule: optional(text) })),
  access: optional(word),
  causes: texts,
  action: word,
  actions: texts,
  type: text,
  module: text,
  floor: v.object({ verdict: word, rule: optional(text) }),
  tree: subtree,
  remarks: optional(texts),
  previousAddress: optional(text),
  imported: optional(v.object({ id: optional(text) })),
  triggersAction: flag,
  policies: optional(
    array(
      shape<PolicyChange>({
        ...comparison,
        path,
        kind: word,
        domain: optional(word),
        predicted: flag,
        sensitive: flag,
      }),
    ),
  ),
  cause: optional(
    shape<Cause>({
      rootIds: texts,
      parentIds: texts,
      explanation: text,
      fixes: array(fix),
      dependsOn: optional(v.object({ holder: text, target: text })),
      downloadedModule: optional(text),
      guessed: flag,
    }),
  ),
  fate: optional(v.object({ outcome: word, changeId: optional(text) })),
  rename: optional(v.object({ changeId: text, block: text })),
  references: optional(texts),
  source: optional(v.object({ file: text, line: v.number() })),
  unchanged: flag,
  recurs: optional(word),
  revised: optional(word),
});

const identity = shape<Identity>({
  ...comparison,
  address: text,
  unit: optional(text),
  kind: word,
  domain: optional(word),
  isNew: flag,
  changeIds: texts,
  byArn: optional(array(v.object({ arn: text, status: word }))),
  predicted: flag,
  sensitive: flag,
  drift: optional(shape<Comparison>(comparison)),
});

const finding = shape<Finding>({
  id: word,
  address: text,
  unit: optional(text),
  severity: word,
  title: text,
  message: text,
  fix,
  changeIds: texts,
});

const source = shape<Source>({
  unit: optional(text),
  kind: word,
  tool: word,
  version: optional(text),
  tally: v.object({ add: count, change: count, destroy: count, import: count, forget: count, invoke: count }),
  managedDelta: v.pipe(v.number(), v.safeInteger()),
  listsAllDrift: v.boolean(),
  serials: optional(array(v.number())),
  saved: flag,
});

const ruleText = shape<RuleText>({ title: text, explanation: text, assumption: text, fix: text });

export const REVIEW_SCHEMA = shape<Review>({
  format: v.literal(1),
  notices: array(
    shape<Notice>({
      id: text,
      message: text,
      unit: optional(text),
      count: optional(count),
      addresses: optional(texts),
    }),
  ),
  changes: array(change),
  identities: array(identity),
  findings: array(finding),
  uncertainties: optional(array(shape<Uncertainty>({ id: word, address: text, unit: optional(text), reason: text }))),
  domains: optional(array(word)),
  sources: v.pipe(array(source), v.nonEmpty()),
  // `v.record` would skip the key `constructor`.
  rules: v.custom<Review['rules']>((rules) => v.is(v.object({}), rules) && v.is(array(ruleText), Object.values(rules))),
  mutes: optional(
    array(
      shape<AppliedMute>({
        address: text,
        attribute: text,
        reason: text,
        type: optional(text),
        section: optional(word),
        matches: count,
      }),
    ),
  ),
  resources: optional(array(v.object({ address: text, type: text }))),
  since: optional(
    v.object({
      gone: array(v.object({ id: text, section: word, address: text, unit: optional(text), action: word, verdict })),
    }),
  ),
  shared: optional(
    shape<Shared>({
      leftOut: v.record(verdict, count),
      unchangedAttributes: v.boolean(),
      accountsReplaced: v.boolean(),
      notesLeftOut: v.boolean(),
      notes: optional(array(v.object({ changeId: text, text }))),
    }),
  ),
});
