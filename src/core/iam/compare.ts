import { canonicalStatements, sameStatements } from './canonical';
import type { Catalogue } from './catalogue';
import { isPolicyText, parsePolicy } from './policy';
import type { Comparison, PolicyKind } from './types';

export interface PolicyContext {
  kind: PolicyKind;
  resourceType?: string;
  partition?: string;
  catalogue?: Catalogue;
}

/** Undefined, or an empty string, is "no policy". */
export function comparePolicies(
  before: string | undefined,
  after: string | undefined,
  context: PolicyContext,
): Comparison {
  return comparePolicySets([before ?? ''], [after ?? ''], context);
}

/** The joint effect of several policies. */
export function comparePolicySets(before: string[], after: string[], context: PolicyContext): Comparison {
  const [olds = [], news = []] = [before, after].map((texts) =>
    texts.filter(isPolicyText).map((text) => parsePolicy(text, context.partition)),
  );
  const [old = [], current = []] = [olds, news].map((policies) =>
    canonicalStatements(policies.flatMap((policy) => (policy.valid ? policy.statements : []))),
  );
  if ([...olds, ...news].every((policy) => policy.valid && !policy.partial) && sameStatements(old, current)) {
    return { access: 'same', gained: [], lost: [] };
  }
  return { access: 'undecided', reason: 'The policies differ in more than their form.', gained: [], lost: [] };
}
