import { parseEmbeddedJson } from '../../../base/json/embedded';
import { isText, isWithheld, UNKNOWN, UNSEEN } from '../../../base/json/placeholder';
import type { Value } from '../../../base/json/value';
import { planIndex } from '../../../config/plan-index';
import type { Mode } from '../../../engine/diff/build';
import { pathOf, type Slot } from '../../../engine/diff/slot';
import type { ChangeInProgress } from '../../../engine/judge/context';
import { isKeptAsBytes } from '../../../engine/rules/fields';
import type { Subject } from '../../../engine/rules/rule';
import type { PolicyChange, PolicyKind } from '../../../model/access';
import { computedAt } from '../../../model/computed';
import type { DiffNode } from '../../../model/diff-tree';
import { FRAGMENT } from '../../../read/notices';
import { likelyPolicy } from '../documents/likely';
import { predictorOf } from '../documents/predict';
import { partitionOf } from '../partition';
import { policyKindAt, policyKindByShape } from '../policy-attributes';
import { predictedInFragment, predictedSame, sameAccess } from '../rules/same-access';
import { CATALOGUE } from './catalogue';
import type { PolicyContext } from './compare';
import { comparerOf } from './comparer';
import { drawAsJson, drawDifferentPolicies, drawPolicy, sketchEqualPolicies } from './draw';
import { addLikelyGains } from './likely-gains';

const POLICY_FIELD = /polic|^content$/;
const UNPRINTED_REASON = 'The plan text does not show how this policy changes.';
const UNKNOWN_REASON = 'The new policy is known only after apply.';

/** The node for a policy, or nothing where this string is none. Each policy that differs is recorded with its change. */
export function judgePolicy(slot: Slot, current: ChangeInProgress, mode: Mode): DiffNode | undefined {
  if (slot.document || mode === 'sketched') return undefined;
  if (slot.after === UNKNOWN) return slot.fate ? undefined : judgeUnknown(slot, current, mode);
  if (isUnprinted(slot.before) || isUnprinted(slot.after)) return judgeUnprinted(slot, current);
  const [before, after] = [textOf(slot.before), textOf(slot.after)];
  const held = heldKind(slot, current.subject);
  const kind = held === 'look-alike' ? undefined : (held ?? kindByShape(slot, current.subject));
  if (!kind || (before === undefined && after === undefined)) return undefined;
  if (slot.fate === 'unknown') recordUndecided(slot, kind, current);
  if (before === after && computedAt(current.subject.change, pathOf(slot))) record(slot, kind, before, after, current);
  if (before === after || slot.fate) return drawPolicy(slot, before, after, current);

  const { access } = record(slot, kind, before, after, current);
  const isCompared = before !== undefined && after !== undefined;
  if (access === 'same' && isCompared && mode === 'judged') {
    // Only the schema of a known holder, or an output, says that nothing reads the text as text.
    const isProven =
      held !== undefined ||
      current.subject.change.mode === 'output' ||
      (!slot.freeForm && current.subject.change.provider === 'aws');
    return Object.assign(sketchEqualPolicies(slot, current.judge), {
      verdict: isProven ? 'noise' : 'likely-noise',
      rule: sameAccess.id,
    });
  }
  const isSwap = slot.before !== undefined && slot.after !== undefined;
  const node =
    isCompared && access !== 'same' && access !== 'undecided'
      ? drawDifferentPolicies(slot, before, after, current)
      : (drawPolicy(slot, before, after, current) ?? (isSwap ? drawAsJson(slot, current.judge) : undefined));
  if (node && mode === 'judged') node.verdict = 'real';
  return node;
}

function isUnprinted(value: Value | undefined): boolean {
  return value === UNSEEN || isWithheld(value);
}

/** Plan text withholds a sensitive policy, or the whole block around it. That is not "no policy". */
function judgeUnprinted(slot: Slot, current: ChangeInProgress): undefined {
  if (slot.before === slot.after || slot.fate === 'settled' || slot.freeForm) return;
  const { type, before, after } = current.subject.change;
  const kind = [[], ['policy']]
    .map((below) => policyKindAt(type, [...pathOf(slot), ...below], after ?? before))
    .find(Boolean);
  if (kind && kind !== 'look-alike') recordUndecided(slot, kind, current, UNPRINTED_REASON);
}

function judgeUnknown(slot: Slot, current: ChangeInProgress, mode: Mode): DiffNode | undefined {
  const { change, input, tracer } = current.subject;
  const path = pathOf(slot);
  const held = heldKind(slot, current.subject);
  // A new bucket's or queue's own `policy` is unknown though nobody sets it. A string is never a dynamic block.
  const body = held && path.length === 1 ? planIndex(input).blockOf(change)?.body : undefined;
  if (body && body.get(slot.name) === undefined && textOf(slot.before) === undefined) return undefined;
  const prediction =
    held === 'look-alike' || change.mode === 'data' ? undefined : predictorOf(input).predict(change, path);
  if (!prediction || 'whyNot' in prediction) {
    if (prediction) current.remarks.add(prediction.whyNot);
    const kind = held === 'look-alike' ? undefined : (held ?? kindByShape(slot, current.subject));
    if (!kind || (textOf(slot.before) === undefined && tracer.isConfigured(change, path) === false)) return undefined;
    const texts = { before: textOf(slot.before), likely: likelyPolicy(input, change, path) };
    const policy = recordUndecided(slot, kind, current);
    if (slot.secret && texts.likely) policy.sensitive = true;
    addLikelyGains(policy, texts, contextOf(current));
    return undefined;
  }

  const before = textOf(slot.before);
  const predicted = { ...slot, secret: slot.secret || prediction.sensitive };
  const kind = held ?? policyKindByShape(parseEmbeddedJson(prediction.text)?.value ?? null) ?? 'identity';
  const policy = record(predicted, kind as PolicyKind, before, prediction.text, current);
  policy.predicted = true;
  addLikelyGains(
    policy,
    { before, predicted: prediction.text, likely: likelyPolicy(input, change, path) },
    contextOf(current),
  );
  const mayBeNoise =
    mode === 'judged' && before !== undefined && (held !== undefined || !isKeptAsBytes(slot, current.subject));
  const isSame = mayBeNoise && policy.access === 'same';
  const node = drawPolicy(predicted, before, isSame ? before : prediction.text, current);
  if (!node) return undefined;
  Object.assign(node, { predicted: true }, predicted.secret && { secret: true });
  if (mode !== 'judged') return node;
  const rule = input.notices.includes(FRAGMENT) ? predictedInFragment : predictedSame;
  return Object.assign(node, isSame ? { verdict: 'likely-noise', rule: rule.id } : { verdict: 'real' });
}

/** Providers write an empty string for "no policy". */
function textOf(value: Value | undefined): string | undefined {
  return isText(value) && value !== '' ? value : undefined;
}

function heldKind(slot: Slot, { change }: Subject): PolicyKind | 'look-alike' | undefined {
  if (slot.freeForm || !POLICY_FIELD.test(slot.name)) return undefined;
  return policyKindAt(change.type, pathOf(slot), change.after ?? change.before);
}

function kindByShape(slot: Slot, subject: Subject): PolicyKind | undefined {
  const texts = [textOf(slot.before), textOf(slot.after)].filter((text) => text !== undefined);
  if (!texts.length || !texts.every((text) => text.includes('"Statement"')) || isKeptAsBytes(slot, subject))
    return undefined;
  const kinds = texts.map((text) => policyKindByShape(parseEmbeddedJson(text)?.value ?? null));
  return kinds.every(Boolean) ? kinds.at(-1) : undefined;
}

function record(
  slot: Slot,
  kind: PolicyKind,
  before: string | undefined,
  after: string | undefined,
  current: ChangeInProgress,
): PolicyChange {
  const comparison = comparerOf(current.tables).compare(before, after, Object.assign(contextOf(current), { kind }));
  const policy: PolicyChange = { path: pathOf(slot), kind, ...comparison };
  if (slot.secret) Object.assign(policy, { gained: [], lost: [], sensitive: true });
  current.policies.push(policy);
  return policy;
}

function recordUndecided(
  slot: Slot,
  kind: PolicyKind,
  current: ChangeInProgress,
  reason = UNKNOWN_REASON,
): PolicyChange {
  const policy: PolicyChange = { path: pathOf(slot), kind, access: 'undecided', reason, gained: [], lost: [] };
  current.policies.push(policy);
  return policy;
}

function contextOf({ subject, tables }: ChangeInProgress): Omit<PolicyContext, 'kind'> {
  return { resourceType: subject.change.type, catalogue: tables.get(CATALOGUE), partition: partitionOf(subject.input) };
}
