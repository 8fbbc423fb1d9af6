/** Questions about one change that need no configuration. */
import { policyKindAt } from '../../providers/aws/iam/policy-attributes';
import { marksAnything, type Mask } from '../../base/json/mask';
import { equalValues, isMap, member, valueAt, type Path } from '../../base/json/value';
import type { InputChange } from '../../model/input';

export const DOCUMENT_TYPE = 'aws_iam_policy_document';

export function isPending({ actions }: InputChange): boolean {
  return actions[0] !== 'no-op';
}

export function isCreated({ actions }: InputChange): boolean {
  return actions.includes('create');
}

export function isDeferredRead({ mode, actions }: InputChange): boolean {
  return mode === 'data' && actions[0] === 'read';
}

export function isDeferredDocument(change: InputChange): boolean {
  return change.type === DOCUMENT_TYPE && isDeferredRead(change);
}

/** Whether the value is a policy by the provider's documentation, or by the look of the old one. */
export function holdsPolicy(change: InputChange, path: Path): boolean {
  const kind = policyKindAt(change.type, path, change.after);
  if (kind) return kind !== 'look-alike';
  const old = valueAt(change.before, path);
  return typeof old === 'string' && /^\s*\{/.test(old) && old.includes('"Statement"');
}

/** The paths of the top-level attributes that differ or are unknown. An output has only its whole value. */
export function differingPaths({ mode, before, after, afterUnknown }: InputChange): Path[] {
  if (mode === 'output') return [[]];
  const names = new Set([after, afterUnknown].flatMap((side) => (isMap(side) ? Object.keys(side) : [])));
  return [...names]
    .filter(
      (name) => marksAnything(member(afterUnknown, name)) || !equalValues(member(before, name), member(after, name)),
    )
    .map((name) => [name]);
}

export function markedPaths(mask: Mask, path: Path = []): Path[] {
  if (Array.isArray(mask)) return mask.flatMap((below, index) => markedPaths(below, [...path, index]));
  if (isMap(mask)) return Object.entries(mask).flatMap(([key, below]) => markedPaths(below, [...path, key]));
  return mask === true ? [path] : [];
}
