import type { Judge, Mode } from '../diff/build';
import type { DiffNode } from '../../model/diff-tree';
import { pathOf, type Slot } from '../diff/slot';
import { comparePolicies, type PolicyContext } from '../../providers/aws/iam/compare';
import { policyKindAt, policyKindByShape } from '../../providers/aws/iam/policy-attributes';
import type { Access, PolicyChange, PolicyKind } from '../../model/access';
import { parseEmbeddedJson } from '../../base/json/embedded';
import { isText, isWithheld, UNKNOWN, UNSEEN } from '../../base/json/placeholder';
import type { Value } from '../../base/json/value';
import { isKeptAsBytes } from '../rules/fields';
import type { Subject } from '../rules/rule';
import { predictedSame, sameAccess } from '../rules/same-access';
import { drawAsJson, drawPolicy, sketchEqualPolicies } from './policy-drawing';

/** What judging the policies of one change needs, and what it finds. */
export interface PolicyDesk {
  subject: Subject;
  judge: Judge;
  context: Omit<PolicyContext, 'kind'>;
  policies: PolicyChange[];
  remarks: Set<string>;
}

const POLICY_FIELD = /polic|^content$/;
const UNPRINTED_REASON = 'The plan text does not show how this policy changes.';
const UNKNOWN_REASON = 'The new policy is known only after apply.';

/** The node for a policy, or nothing where this string is none. Each policy that differs is recorded on the desk. */
export function judgePolicy(slot: Slot, desk: PolicyDesk, mode: Mode): DiffNode | undefined {
  if (slot.document || mode === 'sketched') return undefined;
  if (slot.after === UNKNOWN) return slot.fate ? undefined : judgeUnknown(slot, desk, mode);
  if (isUnprinted(slot.before) || isUnprinted(slot.after)) return judgeUnprinted(slot, desk);
  const [before, after] = [textOf(slot.before), textOf(slot.after)];
  const held = heldKind(slot, desk.subject);
  const kind = held === 'look-alike' ? undefined : (held ?? kindByShape(slot, desk.subject));
  if (!kind || (before === undefined && after === undefined)) return undefined;
  if (slot.fate === 'unknown') recordUndecided(slot, kind, desk);
  if (before === after || slot.fate) return drawPolicy(slot, before, after, desk);

  const { access } = record(slot, kind, before, after, desk);
  const isCompared = before !== undefined && after !== undefined;
  if (access === 'same' && isCompared && mode === 'judged') {
    // Only the schema of a known holder, or an output, says that nothing reads the text as text.
    const isProven =
      held !== undefined ||
      desk.subject.change.mode === 'output' ||
      (!slot.freeForm && desk.subject.change.provider === 'aws');
    return Object.assign(sketchEqualPolicies(slot, desk.judge), {
      verdict: isProven ? 'noise' : 'likely-noise',
      rule: sameAccess.id,
    });
  }
  const isSwap = slot.before !== undefined && slot.after !== undefined;
  const node = drawPolicy(slot, before, after, desk) ?? (isSwap ? drawAsJson(slot, desk.judge) : undefined);
  if (node && mode === 'judged') node.verdict = 'real';
  return node;
}

function isUnprinted(value: Value | undefined): boolean {
  return value === UNSEEN || isWithheld(value);
}

/** Plan text withholds a sensitive policy, or the whole block around it. That is not "no policy". */
function judgeUnprinted(slot: Slot, desk: PolicyDesk): undefined {
  if (slot.before === slot.after || slot.fate === 'settled' || slot.freeForm) return;
  const { type, before, after } = desk.subject.change;
  const kind = [[], ['policy']]
    .map((below) => policyKindAt(type, [...pathOf(slot), ...below], after ?? before))
    .find(Boolean);
  if (kind && kind !== 'look-alike') recordUndecided(slot, kind, desk, UNPRINTED_REASON);
}

function judgeUnknown(slot: Slot, desk: PolicyDesk, mode: Mode): DiffNode | undefined {
  const { change, tracer } = desk.subject;
  const path = pathOf(slot);
  const held = heldKind(slot, desk.subject);
  const prediction = held === 'look-alike' || change.mode === 'data' ? undefined : tracer.predict(change, path);
  if (!prediction || 'whyNot' in prediction) {
    if (prediction) desk.remarks.add(prediction.whyNot);
    // A new bucket's or queue's own `policy` is unknown though nobody sets it.
    const isUnset = textOf(slot.before) === undefined && tracer.isConfigured(change, path) === false;
    const kind = held === 'look-alike' ? undefined : (held ?? kindByShape(slot, desk.subject));
    if (kind && !isUnset) recordUndecided(slot, kind, desk);
    return undefined;
  }

  const before = textOf(slot.before);
  const predicted = { ...slot, secret: slot.secret || prediction.sensitive };
  const kind = held ?? policyKindByShape(parseEmbeddedJson(prediction.text)?.value ?? null) ?? 'identity';
  const policy = record(predicted, kind as PolicyKind, before, prediction.text, desk);
  policy.predicted = true;
  const mayBeNoise =
    mode === 'judged' && before !== undefined && (held !== undefined || !isKeptAsBytes(slot, desk.subject));
  const isSame = mayBeNoise && policy.access === 'same';
  const node = drawPolicy(predicted, before, isSame ? before : prediction.text, desk);
  if (!node) return undefined;
  Object.assign(node, { predicted: true }, predicted.secret && { secret: true });
  if (mode !== 'judged') return node;
  return Object.assign(node, isSame ? { verdict: 'likely-noise', rule: predictedSame.id } : { verdict: 'real' });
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
  desk: PolicyDesk,
): PolicyChange {
  const comparison = comparePolicies(before, after, { kind, ...desk.context });
  const policy: PolicyChange = { path: pathOf(slot), kind, ...comparison };
  if (slot.secret) Object.assign(policy, { gained: [], lost: [], sensitive: true });
  desk.policies.push(policy);
  return policy;
}

function recordUndecided(slot: Slot, kind: PolicyKind, desk: PolicyDesk, reason = UNKNOWN_REASON): void {
  desk.policies.push({ path: pathOf(slot), kind, access: 'undecided', reason, gained: [], lost: [] });
}

/** The joint direction of several policies. */
export function combineAccess(policies: PolicyChange[]): Access | undefined {
  const answers = new Set(policies.map(({ access }) => access));
  if (answers.has('undecided')) return 'undecided';
  if (answers.size > 1) answers.delete('same');
  return answers.size > 1 ? 'mixed' : [...answers][0];
}
