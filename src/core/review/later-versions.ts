/**
 * Reads what a later version of Plansift added to a Review. A word that is only displayed, such as a finding's id, stays
 * as it is. One that a decision depends on becomes the most cautious word that this version knows.
 */
import * as v from 'valibot';
import type { Access, Comparison, Permission } from '../model/access';
import { mapChildren, type DiffNode, type JudgedVerdict, type Language, type Status } from '../model/diff-tree';
import { SEVERITIES } from '../model/finding';
import type { Action, Change, Review, Verdict } from '../model/review';
import { NODE_SCHEMAS, PERMISSION_SCHEMA } from './schema';

/** Gives a listed word back, and the first of the list for any other. */
function oneOf<T extends string>(cautious: T, ...others: T[]): (word: T) => T {
  return (word) => (others.includes(word) ? word : cautious);
}

const judgedOf = oneOf<JudgedVerdict>('real', 'state-only', 'likely-noise', 'noise');
const verdictOf = (word: Verdict): Verdict => (word === 'muted' ? word : judgedOf(word));
const accessOf = oneOf<Access>('undecided', 'same', 'wider', 'narrower', 'mixed');
const statusOf = oneOf<Status>('changed', 'same', 'added', 'removed');
const languageOf = oneOf<Language>('text', 'policy', 'json', 'yaml', 'xml', 'pem');
const severityOf = oneOf('high', ...SEVERITIES);
const actionOf = oneOf<Action>(
  'other',
  ...(['create', 'update', 'delete', 'replace', 'read', 'forget', 'move', 'import', 'invoke'] as const),
);
const FATES = ['reverted', 'partly-reverted', 'overwritten', 'left'];
const ENCODINGS = [undefined, 'base64', 'gzip+base64'];

export function withKnownMembers(review: Review): Review {
  return {
    ...review,
    changes: review.changes.map(knownChange),
    identities: review.identities.map((identity) => ({
      ...knownComparison(identity),
      ...(identity.drift && { drift: knownComparison(identity.drift) }),
    })),
    findings: review.findings.map((finding) => ({ ...finding, severity: severityOf(finding.severity) })),
    ...(review.since && {
      since: {
        ...review.since,
        gone: review.since.gone.map((each) => ({
          ...each,
          action: actionOf(each.action),
          verdict: verdictOf(each.verdict),
        })),
      },
    }),
  };
}

function knownChange(change: Change): Change {
  const known = {
    ...change,
    verdict: verdictOf(change.verdict),
    action: actionOf(change.action),
    floor: { ...change.floor, verdict: judgedOf(change.floor.verdict) },
    tree: knownNode(change.tree),
    ...(change.access && { access: accessOf(change.access) }),
    ...(change.policies && { policies: change.policies.map(knownComparison) }),
  };
  if (known.fate && !FATES.includes(known.fate.outcome)) delete known.fate;
  return known;
}

function knownComparison<C extends Comparison>(comparison: C): C {
  const { access, gained, lost } = comparison;
  return { ...comparison, access: accessOf(access), gained: gained.map(knownRow), lost: lost.map(knownRow) };
}

/** A row of an unknown kind is shown as its kind, and its fields one by one. */
function knownRow(row: Permission): Permission {
  if (v.is(PERMISSION_SCHEMA, row)) return row;
  const { kind, ...fields } = row as { kind: string };
  const resources = Object.entries(fields).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return { effect: kind as Permission['effect'], actions: [], resources, principals: [], conditions: [] };
}

function knownNode(node: DiffNode): DiffNode {
  if (!NODE_SCHEMAS.has(node.kind)) {
    const { status, key, from, to, verdict, rule, muted, forcesReplacement, ...content } = node;
    const value = JSON.stringify(content);
    return knownNode({ kind: 'value', value, status, key, from, to, verdict, rule, muted, forcesReplacement });
  }
  const known = { ...mapChildren(node, knownNode), status: statusOf(node.status) };
  if (known.verdict) known.verdict = judgedOf(known.verdict);
  if (known.kind !== 'document') return known;
  if (!ENCODINGS.includes(known.encoding)) delete known.encoding;
  return { ...known, language: languageOf(known.language) };
}
