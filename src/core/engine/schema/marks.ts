/** Plan JSON marks what a provider's schema calls sensitive. A saved plan may not, so the marks come from our tables. */
import { marksAnything, withMark, withUnknowns, type Mask } from '../../base/json/mask';
import { isMap, member, valueAt, type Path, type Value } from '../../base/json/value';
import type { Input, InputChange, Instance } from '../../model/input';
import type { Notice } from '../../model/review';
import type { SavedPlan } from '../../model/saved-plan';
import type { Facts, Schemas } from './types';

/** Their schemas call nothing sensitive. */
const WITHOUT_SECRETS = new Set(['archive', 'cloudinit', 'external', 'http', 'null', 'template', 'time']);

/** Gives a notice where marks may be missing that no table supplies. */
export function addSchemaMarks(input: Input, saved: SavedPlan, schemas: Schemas): Notice | undefined {
  // Newer plans too lack marks on a replacement's after side, and on what an older version stored.
  const changes = input.changes.filter(({ actions }) => !saved.hasSchemaMarks || actions[0] !== 'no-op');
  for (const change of [...changes, ...input.drift]) markChange(change, schemas.of(change));
  for (const resource of saved.hasSchemaMarks ? saved.lastReads : [...saved.lastReads, ...input.state]) {
    const { sensitive, values } = resource;
    resource.sensitive = withPaths(sensitive, values, sensitivePaths(values, schemas.of(resource)));
  }
  if (saved.hasSchemaMarks) return undefined;
  const lacksTable = (instance: Instance): boolean => !WITHOUT_SECRETS.has(instance.provider) && !schemas.of(instance);
  const providers = new Set(
    [...input.changes, ...input.drift, ...input.state].filter(lacksTable).map(({ provider }) => provider),
  );
  if (providers.size === 0) return undefined;
  const message =
    'Before version 1.8, a saved plan does not mark what only a provider calls sensitive, and Plansift lacks the ' +
    `schema of some resources of: ${[...providers].sort().join(', ')}. A secret of theirs may show. ` +
    'Before you share this review, add the output of `terraform providers schema -json`, or use `terraform show -json`.';
  return { id: 'unmarked-secrets', message };
}

function markChange(change: InputChange, facts: Facts | undefined): void {
  const { before, beforeSensitive } = change;
  const after = withUnknowns(change.after, change.afterUnknown);
  const isReplaced = change.actions.length > 1;
  const afterPaths =
    facts || !isReplaced
      ? sensitivePaths(after, facts)
      : markedPaths(beforeSensitive).filter((path) => valueAt(after, path) !== undefined);
  change.beforeSensitive = withPaths(beforeSensitive, before, sensitivePaths(before, facts));
  change.afterSensitive = withPaths(change.afterSensitive, after, afterPaths);
}

function withPaths(mask: Mask, value: Value | undefined, paths: Path[]): Mask {
  return paths.reduce<Mask>((marked, path) => withMark(marked, value, path), mask);
}

function sensitivePaths(value: Value | undefined, facts: Facts | undefined): Path[] {
  if (facts?.sensitive) return [[]];
  if (!facts || typeof value !== 'object' || value === null) return [];
  return pathsBelow(value, (key) =>
    sensitivePaths(member(value, key), typeof key === 'number' ? facts : facts.child(key)),
  );
}

function markedPaths(mask: Mask): Path[] {
  if (mask === true) return [[]];
  return marksAnything(mask) ? pathsBelow(mask as Value, (key) => markedPaths(member(mask, key))) : [];
}

function pathsBelow(container: Value, pathsAt: (key: string | number) => Path[]): Path[] {
  const paths: Path[] = [];
  for (const key of isMap(container) ? Object.keys(container) : (container as Value[]).keys())
    for (const path of pathsAt(key)) paths.push([key, ...path]);
  return paths;
}
