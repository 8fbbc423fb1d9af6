import { isPlaceholder, OMITTED_KEY } from '../../../base/json/placeholder';
import type { Value, ValueMap } from '../../../base/json/value';
import { displayPair } from './display';
import { pairStatements } from './pairing';
import { isPolicyText, parsePolicy, type Policy } from './policy';

/**
 * Both documents in display form, in which only differences of substance remain. Their `Statement` lists have equal
 * length, with null for "no partner"; a missing side is null. Undefined if either side cannot be read as a policy.
 */
export function alignPolicies(
  before: string | undefined,
  after: string | undefined,
  partition?: string,
): { before: Value; after: Value } | undefined {
  if (isPlaceholder(before) || isPlaceholder(after)) return undefined;
  const old = isPolicyText(before) ? parsePolicy(before, partition) : undefined;
  const current = isPolicyText(after) ? parsePolicy(after, partition) : undefined;
  if (old?.valid === false || current?.valid === false) return undefined;
  const lines = pairStatements(old?.statements ?? [], current?.statements ?? []).map((pair) =>
    displayPair(pair.before, pair.after),
  );
  const [oldHeader, newHeader] = old && current ? alignHeaders(old, current) : [old?.header, current?.header];
  const write = (header: ValueMap | undefined, side: 0 | 1): Value => {
    if (!header) return null;
    const hidesStatements = lines.length === 1 && lines[0]?.[side] === header[OMITTED_KEY];
    return hidesStatements ? header : { ...header, Statement: lines.map((line) => line[side]) };
  };
  return { before: write(oldHeader, 0), after: write(newHeader, 1) };
}

/** The Id is never evaluated, and the Version matters only to `${…}`. */
function alignHeaders(before: Policy, after: Policy): [ValueMap, ValueMap] {
  const shared = { ...before.header, ...after.header };
  const mayHaveVariables = (policy: Policy): boolean =>
    policy.partial !== undefined || policy.statements.some(({ key }) => key.includes('$'));
  const versionMatters = before.variables !== after.variables && [before, after].some(mayHaveVariables);
  const hidesAlike = before.header[OMITTED_KEY] === after.header[OMITTED_KEY];
  return versionMatters || !hidesAlike ? [before.header, after.header] : [shared, shared];
}
