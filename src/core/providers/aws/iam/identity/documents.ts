/** The text of the policies that an identity can hold. */
import { remember } from '../../../../base/collections';
import { holdsUnknown, isPlaceholder, isWithheld, UNKNOWN } from '../../../../base/json/placeholder';
import { member, valueAt, type Path } from '../../../../base/json/value';
import { listed } from '../../../../base/listed';
import { isMarked, textOf, type Resource, type Side } from '../../../../engine/access/resource';
import { likelyPolicy, type LikelyPolicy } from '../../documents/likely';
import { computedAt } from '../../../../model/computed';
import { predictorOf } from '../../documents/predict';

export interface PolicyDocument {
  resource: Resource;
  path: Path;
  /** Missing where the input does not show it. */
  text?: string;
  /** For a text that is not shown: it may differ from the other side's. */
  differs?: boolean;
  predicted?: boolean;
  /** What it probably holds, where it cannot be predicted in full. Never grounds for a verdict. */
  likely?: LikelyPolicy;
  sensitive: boolean;
}

/** One policy of an identity, across the period. */
export interface HeldPolicy {
  key: string;
  held: Record<Side, boolean>;
  /** Missing where it is not held, or counts only by its ARN or name. */
  before?: PolicyDocument;
  after?: PolicyDocument;
}

/** The text of a policy, from its document or else by its key. */
export type TextOf = (document: PolicyDocument | undefined, key: string) => string | undefined;

export function documentAt(resource: Resource, side: Side, path: Path): PolicyDocument {
  const value = valueAt(resource[side], path);
  const sensitive = isMarked(resource, ...path) || isWithheld(value);
  if (typeof value === 'string' && !isPlaceholder(value)) {
    const isAssumed = side === 'after' && resource.source && computedAt(resource.source, path)?.lookups.length;
    return { resource, path, text: value, sensitive, ...(isAssumed && { predicted: true }) };
  }
  if (value !== UNKNOWN) {
    return { resource, path, differs: valueAt(resource.before, path) !== valueAt(resource.after, path), sensitive };
  }
  const prediction = resource.source && predictorOf(resource.unit.input).predict(resource.source, path);
  const likely = resource.source && likelyPolicy(resource.unit.input, resource.source, path);
  const guess = { resource, path, likely, sensitive: sensitive || likely?.sensitive === true };
  if (!prediction || !('text' in prediction)) return { ...guess, differs: true };
  return { ...guess, text: prediction.text, predicted: true, sensitive: guess.sensitive || prediction.sensitive };
}

/** For findings, which need only a part of a policy. */
export function bestText({ likely, text }: PolicyDocument): string | undefined {
  return likely?.text ?? text;
}

/** What a finding says of a text that the plan does not hold. */
export function guessAbout({ likely, predicted }: PolicyDocument): string | undefined {
  if (likely) return `That is a guess: its policy likely takes ${listed(likely.documents)}.`;
  return predicted ? 'That is a prediction: the policy is known only after apply.' : undefined;
}

export function sameDocument(a: PolicyDocument | undefined, b: PolicyDocument | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.text === undefined) return b.text === undefined && a.resource === b.resource && !a.differs && !b.differs;
  return a.text === b.text && !holdsUnknown(a.text);
}

/** The key of a managed policy: its ARN, or its address while it has none. */
export function policyKey(policy: Resource, side: Side): string {
  const known = textOf(policy[side], 'arn') ?? (policy.instance.mode === 'managed' && textOf(policy[side], 'id'));
  if (known) return known;
  const keepsArn = ['name', 'path'].every((name) => member(policy.before, name) === member(policy.after, name));
  return keepsArn && side === 'after' && policy.before !== null ? policyKey(policy, 'before') : policy.instance.address;
}

export interface ManagedPolicies {
  documentOf(key: string, side: Side): PolicyDocument | undefined;
  resourceOf(key: string, side: Side): Resource | undefined;
}

const CUSTOMER_POLICY = /^arn:[^:]+:iam::\d+:policy(\/.+)$/;

export function indexPolicies(resources: Resource[]): ManagedPolicies {
  const byKey = { before: new Map<string, Resource>(), after: new Map<string, Resource>() };
  const documents = { before: new Map<Resource, PolicyDocument>(), after: new Map<Resource, PolicyDocument>() };
  const pendingByName = new Map<string, Resource>();
  for (const policy of resources) {
    const { type, mode, address, deposed } = policy.instance;
    if (type !== 'aws_iam_policy' || deposed !== undefined) continue;
    for (const side of ['before', 'after'] as const) {
      if (policy[side] === null) continue;
      const key = policyKey(policy, side);
      // A data source only repeats a policy; the resource says what becomes of it.
      if (mode === 'managed' || !byKey[side].has(key)) byKey[side].set(key, policy);
      const name = key === address && textOf(policy.after, 'name');
      if (name) pendingByName.set(`${textOf(policy.after, 'path') ?? '/'}${name}`, policy);
    }
  }
  // The configuration may spell out the ARN of a policy that does not exist yet.
  const resourceOf = (key: string, side: Side): Resource | undefined =>
    byKey[side].get(key) ?? (side === 'after' ? pendingByName.get(CUSTOMER_POLICY.exec(key)?.[1] ?? '') : undefined);
  return {
    resourceOf,
    documentOf(key, side) {
      const policy = resourceOf(key, side);
      if (!policy || (policy.instance.mode === 'data' && !textOf(policy[side], 'policy'))) return undefined;
      return remember(documents[side], policy, () => documentAt(policy, side, ['policy']));
    },
  };
}
