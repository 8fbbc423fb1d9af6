/** Takes the secrets out of a Review. Nothing is stored, shown or sent that has not passed through here. */
import { oncePerText } from '../../../base/collections';
import type { Path } from '../../../base/json/value';
import type { Comparison, Identity, PolicyChange } from '../../../model/access';
import { childrenOf, type DiffNode } from '../../../model/diff-tree';
import type { Change, Review } from '../../../model/review';
import { attributesOf } from '../../../model/verdict';
import { MASK } from '../masks';
import { suspicionOf, UNNAMED } from '../names';
import { fields, unchangedFields } from './fields';
import { CHANGE, IDENTITY, POLICY, REVIEW } from './rules';
import { withEchoMarked } from './nodes';
import { TreeRedactor } from './tree';
import type { Secrets } from '../types';

const reviewFields = fields(REVIEW);
const changeFields = fields(CHANGE);
const policyFields = fields(POLICY);
const identityFields = fields(IDENTITY);

export function redactTree(tree: DiffNode, secrets: Secrets): DiffNode {
  return new TreeRedactor(secrets).redact(withEchoMarked(tree), UNNAMED);
}

export function redactReview(review: Review, known: Secrets): Review {
  const secrets = scrubbingOnce(known);
  const redactor = new TreeRedactor(secrets);
  const changes = review.changes.map((change) => redactChange(change, redactor, secrets));
  const withSecretPolicy = new Set(
    changes.flatMap(({ id, policies }) => (policies?.some((each) => each.sensitive) ? [id] : [])),
  );
  const withSafeAddress = addressScrubber(secrets);
  const safe = reviewFields(review, secrets);
  return {
    ...safe,
    changes,
    findings: safe.findings.map(withSafeAddress),
    ...(safe.uncertainties && { uncertainties: safe.uncertainties.map(withSafeAddress) }),
    identities: review.identities.map(withSafeAddress).map((identity) =>
      redactIdentity(
        identity,
        identity.changeIds.some((id) => withSecretPolicy.has(id)),
        secrets,
      ),
    ),
  };
}

/** Thousands of changes have the same remarks, causes and actions. No secret may be added while this is in use. */
function scrubbingOnce(secrets: Secrets): Secrets {
  return {
    spansIn: (text) => secrets.spansIn(text),
    foundIn: (text) => secrets.foundIn(text),
    scrub: oncePerText((text) => secrets.scrub(text)),
    hasSecretImportId: (type) => secrets.hasSecretImportId(type),
  };
}

/** An identity without a resource goes by `role/NAME` or its name in the cloud, and that is a value. Masked ones are numbered, to tell them apart. */
function addressScrubber(secrets: Secrets): <T extends { address: string; domain?: string }>(item: T) => T {
  const masks = new Map<string, string>();
  return (item) => {
    const { address } = item;
    const kind = /^(?:role|user|group)\//.exec(address)?.[0] ?? (item.domain && '');
    if (kind === undefined || !secrets.foundIn(address)) return item;
    const mask = masks.get(address) ?? `${kind}${MASK.same} ${masks.size + 1}`;
    masks.set(address, mask);
    return { ...item, address: mask };
  };
}

function redactChange(change: Change, redactor: TreeRedactor, secrets: Secrets): Change {
  const { section, address, type, imported, policies } = change;
  const place = section === 'output' ? { name: address, suspicion: suspicionOf(address) } : UNNAMED;
  const tree = redactor.redact(withEchoMarked(change.tree), place);
  const redacted = { ...changeFields(change, secrets), tree };
  if (tree !== change.tree) redacted.attributes = attributesOf(tree);
  if (imported?.id && secrets.hasSecretImportId(type)) redacted.imported = { id: MASK.same };
  if (policies) redacted.policies = policies.map((policy) => redactPolicy(policy, change.tree, tree, secrets));
  return redacted;
}

function redactPolicy(policy: PolicyChange, clear: DiffNode, redacted: DiffNode, secrets: Secrets): PolicyChange {
  const { path, isSecret } = follow(policy.path, clear, redacted, secrets);
  if (!isSecret && !policy.sensitive) return { ...policyFields(policy, secrets), path };
  const { kind, predicted } = policy;
  return {
    ...directionOf(policy),
    path,
    kind,
    ...(predicted && { predicted }),
    sensitive: true,
    ...unchangedFields(policy, POLICY),
  };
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
  return (
    ways.find((way) => way.isSecret) ??
    ways[0] ?? { path: path.map((step) => (typeof step === 'string' ? secrets.scrub(step) : step)), isSecret: false }
  );
}

function redactIdentity(identity: Identity, hasSecretPolicy: boolean, secrets: Secrets): Identity {
  if (!identity.sensitive && !hasSecretPolicy) return identityFields(identity, secrets);
  const { address, kind, changeIds, drift } = identity;
  return {
    ...directionOf(identity),
    address,
    kind,
    changeIds,
    sensitive: true,
    ...unchangedFields(identity, IDENTITY),
    ...(drift && { drift: directionOf(drift) }),
  };
}

function directionOf({ access }: Comparison): Comparison {
  return { access, gained: [], lost: [] };
}
