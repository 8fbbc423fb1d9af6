import { groupBy } from '../../base/collections';
import { marksAnything, maskBelow } from '../../base/json/mask';
import { holdsPlaceholder } from '../../base/json/placeholder';
import { fingerprint, isMap, member, type Value } from '../../base/json/value';
import type { InputChange } from '../../model/input';
import type { Change } from '../../model/review';

type Judged = [InputChange, Change];

/** Creates of one type differ in which attributes they know. Each such shape costs one pass over its deletes. */
const MAX_SHAPES_PER_TYPE = 16;

/** Gives a `moved` block to each delete and create that match each other, and nothing else, in every known value. */
export function markRenames(judged: Judged[]): void {
  const byType = new Map<string, { creates: Judged[]; deletes: Judged[] }>();
  for (const pair of judged) {
    const [source, { action }] = pair;
    if (source.mode !== 'managed' || source.deposed !== undefined || source.deferred !== undefined) continue;
    if (action !== 'create' && (action !== 'delete' || source.previousAddress !== undefined)) continue;
    const group = byType.get(source.type) ?? { creates: [], deletes: [] };
    byType.set(source.type, group);
    group[action === 'create' ? 'creates' : 'deletes'].push(pair);
  }
  for (const { creates, deletes } of byType.values()) if (deletes.length) matchOneType(creates, deletes);
}

function matchOneType(creates: Judged[], deletes: Judged[]): void {
  const shapes = groupBy(creates, ([source]) => JSON.stringify(knownNames(source)));
  const matches: [Change, Change][] = [];
  for (const [shape, group] of [...shapes].slice(0, MAX_SHAPES_PER_TYPE)) {
    const names = JSON.parse(shape) as string[];
    const olds = groupBy(deletes, ([source]) => signature(source.before, names));
    for (const [key, [created, rival]] of groupBy(group, ([source]) => signature(source.after, names))) {
      const [deleted, twin] = olds.get(key) ?? [];
      if (created && deleted && !rival && !twin && key !== '' && !holdsPlaceholder(key))
        matches.push([deleted[1], created[1]]);
    }
  }
  for (const [match, rival] of groupBy(matches, ([deleted]) => deleted.id).values()) {
    if (!match || rival) continue;
    const [deleted, created] = match;
    const block = `moved {\n  from = ${deleted.address}\n  to   = ${created.address}\n}`;
    deleted.rename = { changeId: created.id, block };
    created.rename = { changeId: deleted.id, block };
  }
}

function knownNames({ after, afterUnknown }: InputChange): string[] {
  return isMap(after)
    ? Object.keys(after)
        .filter((name) => !marksAnything(maskBelow(afterUnknown, name)))
        .sort()
    : [];
}

/** Empty where no attribute is set. A provider stores zero values for what the configuration leaves out. */
function signature(values: Value, names: string[]): string {
  const set = names.flatMap((name) => {
    const value = withoutZeros(member(values, name));
    return value === undefined ? [] : [[name, value]];
  });
  return set.length ? fingerprint(set) : '';
}

function withoutZeros(value: Value | undefined): Value | undefined {
  if (Array.isArray(value)) return value.length ? value.map((item) => withoutZeros(item) ?? null) : undefined;
  if (!isMap(value)) return value || undefined;
  const entries = Object.entries(value).map(([key, item]) => [key, withoutZeros(item)]);
  const kept = entries.filter(([, item]) => item !== undefined);
  return kept.length ? (Object.fromEntries(kept) as Value) : undefined;
}
