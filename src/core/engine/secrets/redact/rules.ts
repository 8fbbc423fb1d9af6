/**
 * What redaction does with each field of a Review. A new field needs a line here: `scrubbed` for a string that may
 * quote the input, `unchanged` for addresses, ids and Plansift's own words, `listOf` and `fields` for what holds more.
 */
import type { Comparison, Identity, Permission, PolicyChange } from '../../../model/access';
import type { Fix } from '../../../model/cause';
import type { Finding } from '../../../model/finding';
import type { Change, Notice, Review, RuleText, Source } from '../../../model/review';
import { fields, listOf, recordOf, scrubbed, unchanged, type FieldRules, type Redaction } from './fields';

/** For the fields that `review.ts` redacts itself, since they depend on others. */
function redactedApart<T>(value: T): T {
  return value;
}

const texts = listOf(scrubbed);
const fix = fields<Fix>({ text: scrubbed, code: scrubbed });

const row = fields<Permission>({
  effect: unchanged,
  actions: listOf(
    fields({
      pattern: scrubbed,
      level: unchanged,
      covers: fields({
        counts: recordOf<number>(unchanged),
        examples: listOf(fields({ name: unchanged, level: unchanged })),
      }),
    }),
  ),
  resources: texts,
  principals: texts,
  except: unchanged,
  traffic: unchanged,
  role: scrubbed,
  conditions: texts,
  witness: fields({
    action: scrubbed,
    resource: scrubbed,
    principal: scrubbed,
    context: listOf(fields({ key: scrubbed, values: texts })),
    before: unchanged,
    after: unchanged,
    futureAction: unchanged,
    sentence: scrubbed,
  }),
});

/** A witness is made from the row's values with wildcards filled in, so it can hold a secret that no longer matches. */
const permission: Redaction<Permission> = (clear, secrets) => {
  const safe = row(clear, secrets);
  if (safe !== clear) delete safe.witness;
  return safe;
};

const COMPARISON: FieldRules<Comparison> = {
  access: unchanged,
  reason: scrubbed,
  basis: scrubbed,
  gained: listOf(permission),
  lost: listOf(permission),
  incomplete: scrubbed,
};

/** A sensitive policy keeps only its `unchanged` fields. */
export const POLICY: FieldRules<PolicyChange> = {
  domain: unchanged,
  ...COMPARISON,
  path: redactedApart,
  kind: unchanged,
  predicted: unchanged,
  sensitive: unchanged,
};

/** An identity with a sensitive policy keeps only its `unchanged` fields. */
export const IDENTITY: FieldRules<Identity> = {
  domain: unchanged,
  isNew: unchanged,
  ...COMPARISON,
  address: unchanged,
  unit: unchanged,
  kind: unchanged,
  changeIds: unchanged,
  byArn: listOf(fields({ arn: scrubbed, status: unchanged })),
  predicted: unchanged,
  sensitive: unchanged,
  drift: fields(COMPARISON),
};

export const CHANGE: FieldRules<Change> = {
  id: unchanged,
  section: unchanged,
  address: unchanged,
  deposed: unchanged,
  unit: unchanged,
  verdict: unchanged,
  attributes: redactedApart,
  access: unchanged,
  causes: unchanged,
  action: unchanged,
  actions: unchanged,
  type: unchanged,
  module: unchanged,
  floor: fields({ verdict: unchanged, rule: unchanged }),
  tree: redactedApart,
  remarks: texts,
  previousAddress: unchanged,
  imported: fields({ id: scrubbed }),
  triggersAction: unchanged,
  policies: redactedApart,
  cause: fields({
    rootIds: unchanged,
    parentIds: unchanged,
    dependsOn: fields({ holder: unchanged, target: unchanged }),
    downloadedModule: unchanged,
    guessed: unchanged,
    explanation: scrubbed,
    fixes: listOf(fix),
  }),
  fate: fields({ outcome: unchanged, changeId: unchanged }),
  rename: fields({ changeId: unchanged, block: unchanged }),
  // A reference is made of names, but for the keys that the configuration spells out.
  references: listOf((text, secrets) => (text.includes('"') ? secrets.scrub(text) : text)),
  unchanged,
  source: fields({ file: unchanged, line: unchanged }),
  revised: unchanged,
  recurs: unchanged,
};

const finding = fields<Finding>({
  id: unchanged,
  address: unchanged,
  unit: unchanged,
  severity: unchanged,
  title: unchanged,
  message: scrubbed,
  fix,
  changeIds: unchanged,
});

const notice = fields<Notice>({
  id: unchanged,
  message: scrubbed,
  unit: unchanged,
  count: unchanged,
  addresses: unchanged,
});

const source = fields<Source>({
  unit: unchanged,
  kind: unchanged,
  tool: unchanged,
  version: unchanged,
  tally: recordOf<number>(unchanged),
  managedDelta: unchanged,
  listsAllDrift: unchanged,
  serials: unchanged,
  saved: unchanged,
});

/** For the fields that are set later, from Reviews that are redacted already and from what the user writes. */
function setAfterRedaction(): never {
  throw new Error('A review is redacted before it is muted, compared or shared.');
}

export const REVIEW: FieldRules<Review> = {
  format: unchanged,
  uncertainties: listOf(fields({ id: unchanged, address: unchanged, unit: unchanged, reason: scrubbed })),
  domains: unchanged,
  notices: listOf(notice),
  changes: redactedApart,
  identities: redactedApart,
  findings: listOf(finding),
  sources: listOf(source),
  rules: recordOf(
    fields<RuleText>({ title: unchanged, explanation: unchanged, assumption: unchanged, fix: unchanged }),
  ),
  resources: listOf(fields({ address: unchanged, type: unchanged })),
  mutes: setAfterRedaction,
  since: setAfterRedaction,
  shared: setAfterRedaction,
};
