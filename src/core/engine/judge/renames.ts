/** Finds a delete and a create that are one object under two addresses, where a `moved` block would keep it. */
import { groupBy } from '../../base/collections';
import { marksAnything, maskBelow } from '../../base/json/mask';
import { holdsPlaceholder } from '../../base/json/placeholder';
import { fingerprint, isMap, member, type Value } from '../../base/json/value';
import { withoutZeros } from '../../base/json/zeros';
import type { InputChange } from '../../model/input';
import type { Action, Change } from '../../model/review';

type Judged = [InputChange, Change];

/** Creates of one type differ in which attributes they know. Each such shape costs one pass over its deletes. */
const MAX_SHAPES_PER_TYPE = 16;

/** What a resource is called in its service. */
const NAME =
  /^(name|bucket|identifier|(cluster|table|function|repository|queue|topic|domain|secret|dataset|account)_(name|id|identifier))$/;
/** Where it lives or what it belongs to. A name is unique only there. */
const SCOPE =
  /(^|_)(id|name|role|user|group|region|project|zone|location|type|namespace|path|parent|network|instance|cluster)$/;

/** The attributes of a create that a delete must share, from the strictest match to the loosest. */
const MATCHES: ((create: InputChange) => string[])[] = [
  knownNames,
  // The state holds defaults for what the configuration leaves out.
  setNames,
  // It would be destroyed and made again under its own name, so it is the same thing, edited.
  (create) => {
    const names = setNames(create);
    return names.some((name) => NAME.test(name)) ? names.filter((name) => NAME.test(name) || SCOPE.test(name)) : [];
  },
];

/** Gives a `moved` block to each delete and create that match each other, and nothing else. */
export function markRenames(judged: Judged[]): void {
  const candidates = judged.filter(([source, { action }]) => {
    if (source.mode !== 'managed' || source.deposed !== undefined || source.deferred !== undefined) return false;
    return action === 'create' || (action === 'delete' && source.previousAddress === undefined);
  });
  for (const ofType of groupBy(candidates, ([source]) => source.type).values()) {
    for (const namesOf of MATCHES) {
      const unmatched = (action: Action): Judged[] =>
        ofType.filter(([, change]) => change.action === action && !change.rename);
      const deletes = unmatched('delete');
      if (deletes.length) matchBy(namesOf, unmatched('create'), deletes);
    }
  }
}

function matchBy(namesOf: (create: InputChange) => string[], creates: Judged[], deletes: Judged[]): void {
  const shapes = groupBy(creates, ([source]) => JSON.stringify(namesOf(source)));
  const matches: [Change, Change][] = [];
  for (const [shape, group] of [...shapes].slice(0, MAX_SHAPES_PER_TYPE)) {
    const names = JSON.parse(shape) as string[];
    const olds = groupBy(deletes, ([source]) => signature(source.before, names));
    for (const [key, [created, otherCreate]] of groupBy(group, ([source]) => signature(source.after, names))) {
      const [deleted, otherDelete] = olds.get(key) ?? [];
      if (deleted && !otherCreate && !otherDelete && key !== '' && !holdsPlaceholder(key))
        matches.push([deleted[1], created[1]]);
    }
  }
  for (const [[deleted, created], other] of groupBy(matches, ([{ id }]) => id).values()) {
    if (other) continue;
    const block = movedBlock(deleted.address, created.address);
    deleted.rename = { changeId: created.id, block };
    created.rename = { changeId: deleted.id, block };
  }
}

export function movedBlock(from: string, to: string): string {
  return `moved {\n  from = ${from}\n  to   = ${to}\n}`;
}

function knownNames({ after, afterUnknown }: InputChange): string[] {
  const names = isMap(after) ? Object.keys(after) : [];
  return names.filter((name) => !marksAnything(maskBelow(afterUnknown, name))).sort();
}

function setNames(create: InputChange): string[] {
  return knownNames(create).filter((name) => withoutZeros(member(create.after, name)) !== undefined);
}

/** Empty where no attribute is set. */
function signature(values: Value, names: string[]): string {
  const set = names.flatMap((name) => {
    const value = withoutZeros(member(values, name));
    return value === undefined ? [] : [[name, value]];
  });
  return set.length ? fingerprint(set) : '';
}
