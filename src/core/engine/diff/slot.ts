import { maskBelow, type Mask } from '../../base/json/mask';
import { member, type Path, type Value } from '../../base/json/value';
import type { Facts } from '../schema/types';

/** One place in a value, with all that is known of it on both sides. A side that lacks the place is `undefined`. */
export interface Slot {
  before: Value | undefined;
  after: Value | undefined;
  beforeMask: Mask;
  afterMask: Mask;
  parent: Slot | undefined;
  /** The key or position in the parent. The root, and the content of a document, have none. */
  step: string | number | undefined;
  /** The nearest key: a list's members go by the list's name. */
  name: string;
  facts: Facts | undefined;
  /** The user chose this key or this value's type, so its name says nothing of its meaning. */
  freeForm: boolean;
  /** The string that this place lies inside. */
  document: Slot | undefined;
  secret: boolean;
  /**
   * For a value that is drawn as removed or added without being so. `unknown`: an unknown takes its place further up.
   * `settled`: it was judged together with its other side.
   */
  fate: 'unknown' | 'settled' | undefined;
}

type Sides = Pick<Slot, 'before' | 'after' | 'beforeMask' | 'afterMask'>;

export function rootSlot(sides: Sides, facts: Facts | undefined, freeForm: boolean): Slot {
  const secret = sides.beforeMask === true || sides.afterMask === true;
  const { before, after, beforeMask, afterMask } = sides;
  return {
    before,
    after,
    beforeMask,
    afterMask,
    parent: undefined,
    step: undefined,
    name: '',
    facts,
    freeForm,
    document: undefined,
    secret,
    fate: undefined,
  };
}

export function entrySlot(parent: Slot, key: string): Slot {
  const freeForm = parent.freeForm || parent.facts?.freeForm === true;
  return childSlot(parent, key, key, freeForm ? undefined : parent.facts?.child(key), freeForm, true, true);
}

/** A member without a partner still takes the other side's mask at its position: either side's mark hides both. */
export function memberSlot(parent: Slot, from: number | undefined, to: number | undefined): Slot {
  const freeForm = parent.freeForm || parent.facts?.freeForm === true;
  const [old, next] = [from ?? to ?? 0, to ?? from ?? 0];
  return childSlot(parent, old, next, parent.facts, freeForm, from !== undefined, to !== undefined);
}

function childSlot(
  parent: Slot,
  oldStep: string | number,
  step: string | number,
  facts: Facts | undefined,
  freeForm: boolean,
  hasBefore: boolean,
  hasAfter: boolean,
): Slot {
  const beforeMask = maskBelow(parent.beforeMask, oldStep);
  const afterMask = maskBelow(parent.afterMask, step);
  return {
    before: hasBefore ? member(parent.before, oldStep) : undefined,
    after: hasAfter ? member(parent.after, step) : undefined,
    beforeMask,
    afterMask,
    parent,
    step,
    name: typeof step === 'string' ? step : parent.name,
    facts,
    freeForm,
    document: parent.document,
    secret: parent.secret || beforeMask === true || afterMask === true || facts?.sensitive === true,
    fate: parent.fate,
  };
}

/** What the string at `document` holds, once parsed. */
export function contentSlot(document: Slot, before: Value | undefined, after: Value | undefined): Slot {
  const root = rootSlot({ before, after, beforeMask: undefined, afterMask: undefined }, undefined, true);
  return { ...root, parent: document, document, secret: document.secret };
}

export function pathOf(slot: Slot): Path {
  const path: Path = [];
  for (let at: Slot | undefined = slot; at; at = at.parent) if (at.step !== undefined) path.push(at.step);
  return path.reverse();
}

/** The keys that lead here from the resource, or from the enclosing document, without positions: `spec.template`. */
export function fieldOf(slot: Slot): string {
  const keys: string[] = [];
  for (let at: Slot | undefined = slot; at && at !== slot.document; at = at.parent) {
    if (typeof at.step === 'string') keys.push(at.step);
  }
  return keys.reverse().join('.');
}

export function anyAncestor(slot: Slot, test: (ancestor: Slot) => boolean): boolean {
  for (let at = slot.parent; at; at = at.parent) if (test(at)) return true;
  return false;
}
