/** Applies a team's own rules. Muting only marks nodes, so it can be undone without the plan. */
import type { Path } from '../base/json/value';
import { readOnlyUnknown } from '../engine/rules/read-only-unknown';
import { selfChanging } from '../engine/rules/self-changing';
import { childrenOf, mapChildren, type DiffNode } from '../model/diff-tree';
import { MERGED_COPIES } from '../model/merged-tags';
import type { Change, MuteRule, Review } from '../model/review';
import { differencesOf, settle, type Difference } from '../model/verdict';
import { turnsUnknown } from './predicates';
import { domainOf } from '../model/access';
import type { Finding } from '../model/finding';
import { compileGlob } from './glob';
import { stepsTo, type Step } from './member-names';
import { compileAttribute } from './mute-attribute';

const TAG_MAPS = new Set([...MERGED_COPIES].flat(2));

interface Matcher {
  index: number;
  appliesTo(change: Change): boolean;
  covers(path: Path, steps: () => Step[]): boolean;
}

/** Replaces the rules in force. */
export function applyMutes(review: Review, rules: MuteRule[]): Review {
  const { mutes: replaced, ...rest } = review;
  const unmuted = replaced?.length ? review.changes.map((change) => withMarks(change, new Map())) : review.changes;
  if (rules.length === 0) return { ...rest, changes: unmuted };

  const matchers = rules.map(matcherOf);
  const mutes = rules.map((rule) => ({ ...rule, matches: 0 }));
  const behindFindings = new Set(review.findings.filter(forbidsMuting(review)).flatMap(({ changeIds }) => changeIds));
  const behindAccess = new Set(
    review.identities.flatMap((each) =>
      domainOf(each) !== 'aws' || (each.access === 'same' && (each.drift?.access ?? 'same') === 'same')
        ? []
        : each.changeIds,
    ),
  );
  const changes = unmuted.map((change) => {
    if (change.action !== 'update' || change.triggersAction || behindFindings.has(change.id)) return change;
    const applying = matchers.filter((matcher) => matcher.appliesTo(change));
    if (applying.length === 0) return change;
    const marks = marksFor(change, applying, behindAccess.has(change.id));
    const used = new Set(marks.values());
    mutes.forEach((mute, index) => (mute.matches += Number(used.has(index))));
    return withMarks(change, marks);
  });
  return { ...rest, changes, mutes };
}

/** A binding that fights over its members is what a team mutes. Its finding stays. */
function forbidsMuting({ changes }: Review): (finding: Finding) => boolean {
  const mutable = new Set(changes.flatMap(({ id, policies }) => (policies?.some(({ domain }) => domain) ? id : [])));
  return ({ id, severity, changeIds }) =>
    severity !== 'advice' && !(id === 'exclusive-detach' && changeIds.every((each) => mutable.has(each)));
}

function matcherOf(rule: MuteRule, index: number): Matcher {
  const address = compileGlob(rule.address);
  const type = compileGlob(rule.type ?? '*');
  const attribute = compileAttribute(rule.attribute);
  return {
    index,
    appliesTo: (change) =>
      (rule.section ?? change.section) === change.section && type(change.type) && address(change.address),
    covers: (path, steps) => [path, ...originalsOf(path)].some((each) => attribute(each, steps)),
  };
}

/** For `tags_all.Owner`, `tags.Owner`. */
export function originalsOf(path: Path): Path[] {
  const at = path.findIndex((step) => MERGED_COPIES.has(step));
  return (MERGED_COPIES.get(path[at] ?? '') ?? []).map((name) => path.with(at, name));
}

function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, index) => step === path[index]);
}

/** The rule for each difference that one covers. */
function marksFor(change: Change, matchers: Matcher[], altersIdentity: boolean): Map<DiffNode, number> {
  const differences = differencesOf(change.tree).filter(({ verdict }) => verdict !== 'noise');
  const mutable = differences.filter(({ path }) => !touchesAccess(change, path, altersIdentity));
  const marks = new Map<DiffNode, number>();
  for (const { node, path, trail } of mutable) {
    const rule = coveringRule(node, path, () => stepsTo(change.tree, trail), matchers);
    if (rule !== undefined) marks.set(node, rule);
  }
  const ruleOfAll = (some: Difference[]): number | undefined =>
    some[0] && some.every(({ node }) => marks.has(node)) ? marks.get(some[0].node) : undefined;

  const unknowns = mutable.filter(({ node }) => !marks.has(node) && turnsUnknown(node));
  // One unknown tag makes the whole merged copy unknown.
  for (const { node, path } of unknowns) {
    if (!MERGED_COPIES.has(path.at(-1) ?? '')) continue;
    const originals = originalsOf(path);
    const rule = ruleOfAll(differences.filter((each) => originals.some((original) => startsWith(each.path, original))));
    if (rule !== undefined) marks.set(node, rule);
  }

  const isEcho = ({ node }: Difference): boolean => echoesUpdate(node) && !marks.has(node);
  const edits = differences.filter((each) => !isEcho(each));
  const rule = edits.some(({ path }) => path.some((step) => TAG_MAPS.has(step))) ? ruleOfAll(edits) : undefined;
  if (rule !== undefined) for (const { node } of mutable.filter(isEcho)) marks.set(node, rule);
  return marks;
}

function echoesUpdate(node: DiffNode): boolean {
  return node.rule === readOnlyUnknown.id || (node.rule === selfChanging.id && turnsUnknown(node));
}

/** Only AWS policies cannot be muted. In the other domains the answer stays on the change, and the gate reads it. */
function touchesAccess({ access = 'same', policies = [] }: Change, path: Path, altersIdentity: boolean): boolean {
  const guarded = policies.filter((policy) => domainOf(policy) === 'aws');
  const altered = guarded.filter((policy) => policy.access !== 'same');
  if (altered.some((policy) => startsWith(path, policy.path) || startsWith(policy.path, path))) return true;
  if (access !== 'same' && altered.length === 0 && guarded.length === policies.length) return true;
  return altersIdentity && attachesPolicies(path);
}

/** Attachments and memberships alter access with no policy text of their own. */
export function attachesPolicies([name]: Path): boolean {
  return /polic|boundary|^(role|user|group)s?$/.test(String(name));
}

/** A map that appears or goes as a whole is covered when each of its entries is: a resource's first tag. */
function coveringRule(node: DiffNode, path: Path, steps: () => Step[], matchers: Matcher[]): number | undefined {
  const direct = matchers.find((matcher) => matcher.covers(path, steps));
  if (direct) return direct.index;
  const whole = node.kind === 'swap' ? mapOppositeNull(node.before, node.after) : node.status !== 'changed' && node;
  if (!whole || whole.kind !== 'map') return undefined;
  const rules = childrenOf(whole).map((child) =>
    child.key === undefined ? undefined : coveringRule(child, [...path, child.key], steps, matchers),
  );
  return rules.includes(undefined) ? undefined : rules[0];
}

function mapOppositeNull(before: DiffNode, after: DiffNode): DiffNode | undefined {
  const isNull = (node: DiffNode): boolean => node.kind === 'value' && node.value === null;
  if (isNull(before)) return after;
  return isNull(after) ? before : undefined;
}

/** The change with exactly these marks. */
function withMarks(change: Change, marks: Map<DiffNode, number>): Change {
  const mark = (node: DiffNode): DiffNode => {
    const visited = node.status === 'changed' ? mapChildren(node, mark) : node;
    if (marks.get(node) === node.muted) return visited;
    const marked = { ...visited, muted: marks.get(node) };
    if (marked.muted === undefined) delete marked.muted;
    return marked;
  };
  const tree = mark(change.tree);
  return tree === change.tree ? change : settle({ ...change, tree });
}
