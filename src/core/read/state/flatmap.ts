/** Terraform 0.11 stores attributes flat: `ports.#` counts a list or set, `tags.%` a map, and `rule.0.port` is a leaf. */
import { MAX_DEPTH } from '../../base/json/embedded';
import { isMap, type Value, type ValueMap } from '../../base/json/value';
import { tooDeep } from '../../base/limits';

type Entry = [path: string, value: Value];

export function expandFlat(attributes: Value | undefined): ValueMap {
  return isMap(attributes) ? Object.fromEntries(membersOf(Object.entries(attributes), 0)) : {};
}

function membersOf(entries: Entry[], depth: number): Entry[] {
  if (depth > MAX_DEPTH) throw tooDeep();
  const leaves: Entry[] = [];
  const groups = new Map<string, Entry[]>();
  for (const [path, value] of entries) {
    const dot = path.indexOf('.');
    if (dot < 0) {
      leaves.push([path, value]);
      continue;
    }
    const group = groups.get(path.slice(0, dot)) ?? [];
    groups.set(path.slice(0, dot), group);
    group.push([path.slice(dot + 1), value]);
  }
  return [...leaves, ...Array.from(groups, ([key, group]): Entry => [key, containerOf(group, depth + 1)])];
}

function containerOf(entries: Entry[], depth: number): Value {
  const content = entries.filter(([path]) => path !== '#' && path !== '%');
  // A map holds only strings, so the dots in what is left belong to its keys.
  if (entries.some(([path]) => path === '%')) return Object.fromEntries(content);
  const members = membersOf(content, depth);
  const isList = content.length < entries.length && members.every(([key]) => /^\d+$/.test(key));
  return isList
    ? members.sort(([a], [b]) => Number(a) - Number(b)).map(([, value]) => value)
    : Object.fromEntries(members);
}
