/** A role reads `managed_policy_arns` and `inline_policy` back whether or not it sets them, so a value proves nothing. */
import { UNKNOWN } from '../../../../base/json/placeholder';
import { equalValues, listAt, member } from '../../../../base/json/value';
import { mayBeUnknown } from '../../../../config/sources';
import { asExpression, constantOf } from '../../../../model/configuration';
import type { Attachment } from './grantees';
import { constantOfAttribute, expressionOf, sourcesOfAttribute } from './references';

/** Nothing where the input cannot tell: it has no configuration, or the block may be a dynamic one. */
export function setsArgument({ resource, type, identities }: Attachment): boolean | undefined {
  const { attribute } = type;
  const { before, after, source, unit } = resource;
  if (after === null) return false;
  if (identities.period.observed) return undefined;
  const value = member(after, attribute);
  const isNew = source?.actions.includes('create') ?? false;
  // Only the configuration makes a plan fill or change the list.
  if (isNew ? listAt(value).length > 0 : source && !equalValues(member(before, attribute), value)) return true;
  if (unit.input.configuration === undefined) return undefined;
  const expression = expressionOf(resource, attribute);
  if (expression === undefined) return attribute === 'inline_policy' && listAt(value).length > 0 ? undefined : false;
  if (!asExpression(expression)?.references.length) return constantOf(expression) !== null;
  const sources = sourcesOfAttribute(resource, attribute);
  // On a new role, a list that is set from known values would be known.
  if (value === UNKNOWN) return sources.some(mayBeUnknown);
  const constant = constantOfAttribute(resource, attribute);
  if (constant === null) return false;
  if (sources.length > 0) return true;
  // Only empty variables are left. If they set the list, they would have emptied it.
  if (listAt(value).length > 0) return false;
  return Array.isArray(constant) || undefined;
}
