/** Folds unchanged context by structure, so that a difference always shows under the names of its parents. */
import type { BranchNode, DiffNode } from '../../model/diff-tree';
import { isNamingKey } from '../../review/member-names';
import { differs, hasHighlight } from '../highlight';
import { forcesReplacement } from '../unknowns';
import { counted, pathText } from '../wording';
import type { Aligned } from './align';
import { isBoilerplate } from './members';
import { spellLine } from './spell';
import { joined, line, type Line } from './line';
import { isRootMap, type DrawContext } from './context';

const SHORT_TEXT = 120;
/** A report folds a longer list even inside a statement. */
const LONG_LIST = 12;
/** Fewer unknown values than this are not worth a line of names. */
const MANY_UNKNOWNS = 3;
/** The id of their fold. */
const UNKNOWNS = 'unknowns';

interface FoldRules<T> {
  stays(item: T, index: number): boolean;
  /** Whether it is one short line: a few of those are not worth a fold. */
  isSmall(item: T): boolean;
  draw(item: T, unfolded: boolean): Line[];
  describe(run: T[]): string | undefined;
}

function fold<T>(items: T[], context: DrawContext, depth: number, rules: FoldRules<T>): Line[] {
  const { brief, opened } = context.settings.folding ?? {};
  const parts: Line[][] = [];
  for (let start = 0; start < items.length;) {
    let end = start;
    while (end < items.length && !rules.stays(items[end] as T, end)) end++;
    if (end === start) {
      parts.push(rules.draw(items[start++] as T, false));
      continue;
    }
    const run = items.slice(start, end);
    const id = `${context.trail.join('.')}:${start}`;
    if (opened?.has(id) || (run.length <= (brief ? 1 : 2) && run.every(rules.isSmall))) {
      for (const item of run) parts.push(rules.draw(item, true));
    } else {
      const text = rules.describe(run);
      if (text) parts.push([{ ...line(depth, text, 'gap'), hints: [{ kind: 'fold', id }] }]);
    }
    start = end;
  }
  return joined(parts);
}

export function describeOmitted(count: number): string {
  return `${count} unchanged, left out`;
}

function isSmall(node: DiffNode): boolean {
  if (node.kind === 'map' || node.kind === 'list') return node.children.length === 0;
  if (node.kind !== 'value')
    return node.kind !== 'document' && (node.kind !== 'swap' || (isSmall(node.before) && isSmall(node.after)));
  return typeof node.value !== 'string' || (node.value.length < SHORT_TEXT && !node.value.includes('\n'));
}

function nounFor(parent: BranchNode, context: DrawContext): string {
  if (parent.kind === 'map') return isRootMap(context) ? 'attribute' : 'member';
  return context.policy === 'statements' ? 'statement' : 'item';
}

export function foldMembers(
  parent: BranchNode,
  members: Aligned<number>[],
  context: DrawContext,
  depth: number,
  draw: (member: Aligned<number>, unfolded: boolean) => Line[],
): Line[] {
  const { folding, highlightsNoise, onlyNoise, foldsUnknowns } = context.settings;
  const withoutUnknowns =
    folding && foldsUnknowns && isRootMap(context) && foldUnknowns(parent, members, context, depth, draw);
  if (withoutUnknowns) return withoutUnknowns;
  const isLong = folding?.brief && parent.kind === 'list' && members.length > LONG_LIST;
  if (!folding || context.value || (context.intact && !isLong))
    return joined(members.map((member) => draw(member, false)));

  const nodeOf = ({ item }: Aligned<number>): DiffNode => parent.children[item] as DiffNode;
  // Deep in a value, a provider's many defaults would crowd out the one real difference.
  const foldsNoise = !highlightsNoise && !onlyNoise && (folding.brief || !isRootMap(context));
  const shown = members.map((member) => {
    const node = nodeOf(member);
    if (member.on !== 'both' || node.forcesReplacement) return true;
    return foldsNoise ? hasHighlight(node, context.verdict) : differs(node);
  });
  const isBriefRoot = folding.brief && isRootMap(context);
  return fold(members, context, depth, {
    stays(member, index) {
      const node = nodeOf(member);
      if (shown[index] || isRootMap(context)) return shown[index] === true;
      if (node.kind !== 'value' || node.value === null || node.value === '' || !isSmall(node)) return false;
      if (parent.kind === 'list') return shown[index - 1] === true || shown[index + 1] === true;
      return isNamingKey(node.key);
    },
    isSmall: (member) => !isBriefRoot && !(folding.brief && differs(nodeOf(member))) && isSmall(nodeOf(member)),
    draw,
    describe(run) {
      if (isBriefRoot) return undefined;
      const nodes = run.map(nodeOf);
      const count = nodes.reduce((sum, node) => sum + (node.kind === 'omitted' ? node.count : 1), 0);
      const aside = nodes.filter(differs).length;
      const noun = nounFor(parent, context);
      if (aside === count) return `${counted(count, noun)} set aside`;
      return counted(count - aside, `unchanged ${noun}`) + (aside > 0 ? `, ${aside} set aside` : '');
    },
  });
}

/** A new object's ids and defaults are named in one line, below what is really edited. Nothing if they are few. */
function foldUnknowns(...[parent, members, context, depth, draw]: Parameters<typeof foldMembers>): Line[] | undefined {
  const nodeOf = ({ item }: Aligned<number>): DiffNode => parent.children[item] as DiffNode;
  const highlighted = new Set(
    members.filter((member) => forcesReplacement(nodeOf(member)) || hasHighlight(nodeOf(member), context.verdict)),
  );
  const unknowns = [...highlighted].filter((member) => isBoilerplate(nodeOf(member)));
  if (unknowns.length < MANY_UNKNOWNS) return undefined;
  const names = unknowns.map((member) => pathText([nodeOf(member).key ?? ''])).join(', ');
  const id = UNKNOWNS;
  const folded: Line = {
    ...line(depth, `known after apply: ${spellLine(names)}`, 'gap'),
    hints: [{ kind: 'fold', id }],
  };
  const plain = { ...context, settings: { ...context.settings, foldsUnknowns: false } };
  return joined([
    ...[...highlighted].filter((member) => !unknowns.includes(member)).map((member) => draw(member, false)),
    ...(context.settings.folding?.opened?.has(id) ? unknowns.map((member) => draw(member, false)) : [[folded]]),
    foldMembers(
      parent,
      members.filter((member) => !highlighted.has(member)),
      plain,
      depth,
      draw,
    ),
  ]);
}

export function isFoldOfUnknowns({ hints }: Line): boolean {
  return hints?.some((hint) => hint.kind === 'fold' && hint.id === UNKNOWNS) ?? false;
}

/** Folds the common lines of two aligned values, away from where they differ. */
export function foldLines(lines: Line[], context: DrawContext): Line[] {
  const { folding } = context.settings;
  if (!folding || context.intact) return lines;
  const margin = folding.brief ? 2 : 3;
  const isHighlighted = (each: Line): boolean => each.on !== 'both';
  return fold(lines, context, context.depth + 1, {
    stays: (each, index) =>
      each.role !== 'quoted' || lines.slice(Math.max(0, index - margin), index + margin + 1).some(isHighlighted),
    isSmall: () => true,
    draw: (each) => [each],
    describe: (run) => counted(run.length, 'unchanged line'),
  });
}

/** Folds the inside of a value that is set aside, so that it does not crowd out a real difference. */
export function foldAside(lines: Line[], context: DrawContext): Line[] {
  if (!context.settings.folding || context.intact || context.settings.onlyNoise) return lines;
  return fold(lines, context, context.depth + 1, {
    stays: (each, index) => index === 0 || (index === lines.length - 1 && each.depth === context.depth),
    isSmall: () => true,
    draw: (each) => [each],
    describe: (run) => counted(run.length, 'line'),
  });
}
