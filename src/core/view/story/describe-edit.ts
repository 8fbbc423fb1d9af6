/** Puts an update into words: `timeout` goes from 3 to 30. */
import { oncePer } from '../../base/collections';
import type { Path } from '../../base/json/value';
import { listed } from '../../base/listed';
import type { DiffNode } from '../../model/diff-tree';
import { MERGED_COPIES } from '../../model/merged-tags';
import type { Change } from '../../model/review';
import { editsOf, editsOnlyPolicies } from '../../review/edits';
import { stepsTo, type Step } from '../../review/member-names';
import { originalsOf } from '../../review/mute';
import { selectorOf } from '../../review/mute-attribute';
import { HCL_SYNTAX, scalarText } from '../draw/syntax';
import { pathText } from '../wording';
import { code } from './names';

export interface EditWords {
  /** What is edited: `timeout`, the tag `Owner`. */
  subjects: string[];
  clause: string;
  /** The clause gives every value of an edit that lies wholly in tags or labels, which mean the same on any type. */
  isWholeTagEdit: boolean;
}

interface Leaf {
  path: Path;
  name: string;
  before?: DiffNode;
  after?: DiffNode;
}

const LONGEST_VALUE = 60;
const MOST_TOLD = 2;
const TAG_MAPS = new Set([...MERGED_COPIES].flat(2));

export const describeEdit = oncePer((change: Change): EditWords => {
  const all = editsOf(change).flatMap(({ node, path, trail }) =>
    leavesOf(node, path, nameOf(stepsTo(change.tree, trail))),
  );
  const paths = new Set(all.map(({ path }) => JSON.stringify(path)));
  // A merged copy of the tags only repeats them.
  const leaves = all.filter(({ path }) => !originalsOf(path).some((each) => paths.has(JSON.stringify(each))));
  const subjects = [...new Set(leaves.map((leaf) => subjectOf(leaf, change)))];
  const predicates = leaves.map(predicateOf);
  const isWhole = leaves.length > 0 && leaves.length <= MOST_TOLD && !predicates.includes(undefined);
  const clause = isWhole
    ? wholeClause(subjects, predicates as string[])
    : (narrowing(change, subjects) ?? changesClause(subjects));
  return { subjects, clause, isWholeTagEdit: isWhole && leaves.every(isTag) };
});

/** Two edits of one list share their subject. */
function wholeClause(subjects: string[], predicates: string[]): string {
  if (subjects.length > 1) return listed(subjects.map((subject, index) => `${subject} ${predicates[index]}`));
  const items = new Set(predicates.map((predicate) => predicate.replace(/^(?:gains|loses) /, '')));
  return `${subjects[0]} ${items.size < new Set(predicates).size ? 'is reordered' : listed(predicates)}`;
}

function narrowing(change: Change, subjects: string[]): string | undefined {
  const isSure =
    change.access === 'narrower' && editsOnlyPolicies(change) && !change.policies?.some(({ domain }) => domain);
  const probably = change.policies?.some(({ predicted }) => predicted) ? 'probably ' : '';
  return isSure ? `${listed(subjects)} ${probably}${subjects.length === 1 ? 'allows' : 'allow'} less` : undefined;
}

export function changesClause(subjects: string[]): string {
  return subjects.length === 0
    ? 'an update without a visible difference runs'
    : `${listed(subjects)} ${subjects.length === 1 ? 'changes' : 'change'}`;
}

/** A member goes by its name, and a lone nested block needs no position. */
function nameOf(steps: Step[]): string {
  const parts = steps.map((step, index) => {
    const { name, list } = step;
    if (!list)
      return index > 0 && pathText([name]).startsWith('[')
        ? pathText([name])
        : `${index > 0 ? '.' : ''}${pathText([name])}`;
    const isPlain = step.node.kind !== 'map' && step.node.status !== 'changed';
    return selectorOf(step) || (isPlain || (list.kind === 'list' && list.children.length === 1) ? '' : `[${name}]`);
  });
  return parts.join('') || 'value';
}

/** A resource's first tags appear as a whole map, and are told one by one like any later ones. */
function leavesOf(node: DiffNode, path: Path, name: string): Leaf[] {
  const present = (side: DiffNode): DiffNode | undefined =>
    side.kind === 'value' && side.value === null ? undefined : side;
  const sides =
    node.kind === 'swap'
      ? { before: present(node.before), after: present(node.after) }
      : { before: node.status === 'added' ? undefined : node, after: node.status === 'removed' ? undefined : node };
  const only = sides.before && sides.after ? undefined : (sides.before ?? sides.after);
  if (path.length !== 1 || !TAG_MAPS.has(path[0] ?? '') || only?.kind !== 'map' || only.children.length === 0)
    return [{ path, name, ...sides }];
  return only.children.map((child) => ({
    path: [...path, child.key ?? ''],
    name,
    [sides.before ? 'before' : 'after']: child,
  }));
}

function isTag({ path }: Leaf): boolean {
  return path.length === 2 && TAG_MAPS.has(path[0] ?? '') && typeof path[1] === 'string';
}

function subjectOf(leaf: Leaf, { section }: Change): string {
  if (!isTag(leaf)) return code(leaf.name);
  const [map, key] = leaf.path as [string, string];
  const noun = /label|annotation/.exec(map)?.[0] ?? 'tag';
  return `the ${MERGED_COPIES.has(map) && section === 'plan' ? 'default ' : ''}${noun} ${code(key)}`;
}

function predicateOf({ path, before, after }: Leaf): string | undefined {
  const [old, now] = [before, after].map(valueText);
  const isItem = typeof path.at(-1) === 'number';
  if (after?.kind === 'unknown') return 'is known only after apply';
  if (before && after) return old && now && old !== now ? `goes from ${old} to ${now}` : undefined;
  if (after) return now ? `${isItem ? 'gains' : 'is set to'} ${now}` : undefined;
  if (isItem) return old && `loses ${old}`;
  return old ? `(was ${old}) is removed` : undefined;
}

function valueText(node: DiffNode | undefined): string | undefined {
  if (node?.kind !== 'value' || node.masked) return undefined;
  const text = scalarText(node.value, HCL_SYNTAX);
  return text.length <= LONGEST_VALUE ? code(text) : undefined;
}
