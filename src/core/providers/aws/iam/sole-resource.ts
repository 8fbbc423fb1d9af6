/**
 * A module that is called many times makes policies that differ only in the ARN that they name. Where every statement
 * of two policies has the same Resource, their comparison does not depend on it, and so serves all such pairs.
 */
import type { Comparison, Permission } from '../../../model/access';
import { exampleOf } from './search/concrete';

const STAND_IN = 'arn:aws:stand-in:::resource';
const ARN = String.raw`"arn:[\w*/:.@=+-]+"`;
const RESOURCE = new RegExp(String.raw`"Resource"\s*:\s*(${ARN}|\[\s*${ARN}(?:\s*,\s*${ARN})*\s*\])`);

export interface SoleResource {
  /** The JSON of the Resource. */
  resource: string;
  /** The policy with a stand-in for it. */
  general: string;
}

/** Nothing for any other policy. An escape could spell another Resource, or put this one inside a string. */
export function soleResourceOf(text: string): SoleResource | undefined {
  const [element, resource] = RESOURCE.exec(text) ?? [];
  if (!element || !resource || text.includes('\\') || text.includes(STAND_IN)) return undefined;
  const count = countOf(element, text);
  if (countOf('Resource"', text) !== count || countOf('"Effect"', text) !== count) return undefined;
  return { resource, general: text.replaceAll(element, `"Resource":"${STAND_IN}"`) };
}

function countOf(part: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

export function withResource(general: Comparison, resource: string): Comparison {
  const parsed = JSON.parse(resource) as string | string[];
  const resources = typeof parsed === 'string' ? [parsed] : [...new Set(parsed)].sort();
  const specific = (row: Permission): Permission => {
    const own = { ...row, resources };
    if (row.witness) own.witness = { ...row.witness, resource: exampleOf(resources[0] ?? '') };
    return own;
  };
  return { ...general, gained: general.gained.map(specific), lost: general.lost.map(specific) };
}
