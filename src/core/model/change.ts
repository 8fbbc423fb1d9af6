/** Questions about one change that need no configuration. */
import { marksAnything, type Mask } from '../base/json/mask';
import { equalValues, isMap, member, type Path } from '../base/json/value';
import type { InputChange } from './input';

export function isPending({ actions }: InputChange): boolean {
  return actions[0] !== 'no-op';
}

export function isCreated({ actions }: InputChange): boolean {
  return actions.includes('create');
}

export function isDeferredRead({ mode, actions }: InputChange): boolean {
  return mode === 'data' && actions[0] === 'read';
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
