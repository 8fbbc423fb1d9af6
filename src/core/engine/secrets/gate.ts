/** The one gate: nothing is stored, shown or sent that has not passed through here. */
import type { Path } from '../../base/json/value';
import type { Comparison, Identity, Permission, PolicyChange } from '../../model/access';
import { childrenOf, type DiffNode } from '../../model/diff-tree';
import type { Change, Review } from '../../model/review';
import { attributesOf } from '../../model/verdict';
import { MASK } from './masks';
import { suspicionOf, UNNAMED } from './names';
import { withEchoMarked } from './nodes';
import { TreeRedactor } from './tree';
import type { Secrets } from './types';

/** Fields that hold addresses or Plansift's own words. Any other string, in a field added later too, is scrubbed. */
const OWN_FIELDS = new Set(
  `id address addresses unit deposed previousAddress type module causes changeId changeIds rootIds parentIds
  rename section verdict floor access kind effect level except status outcome severity title covers`.split(/\s+/),
);

const CHANGE_FIELDS_APART = new Set([
  ...OWN_FIELDS,
  'references',
  'action',
  'actions',
  'tree',
  'attributes',
  'imported',
  'policies',
]);

export function redactTree(tree: DiffNode, secrets: Secrets): DiffNode {
  return new TreeRedactor(secrets).redact(withEchoMarked(tree), UNNAMED);
}

export function redactReview(review: Review, secrets: Secrets): Review {
  const redactor = new TreeRedactor(secrets);
  const changes = review.changes.map((change) => redactChange(change, redactor, secrets));
  const withSecretPolicy = new Set(
    changes.flatMap(({ id, policies }) => (policies?.some((each) => each.sensitive) ? [id] : [])),
  );
  const withSafeAddress = addressScrubber(secrets);
  return {
    ...review,
    changes,
    notices: scrubbed(review.notices, secrets),
    findings: scrubbed(review.findings, secrets).map(withSafeAddress),
    identities: review.identities.map(withSafeAddress).map((identity) =>
      redactIdentity(
        identity,
        identity.changeIds.some((id) => withSecretPolicy.has(id)),
        secrets,
      ),
    ),
  };
}

/** An identity without a resource goes by `role/NAME`, and that name is a value. Two such never come to read alike. */
function addressScrubber(secrets: Secrets): <T extends { address: string }>(holder: T) => T {
  const masks = new Map<string, string>();
  return (holder) => {
    const { address } = holder;
    const kind = /^(?:role|user|group)\//.exec(address)?.[0];
    if (!kind || !secrets.foundIn(address)) return holder;
    const mask = masks.get(address) ?? `${kind}${MASK.same} ${masks.size + 1}`;
    masks.set(address, mask);
    return { ...holder, address: mask };
  };
}

function redactChange(change: Change, redactor: TreeRedactor, secrets: Secrets): Change {
  const { section, address, type, imported, policies, references } = change;
  const setting = section === 'output' ? { name: address, suspicion: suspicionOf(address) } : UNNAMED;
  const tree = redactor.redact(withEchoMarked(change.tree), setting);
  const redacted = { ...scrubbed(change, secrets, CHANGE_FIELDS_APART), tree };
  if (tree !== change.tree) redacted.attributes = attributesOf(tree);
  if (imported?.id)
    redacted.imported = { id: secrets.hasSecretImportId(type) ? MASK.same : secrets.scrub(imported.id) };
  // A reference is made of names, but for the keys that the configuration spells out.
  if (references) redacted.references = references.map((text) => (text.includes('"') ? secrets.scrub(text) : text));
  if (policies) redacted.policies = policies.map((policy) => redactPolicy(policy, change.tree, tree, secrets));
  return redacted;
}

function redactPolicy(policy: PolicyChange, clear: DiffNode, redacted: DiffNode, secrets: Secrets): PolicyChange {
  const { kind, predicted } = policy;
  const { path, isSecret } = follow(policy.path, clear, redacted, secrets);
  if (!isSecret && !policy.sensitive) return { ...policy, ...redactComparison(policy, secrets), path };
  return { ...directionOf(policy), path, kind, ...(predicted && { predicted }), sensitive: true };
}

/** The path in the redacted tree's keys. It ends early at a secret, since the keys inside that are secret too. */
function follow(path: Path, clear: DiffNode, redacted: DiffNode, secrets: Secrets): { path: Path; isSecret: boolean } {
  if (redacted.kind === 'secret') return { path: [], isSecret: true };
  if (path.length === 0 && clear.kind !== 'swap') return { path, isSecret: false };
  const [step, ...rest] = path;
  const twins = childrenOf(redacted);
  const isTransparent = clear.kind === 'swap' || clear.kind === 'document';
  const ways: { path: Path; isSecret: boolean }[] = [];
  childrenOf(clear).forEach((child, index) => {
    const twin = twins[index] as DiffNode;
    if (isTransparent) ways.push(follow(path, child, twin, secrets));
    else if (step !== undefined && (child.key ?? child.to ?? child.from) === step) {
      const below = follow(rest, child, twin, secrets);
      ways.push({ ...below, path: [twin.key ?? step, ...below.path] });
    }
  });
  return ways.find((way) => way.isSecret) ?? ways[0] ?? { path: scrubbed(path, secrets), isSecret: false };
}

function redactIdentity(identity: Identity, hasSecretPolicy: boolean, secrets: Secrets): Identity {
  const { address, unit, kind, changeIds, predicted, byArn, drift } = identity;
  if (identity.sensitive || hasSecretPolicy) {
    return {
      ...directionOf(identity),
      address,
      kind,
      changeIds,
      sensitive: true,
      ...(unit !== undefined && { unit }),
      ...(predicted && { predicted }),
      ...(drift && { drift: directionOf(drift) }),
    };
  }
  return {
    ...identity,
    ...redactComparison(identity, secrets),
    ...(byArn && { byArn: scrubbed(byArn, secrets) }),
    ...(drift && { drift: redactComparison(drift, secrets) }),
  };
}

function directionOf({ access }: Comparison): Comparison {
  return { access, gained: [], lost: [] };
}

function redactComparison(
  { access, reason, basis, gained, lost, incomplete }: Comparison,
  secrets: Secrets,
): Comparison {
  const redactRow = (row: Permission): Permission => {
    const safe = scrubbed(row, secrets);
    // A witness is made from the row's values with wildcards filled in, so it can hold a secret that no longer matches.
    if (safe !== row) delete safe.witness;
    return safe;
  };
  return {
    access,
    ...(reason && { reason: secrets.scrub(reason) }),
    ...(basis && { basis: secrets.scrub(basis) }),
    gained: gained.map(redactRow),
    lost: lost.map(redactRow),
    ...(incomplete && { incomplete }),
  };
}

/** Plain data with its strings scrubbed, or the data itself if none holds a secret. */
function scrubbed<T>(data: T, secrets: Secrets, skipped = OWN_FIELDS): T {
  if (typeof data === 'string') return secrets.scrub(data) as T;
  if (typeof data !== 'object' || data === null) return data;
  let copy: T | undefined;
  for (const field in data) {
    const safe = skipped.has(field) ? data[field] : scrubbed(data[field], secrets);
    if (safe !== data[field]) (copy ??= (Array.isArray(data) ? [...data] : { ...data }) as T)[field] = safe;
  }
  return copy ?? data;
}
