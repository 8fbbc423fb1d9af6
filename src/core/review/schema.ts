/** The shape of a Review of format 1. A field that a later version adds is allowed, and is not looked at. */
import * as v from 'valibot';
import type { Cause } from '../engine/causes/types';
import type { DiffNode } from '../model/diff-tree';
import { FINDING_IDS, type Finding } from '../model/finding';
import type { ActionEntry, Comparison, Identity, Permission, PolicyChange, Witness } from '../model/access';
import type { AppliedMute, Attribute, Change, Notice, Review, RuleText, Shared, Source } from '../model/review';

/** Asks for every field of `T`, so that the compiler notices one that is added to the type and not here. */
type Entries<T> = { [K in keyof Required<T>]: v.GenericSchema<T[K]> };

function shape<T>(entries: Entries<T>): v.GenericSchema<T> {
  return v.object(entries as v.ObjectEntries) as v.GenericSchema as v.GenericSchema<T>;
}

const { array, optional, picklist } = v;
const text = v.string();
const texts = array(text);
const flag = optional(v.literal(true));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const path = array(v.union([text, count]));

const judged = picklist(['real', 'state-only', 'likely-noise', 'noise']);
const verdict = picklist([...judged.options, 'muted']);
const section = picklist(['plan', 'drift', 'output']);
const action = picklist([
  'create',
  'update',
  'delete',
  'replace',
  'read',
  'forget',
  'move',
  'import',
  'invoke',
  'other',
]);
const access = picklist(['same', 'wider', 'narrower', 'mixed', 'undecided']);
const decision = picklist(['deny', 'none', 'allow']);
const level = picklist(['list', 'read', 'write', 'tagging', 'permissions management']);
const fix = v.object({ text, code: optional(text) });

const nodeBase = {
  status: picklist(['same', 'added', 'removed', 'changed']),
  key: optional(text),
  from: optional(count),
  to: optional(count),
  verdict: optional(judged),
  rule: optional(text),
  muted: optional(count),
  secret: flag,
  forcesReplacement: flag,
};

/** A tree can be deeper than a worker's stack allows for, so its nodes are checked one at a time. */
const subtree = v.custom<DiffNode>((value) => typeof value === 'object' && value !== null);

type NodeOf<K> = DiffNode & { kind: K };
const branch = shape<NodeOf<'map' | 'list'>>({
  ...nodeBase,
  kind: picklist(['map', 'list']),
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
      language: picklist(['policy', 'json', 'yaml', 'xml', 'pem', 'text']),
      encoding: optional(picklist(['base64', 'gzip+base64'])),
      predicted: flag,
      before: optional(text),
      after: optional(text),
      masked: flag,
      content: subtree,
    }),
  } satisfies Record<DiffNode['kind'], v.GenericSchema>),
);

const permission = shape<Permission>({
  effect: picklist(['Allow', 'Deny']),
  actions: array(
    shape<ActionEntry>({
      pattern: text,
      level: optional(level),
      covers: optional(v.object({ counts: v.record(level, count), examples: array(v.object({ name: text, level })) })),
    }),
  ),
  resources: texts,
  principals: texts,
  except: optional(array(picklist(['actions', 'resources', 'principals']))),
  conditions: texts,
  witness: optional(
    shape<Witness>({
      action: text,
      resource: optional(text),
      principal: optional(text),
      context: array(v.object({ key: text, values: texts })),
      before: decision,
      after: decision,
      futureAction: flag,
    }),
  ),
});

const comparison: Entries<Comparison> = {
  access,
  reason: optional(text),
  basis: optional(text),
  incomplete: optional(text),
  gained: array(permission),
  lost: array(permission),
};

const change = shape<Change>({
  id: text,
  section,
  address: text,
  deposed: optional(text),
  unit: optional(text),
  verdict,
  attributes: array(shape<Attribute>({ path, verdict, rule: optional(text) })),
  access: optional(access),
  causes: texts,
  action,
  actions: texts,
  type: text,
  module: text,
  floor: v.object({ verdict: judged, rule: optional(text) }),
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
        kind: picklist(['identity', 'trust', 'resource', 'ceiling']),
        predicted: flag,
        sensitive: flag,
      }),
    ),
  ),
  cause: optional(shape<Cause>({ rootIds: texts, parentIds: texts, explanation: text, fixes: array(fix) })),
  fate: optional(
    v.object({ outcome: picklist(['reverted', 'partly-reverted', 'overwritten', 'left']), changeId: optional(text) }),
  ),
  rename: optional(v.object({ changeId: text, block: text })),
  references: optional(texts),
  unchanged: flag,
  recurs: optional(picklist(['applied', 'repeated'])),
  revised: optional(picklist(['new', 'different'])),
});

const identity = shape<Identity>({
  ...comparison,
  address: text,
  unit: optional(text),
  kind: picklist(['role', 'user', 'group']),
  changeIds: texts,
  byArn: optional(array(v.object({ arn: text, status: picklist(['attached', 'detached', 'kept', 'unknown']) }))),
  predicted: flag,
  sensitive: flag,
  drift: optional(shape<Comparison>(comparison)),
});

const finding = shape<Finding>({
  id: picklist(FINDING_IDS),
  address: text,
  unit: optional(text),
  severity: picklist(['critical', 'high', 'medium', 'advice']),
  title: text,
  message: text,
  fix,
  changeIds: texts,
});

const source = shape<Source>({
  unit: optional(text),
  kind: picklist(['plan', 'text', 'stream', 'states', 'state']),
  tool: picklist(['terraform', 'opentofu']),
  version: optional(text),
  tally: v.object({ add: count, change: count, destroy: count, import: count, forget: count, invoke: count }),
  managedDelta: v.pipe(v.number(), v.safeInteger()),
  listsAllDrift: v.boolean(),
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
        section: optional(section),
        matches: count,
      }),
    ),
  ),
  resources: optional(array(v.object({ address: text, type: text }))),
  since: optional(
    v.object({ gone: array(v.object({ id: text, section, address: text, unit: optional(text), action, verdict })) }),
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
