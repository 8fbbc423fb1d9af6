/** Draws a diff tree as one list of lines, each on the old side, the new side or both. */
import type { BranchNode, DiffNode, DocumentNode, SwapNode, ValueNode } from '../../model/diff-tree';
import type { Change } from '../../model/review';
import { differs, isQuiet, hasHighlight, verdictOf } from '../highlight';
import { alignLines } from './align';
import { describeOmitted, foldAside, foldLines, foldMembers, isFoldOfUnknowns } from './fold';
import { addHint, isOn, line, only, readAlike, type Line, type Side } from './line';
import { membersOf } from './members';
import { isHighlighted, isRootMap, type Folding, type DrawContext } from './context';
import { HCL_SYNTAX, JSON_SYNTAX, scalarText, YAML_SYNTAX } from './syntax';
import { drawText, heredocName } from './text';

export interface DrawOptions {
  view: 'semantic' | 'raw';
  /** Highlights noise, likely noise and muted differences too, as the raw view always does. */
  showNoise?: boolean;
  /** Without it, all context is drawn. */
  folding?: Folding;
}

const ENCODERS = { base64: 'base64encode(', 'gzip+base64': 'base64gzip(' };
const LONGEST_IN_HINT = 24;
const READS_THE_SAME = '# differs, although both sides read the same';
const COMPUTED_RULES = new Set<unknown>(['computed-same', 'assumed-same']);
const PREDICTED_THE_SAME = '# known after apply, and comes out the same';

export function drawTree({ tree, action }: Pick<Change, 'tree' | 'action'>, options: DrawOptions): Line[] {
  if (tree.kind === 'map' && tree.children.length === 0 && !tree.verdict) return [];
  const raw = options.view === 'raw';
  const settings = {
    raw,
    highlightsNoise: raw || options.showNoise === true,
    folding: options.folding,
    onlyNoise: !options.folding?.brief && !hasHighlight(tree),
    isOneSided: action === 'create' || action === 'delete' || action === 'read',
    foldsUnknowns: !raw && (action === 'replace' || (action === 'create' && options.folding?.brief === true)),
  };
  const lead = tree.kind === 'map' && tree.children.length > 0 ? '' : 'value = ';
  // V8 copies an object ten times faster when the copy gains no key, and the context is copied for every node.
  const unset = {
    value: undefined,
    intact: undefined,
    policy: undefined,
    heredoc: undefined,
    expectsNewline: undefined,
  };
  return draw(tree, { settings, syntax: HCL_SYNTAX, trail: [], depth: 0, lead, tail: '', verdict: 'real', ...unset });
}

function draw(node: DiffNode, outer: DrawContext): Line[] {
  const isPredicted = node.kind === 'document' && node.predicted && !outer.settings.raw;
  let lines: Line[];
  if (outer.value) lines = drawValue(node, outer);
  else if (!differs(node)) lines = drawSide(node, outer, 'after', false);
  else {
    const verdict = verdictOf(node, outer.verdict);
    const intact = outer.intact || (outer.settings.onlyNoise && node.verdict !== undefined && node.kind === 'document');
    lines = drawDifference(node, { ...outer, verdict, intact });
    // The editor compares texts, so whatever differs must never come out as the same text.
    const mustShow =
      readAlike(lines) &&
      !lines.some(isFoldOfUnknowns) &&
      (outer.settings.highlightsNoise || hasHighlight(node, outer.verdict));
    const remark =
      (isPredicted || (node.status === 'same' && COMPUTED_RULES.has(node.rule))) && isQuiet(verdict)
        ? PREDICTED_THE_SAME
        : READS_THE_SAME;
    if (mustShow) lines.unshift({ ...line(outer.depth, remark), on: 'after' });
    const own = mustShow && lines.length > 1 ? lines.slice(1) : lines;
    if (node.verdict && isQuiet(verdict)) {
      const undrawn = outer.settings.highlightsNoise ? undefined : notDrawnOf(node);
      addHint(own, { kind: verdict, rule: node.rule, undrawn });
    }
  }
  if (node.forcesReplacement) addHint(lines, { kind: 'forces-replacement' });
  if (isPredicted) addHint(lines, { kind: 'predicted' });
  return lines;
}

/** Noise is drawn with one value on both sides. This says what the other side really holds. */
function notDrawnOf(node: DiffNode): string | undefined {
  if (node.status === 'added' || node.status === 'removed') return node.status;
  if (node.kind !== 'swap') return undefined;
  if (node.after.kind === 'unknown') return 'turns unknown';
  const old = node.before.kind === 'value' ? scalarText(node.before.value, HCL_SYNTAX) : undefined;
  return old !== undefined && old.length <= LONGEST_IN_HINT ? `was ${old}` : 'was different';
}

function drawSide(node: DiffNode, context: DrawContext, side: Side, highlighted: boolean): Line[] {
  return drawValue(node, { ...context, value: { side, highlighted } });
}

function drawDifference(node: DiffNode, context: DrawContext): Line[] {
  const highlighted = isHighlighted(context);
  if (node.status === 'added' || node.status === 'removed') {
    const side = node.status === 'added' ? 'after' : 'before';
    if (highlighted) return only(side, drawSide(node, context, side, true));
    // Where a whole value is noise, its new form is drawn on both sides.
    return side === 'before' && !node.verdict ? [] : foldAside(drawSide(node, context, side, false), context);
  }
  if (node.kind === 'map' || node.kind === 'list') return drawBranch(node, context);
  if (node.kind === 'document') return drawChangedDocument(node, context);
  if (node.kind === 'swap') return drawSwap(node, context);
  if (!highlighted || node.status === 'same') return drawSide(node, context, 'after', false);
  return alignLines(drawSide(node, context, 'before', true), drawSide(node, context, 'after', true));
}

function drawSwap(node: SwapNode, context: DrawContext): Line[] {
  const texts = [node.before, node.after]
    .map((each) => each.kind === 'value' && each.value)
    .filter((value) => typeof value === 'string');
  const lines = texts.find((text) => text.includes('\n'));
  const shared = texts.length === 2 && lines !== undefined && { heredoc: context.heredoc ?? heredocName(lines) };
  const expectsNewline = texts.some((text) => text.endsWith('\n'));
  const side = (which: Side, highlighted: boolean): Line[] => {
    const trail = [...context.trail, which === 'before' ? 0 : 1];
    return draw(node[which], { ...context, ...shared, expectsNewline, trail, value: { side: which, highlighted } });
  };
  if (
    isHighlighted(context) &&
    node.after.kind === 'unknown' &&
    context.settings.folding?.brief &&
    !context.settings.highlightsNoise
  )
    return alignLines(foldAside(side('before', true), context), side('after', true));
  if (isHighlighted(context)) return foldLines(alignLines(side('before', true), side('after', true)), context);
  return foldAside(side(node.after.kind === 'unknown' ? 'before' : 'after', false), context);
}

function drawValue(node: DiffNode, context: DrawContext): Line[] {
  const { depth, lead, tail } = context;
  switch (node.kind) {
    case 'map':
    case 'list':
      return drawBranch(node, context);
    case 'swap':
      return draw(node[context.value?.side ?? 'after'], context);
    case 'document':
      return context.settings.raw ? drawRawDocument(node, context) : drawOpenDocument(node, context);
    case 'omitted':
      return [line(depth, describeOmitted(node.count), 'gap')];
    case 'unknown':
      return [line(depth, `${lead}(known after apply)${tail}`)];
    case 'secret':
      return drawSecret(context);
    case 'value':
      return drawScalar(node, context);
  }
}

function drawScalar({ value, masked }: Pick<ValueNode, 'value' | 'masked'>, context: DrawContext): Line[] {
  const lines =
    typeof value === 'string' && (context.heredoc !== undefined || value.includes('\n'))
      ? drawText(value, context)
      : [line(context.depth, context.lead + scalarText(value, context.syntax) + context.tail)];
  if (masked) addHint(lines, { kind: 'secret', trail: context.trail });
  return lines;
}

/** Two secrets read the same even where they differ, so each says which one it is. */
function drawSecret({ depth, lead, tail, value, settings, trail }: DrawContext): Line[] {
  const which = value?.side === 'before' ? ' # old' : ' # new';
  const text = `${lead}(sensitive value)${tail}${value?.highlighted && !settings.isOneSided ? which : ''}`;
  return [{ ...line(depth, text), hints: [{ kind: 'secret', trail }] }];
}

function drawChangedDocument(node: DocumentNode, context: DrawContext): Line[] {
  const isRespelled = !differs(node.content) && node.before !== undefined && node.after !== undefined;
  if (!context.settings.raw && !(isRespelled && isHighlighted(context))) return drawOpenDocument(node, context);
  const expectsNewline = node.before?.endsWith('\n') || node.after?.endsWith('\n');
  const side = (which: Side): Line[] =>
    drawRawDocument(node, { ...context, expectsNewline, value: { side: which, highlighted: true } });
  return foldLines(alignLines(side('before'), side('after')), { ...context, intact: false });
}

function drawRawDocument(node: DocumentNode, context: DrawContext): Line[] {
  const side = context.value?.side ?? 'after';
  if (node.predicted && side === 'after') return drawValue({ kind: 'unknown', status: node.status }, context);
  const text = node.status === 'changed' ? node[side] : (node[side] ?? node.before ?? node.after);
  if (text === undefined) return drawOpenDocument(node, context);
  const heredoc = text.includes('\n') && !node.encoding ? heredocName(text, node.language) : undefined;
  return drawScalar({ value: text, masked: node.masked }, { ...context, heredoc });
}

function drawOpenDocument(node: DocumentNode, context: DrawContext): Line[] {
  const { depth } = context;
  const lead = context.lead + (node.encoding ? ENCODERS[node.encoding] : '');
  const tail = (node.encoding ? ')' : '') + context.tail;
  const inner: DrawContext = {
    ...context,
    trail: [...context.trail, 0],
    lead,
    tail,
    policy: undefined,
    heredoc: undefined,
  };
  switch (node.language) {
    case 'policy':
    case 'json': {
      const policy = node.language === 'policy' ? 'document' : undefined;
      return draw(node.content, {
        ...inner,
        syntax: JSON_SYNTAX,
        lead: `${lead}jsonencode(`,
        tail: `)${tail}`,
        policy,
      });
    }
    case 'yaml': {
      const content = draw(node.content, { ...inner, syntax: YAML_SYNTAX, depth: depth + 1, lead: '', tail: '' });
      return [line(depth, `${lead}<<YAML`), ...content, line(depth, `YAML${tail}`)];
    }
    case 'text':
      return draw(node.content, inner);
    default:
      return draw(node.content, { ...inner, heredoc: heredocName('', node.language) });
  }
}

function drawBranch(node: BranchNode, context: DrawContext): Line[] {
  const { depth, lead, tail, syntax } = context;
  const [open, close] = node.kind === 'map' ? '{}' : '[]';
  if (node.children.length === 0) return [line(depth, `${lead}${open}${close}${tail}`)];
  const isYaml = syntax === YAML_SYNTAX;
  const isBare = isRootMap(context) || (isYaml && lead === '');
  const innerDepth = isBare ? depth : depth + 1;
  const body = foldMembers(node, membersOf(node, context), context, innerDepth, ({ item, on }, unfolded) => {
    const child = node.children[item] as DiffNode;
    const inner = contextOfMember(node, item, context, innerDepth, unfolded);
    const isItem = isYaml && node.kind === 'list' && child.kind !== 'omitted';
    const lines = isItem ? withDash(draw(child, { ...inner, depth: innerDepth + 1 }), innerDepth) : draw(child, inner);
    return on === 'both' ? lines : only(on, lines);
  });
  if (isBare) return body;
  if (isYaml) return [line(depth, lead.trimEnd()), ...body];
  return [line(depth, lead + open), ...body, line(depth, close + tail)];
}

function contextOfMember(
  parent: BranchNode,
  index: number,
  context: DrawContext,
  depth: number,
  unfolded: boolean,
): DrawContext {
  const { key = '' } = parent.children[index] as DiffNode;
  const { syntax, policy } = context;
  const inMap = parent.kind === 'map';
  return {
    settings: context.settings,
    syntax,
    trail: [...context.trail, index],
    depth,
    lead: inMap ? syntax.lead(key) : '',
    tail: inMap ? syntax.memberTail : syntax.itemTail,
    verdict: context.verdict,
    value: context.value,
    // A statement means nothing without its effect, resources and conditions.
    intact: context.intact || unfolded || policy === 'statements',
    policy: policy === 'document' && key === 'Statement' ? 'statements' : undefined,
    heredoc: undefined,
    expectsNewline: undefined,
  };
}

/** A YAML item's dash joins its first line, unless that would highlight a line that is the same. */
function withDash(lines: Line[], depth: number): Line[] {
  const sides = (['before', 'after'] as const).map((side) => lines.find((each) => isOn(each, side)));
  const firsts = [...new Set(sides.filter((each) => each !== undefined))];
  const joins = firsts.every((each) => !each.role && (each.on !== 'both' || firsts.length === 1));
  if (!joins) return [line(depth, '-'), ...lines];
  for (const first of firsts) Object.assign(first, { depth, text: `- ${first.text}` });
  return lines;
}
