/** What a change to one policy, or to several together, does to access. */
import { flatMapped } from '../../../base/collections';
import { UNKNOWN, withheld } from '../../../base/json/placeholder';
import { leastOf, mostOf } from './bounds';
import { canMatch, canonicalStatements, sameStatements } from './canonical';
import type { Catalogue } from './catalogue';
import { differenceOf, STEP_BUDGET, type Difference } from './difference';
import { faultForKind, refusableRewrite } from './kinds';
import { tableOf } from './permissions';
import { isPolicyText, parsePolicy, type Policy } from './policy';
import { findGains, type Gains } from './search/gains';
import { Budget } from './search/search';
import type { Statement } from './statement';
import type { Comparison, PolicyKind } from '../../../model/access';

export interface PolicyContext {
  kind: PolicyKind;
  resourceType?: string;
  partition?: string;
  catalogue?: Catalogue;
}

const PARTIAL_REASONS = {
  unknown: 'Part of the policy is known only after apply.',
  omitted: 'The plan text leaves out parts of the policy that the answer depends on.',
};

/** Undefined, or an empty string, is "no policy". */
export function comparePolicies(
  before: string | undefined,
  after: string | undefined,
  context: PolicyContext,
): Comparison {
  const comparison = comparePolicySets([before ?? ''], [after ?? ''], context);
  const { kind, resourceType = 'aws_organizations_policy' } = context;
  // An endpoint or a session without a policy has no ceiling at all, which is the opposite of an empty one.
  if (
    kind !== 'ceiling' ||
    resourceType === 'aws_organizations_policy' ||
    isPolicyText(before) === isPolicyText(after)
  ) {
    return comparison;
  }
  return { ...comparison, access: 'undecided', reason: 'Without this policy, nothing limits access here.' };
}

/** The joint effect of several policies, each read under its own Version. */
export function comparePolicySets(before: string[], after: string[], context: PolicyContext): Comparison {
  const [oldTexts, newTexts] = [before.filter(isPolicyText), after.filter(isPolicyText)];
  const removed = oldTexts.filter(notKeptIn(newTexts));
  const added = newTexts.filter(notKeptIn(oldTexts));
  const changed = readSides(removed, added, context);
  if (typeof changed === 'string') return undecided(changed);
  const fault = faultOf(changed, context.kind);
  // The policies that both sides share cannot make equal ones differ.
  const hidesSecrets = removed.some((text) => text.includes(withheld('same')));
  if (!fault && !hidesSecrets && haveOneForm(changed)) return unlessRefusable(same(), changed, context);

  const isAll = removed.length + added.length === oldTexts.length + newTexts.length;
  const sides = isAll ? changed : readSides(oldTexts, newTexts, context);
  if (typeof sides === 'string') return undecided(sides);
  const comparison = tableOf(compareSides(sides, context), context.catalogue);
  return fault ? { ...comparison, access: 'undecided', reason: fault } : unlessRefusable(comparison, changed, context);
}

type Sides = [before: Policy[], after: Policy[]];

const SIDE_NAMES = ['old', 'new'];

function same(): Comparison {
  return { access: 'same', gained: [], lost: [] };
}

function undecided(reason: string): Comparison {
  return { access: 'undecided', reason, gained: [], lost: [] };
}

function notKeptIn(others: string[]): (text: string) => boolean {
  const kept = new Set(others);
  return (text) => !kept.has(text) || text.includes(UNKNOWN);
}

/** The parsed policies, or the reason that one is invalid. */
function readSides(before: string[], after: string[], { partition }: PolicyContext): Sides | string {
  const sides: Sides = [[], []];
  for (const [at, texts] of [before, after].entries()) {
    for (const text of texts) {
      const policy = parsePolicy(text, partition);
      if (!policy.valid) return `The ${SIDE_NAMES[at]} policy is invalid: ${policy.reason}.`;
      sides[at]?.push(policy);
    }
  }
  return sides;
}

function faultOf(sides: Sides, kind: PolicyKind): string | undefined {
  for (const [at, policies] of sides.entries()) {
    for (const policy of policies) {
      const fault = faultForKind(policy, kind);
      if (fault) return `The ${SIDE_NAMES[at]} policy is invalid: ${fault}.`;
    }
  }
  return undefined;
}

function unlessRefusable(comparison: Comparison, [before, after]: Sides, { kind }: PolicyContext): Comparison {
  const reason = comparison.access === 'same' ? refusableRewrite(before, after, kind) : undefined;
  return reason ? undecided(reason) : comparison;
}

function statementsOf(policies: Policy[]): Statement[] {
  return flatMapped(policies, ({ statements }) => statements).filter(canMatch);
}

/** Hidden parts are equal on both sides, and count as entries that equal only themselves. */
function haveOneForm([before, after]: Sides): boolean {
  const [olds, news] = [statementsOf(before), statementsOf(after)];
  const all = before.concat(after);
  // A full search settles split and merged statements too, and is quicker where the policies really differ.
  if (!all.some(({ partial }) => partial)) return sameStatements(olds, news);
  if (all.some(({ partial, variables }) => partial === 'unknown' || variables !== all[0]?.variables)) return false;
  return sameStatements(canonicalStatements(olds), canonicalStatements(news));
}

function compareSides([before, after]: Sides, context: PolicyContext): Difference {
  const [olds, news] = [statementsOf(before), statementsOf(after)];
  const partials = before.concat(after).flatMap(({ partial }) => partial ?? []);
  if (partials.length === 0) {
    const difference = differenceOf(olds, news, context);
    const isOneForm =
      difference.access === 'undecided' && sameStatements(canonicalStatements(olds), canonicalStatements(news));
    return isOneForm ? { access: 'same', gains: { found: [] }, losses: { found: [] } } : difference;
  }
  const reason = PARTIAL_REASONS[partials.includes('unknown') ? 'unknown' : 'omitted'];
  return { access: 'undecided', reason, gains: certainGains(olds, news), losses: certainGains(news, olds) };
}

/** Those that hold whatever the hidden parts are. They have no witness, since the decisions are not known. */
function certainGains(from: Statement[], to: Statement[]): Gains {
  const budget = new Budget(STEP_BUDGET);
  if (from.length === 0 || to.length === 0) {
    // A policy that comes or goes as a whole is listed as written, with its unknown values put into words.
    const [olds = [], news = []] = [from, to].map((statements) => statements.filter(({ unseen }) => !unseen));
    const listed = [
      ...olds.filter(({ effect }) => effect === 'Deny'),
      ...news.filter(({ effect }) => effect === 'Allow'),
    ];
    return { found: listed.map((statement) => ({ statement })) };
  }
  const { found } = findGains({ from: mostOf(from), to: leastOf(to) }, { budget });
  return { found: found.map(({ statement }) => ({ statement })) };
}
