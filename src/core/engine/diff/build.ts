import { maskBelow, sameMarks } from '../../base/json/mask';
import { OMITTED_KEY, UNKNOWN } from '../../base/json/placeholder';
import { equalValues, isMap, member, type Value, type ValueMap } from '../../base/json/value';
import type { DiffNode, JudgedVerdict, Status } from '../../model/diff-tree';
import { leafNode } from './leaf';
import { pairAnyOrder, pairByPosition, pairInOrder, type Pair } from './pairing';
import { entrySlot, memberSlot, type Slot } from './slot';

export interface Ruling {
  verdict: JudgedVerdict;
  rule: string;
}

/**
 * `judged`: each difference gets a verdict, `real` unless the judge rules otherwise.
 * `drawn`: an ancestor has the verdict, and the differences are only for the eye.
 * `sketched`: the same for noise, where pairing by position is enough.
 */
export type Mode = 'judged' | 'drawn' | 'sketched';

/** What the builder asks as it goes. */
export interface Judge {
  /** Why the whole difference at this place does not matter. */
  ruleOnDifference(slot: Slot): Ruling | undefined;
  /** Why the order of this list does not matter. */
  ruleOnOrder(slot: Slot): Ruling | undefined;
  /** Why it does not matter that an equal value gains or loses its sensitive mark. */
  readonly markRuling: Ruling;
  /** Whether the tree needs this attribute of the resource even if it is unchanged. */
  keeps(attribute: string): boolean;
  /** The node for a string with something inside, or for an unknown that can be predicted. */
  open(slot: Slot, mode: Mode): DiffNode | undefined;
}

export function buildTree(slot: Slot, judge: Judge, mode: Mode): DiffNode {
  // A resource is always taken attribute by attribute, so that a changed mark is told of the attribute that has it.
  const isResource = !slot.parent && isMap(slot.before) && isMap(slot.after);
  if (isResource || !equalValues(slot.before, slot.after)) return marked(slot, differingNode(slot, judge, mode));
  const node = wholeNode(slot, 'same', judge);
  if (mode === 'judged' && !sameMarks(slot.beforeMask, slot.afterMask)) Object.assign(node, judge.markRuling);
  return node;
}

function differingNode(slot: Slot, judge: Judge, mode: Mode): DiffNode {
  const ruling = mode === 'judged' && slot.parent ? judge.ruleOnDifference(slot) : undefined;
  if (ruling) return Object.assign(differingNode({ ...slot, fate: 'settled' }, judge, 'sketched'), ruling);

  const { before, after } = slot;
  if (isMap(before) && isMap(after)) return mapNode(slot, judge, mode);
  if (Array.isArray(before) && Array.isArray(after)) return listNode(slot, before, after, judge, mode);

  const isOneSided = before === undefined || after === undefined;
  const opened = !isOneSided && typeof (after ?? before) === 'string' ? judge.open(slot, mode) : undefined;
  if (opened) return opened;
  const node = isOneSided ? wholeNode(slot, after === undefined ? 'removed' : 'added', judge) : swapNode(slot, judge);
  if (mode === 'judged') node.verdict = 'real';
  return node;
}

export function swapNode(slot: Slot, judge: Judge): DiffNode {
  const fateOf = (side: Value | undefined): Slot['fate'] =>
    typeof side === 'string' ? 'settled' : (slot.fate ?? (slot.after === UNKNOWN ? 'unknown' : undefined));
  const before = wholeNode({ ...slot, after: undefined, fate: fateOf(slot.before) }, 'removed', judge);
  const after = wholeNode({ ...slot, before: undefined, fate: fateOf(slot.after) }, 'added', judge);
  return { kind: 'swap', status: 'changed', before, after };
}

function mapNode(slot: Slot, judge: Judge, mode: Mode): DiffNode {
  const [before, after] = [slot.before as ValueMap, slot.after as ValueMap];
  const keys = Object.keys(before);
  for (const key in after) if (!Object.hasOwn(before, key)) keys.push(key);
  const isMarked = slot.beforeMask !== undefined || slot.afterMask !== undefined;
  const isNeeded = (key: string): boolean =>
    judge.keeps(key) ||
    !equalValues(member(before, key), member(after, key)) ||
    (isMarked && !sameMarks(maskBelow(slot.beforeMask, key), maskBelow(slot.afterMask, key)));
  const drawn = inDisplayOrder(slot.parent || slot.freeForm ? keys : keys.filter(isNeeded), slot);
  const children = drawn.map((key) => keyed(buildTree(entrySlot(slot, key), judge, mode), key));
  return { kind: 'map', status: children.some(differs) ? 'changed' : 'same', children };
}

function listNode(slot: Slot, before: Value[], after: Value[], judge: Judge, mode: Mode): DiffNode {
  const order = mode === 'judged' ? judge.ruleOnOrder(slot) : undefined;
  const respelled = (from: number, to: number): boolean =>
    typeof before[from] === 'string' && judge.ruleOnDifference(memberSlot(slot, from, to)) !== undefined;
  let pairs: Pair[];
  if (order) pairs = pairAnyOrder(before, after, respelled);
  else pairs = mode === 'sketched' ? pairByPosition(before, after) : pairInOrder(before, after);

  const children = pairs.map(({ from, to }) => placed(buildTree(memberSlot(slot, from, to), judge, mode), from, to));
  const kept = pairs.flatMap(({ from, to }) => (from === undefined || to === undefined ? [] : [from]));
  const reordered = kept.some((from, index) => from < (kept[index - 1] ?? 0));
  return { kind: 'list', status: 'changed', children, ...(reordered && order) };
}

/** A value that is the same on both sides, or exists on one only. */
function wholeNode(slot: Slot, status: Exclude<Status, 'changed'>, judge: Judge): DiffNode {
  const value = (status === 'removed' ? slot.before : slot.after) ?? null;
  if (Array.isArray(value)) {
    const children = value.map((_, index) => {
      const [from, to] = [status === 'added' ? undefined : index, status === 'removed' ? undefined : index];
      return placed(wholeNode(memberSlot(slot, from, to), status, judge), from, to);
    });
    return marked(slot, { kind: 'list', status, children });
  }
  if (isMap(value)) {
    const keys = inDisplayOrder(Object.keys(value), slot);
    const children = keys.map((key) => keyed(wholeNode(entrySlot(slot, key), status, judge), key));
    return marked(slot, { kind: 'map', status, children });
  }
  return marked(slot, (typeof value === 'string' ? judge.open(slot, 'drawn') : undefined) ?? leafNode(value, status));
}

/** Attributes are sorted, as Terraform prints them. A document keeps its own order. */
function inDisplayOrder(keys: string[], slot: Slot): string[] {
  if (!slot.document) keys.sort();
  return keys.includes(OMITTED_KEY) ? [...keys.filter((key) => key !== OMITTED_KEY), OMITTED_KEY] : keys;
}

/** Only the topmost node of a secret needs the mark. A value that is unset on both sides has nothing to hide. */
function marked(slot: Slot, node: DiffNode): DiffNode {
  const isBlank = (value: Value | undefined): boolean => value == null || value === UNKNOWN;
  if (slot.secret && !slot.parent?.secret && !(isBlank(slot.before) && isBlank(slot.after))) node.secret = true;
  return node;
}

function keyed(node: DiffNode, key: string): DiffNode {
  if (key !== OMITTED_KEY) node.key = key;
  return node;
}

export function placed(node: DiffNode, from: number | undefined, to: number | undefined): DiffNode {
  if (from !== undefined) node.from = from;
  if (to !== undefined) node.to = to;
  return node;
}

function differs(node: DiffNode): boolean {
  return node.status !== 'same' || node.verdict !== undefined;
}
