/** Draws a diff tree as one list of lines, each on the old side, the new side or both. */
import type { BranchNode, DiffNode, DocumentNode, SwapNode, ValueNode } from '../../model/diff-tree';
import type { Change } from '../../model/review';
import { differs, isQuiet, lightsUp, verdictOf } from '../standing';
import { alignLines } from './align';
import { describeOmitted, foldAside, foldLines, foldMembers } from './fold';
import { addHint, isOn, line, only, readAlike, type Line, type Side } from './line';
import { membersOf } from './members';
import { isLit, isRootMap, type Folding, type Place } from './place';
import { HCL_SYNTAX, JSON_SYNTAX, scalarText, YAML_SYNTAX } from './syntax';
import { drawText, heredocName } from './text';

export interface DrawOptions {
  view: 'semantic' | 'raw';
  /** Lights up noise, likely noise and muted differences too, as the raw view always does. */
  showNoise?: boolean;
  /** Without it, all context is drawn. */
  folding?: Folding;
}

const ENCODERS = { base64: 'base64encode(', 'gzip+base64': 'base64gzip(' };
const LONGEST_IN_HINT = 24;
const UNSEEN = '# differs, although both sides read the same';
const FORESEEN = '# known after apply, and comes out the same';

export function drawTree({ tree, action }: Pick<Change, 'tree' | 'action'>, options: DrawOptions): Line[] {
  if (tree.kind === 'map' && tree.children.length === 0 && !tree.verdict) return [];
  const raw = options.view === 'raw';
  const manner = {
    raw,
    lightsNoise: raw || options.showNoise === true,
    folding: options.folding,
    onlyNoise: !options.folding?.brief && !lightsUp(tree),
    oneSided: action === 'create' || action === 'delete' || action === 'read',
  };
  const lead = tree.kind === 'map' && tree.children.length > 0 ? '' : 'value = ';
  // V8 copies an object ten times faster when the copy gains no key, and a place is copied for every node.
  const unset = {
    value: undefined,
    intact: undefined,
    policy: undefined,
    heredoc: undefined,
    expectsNewline: undefined,
  };
  return draw(tree, { manner, syntax: HCL_SYNTAX, trail: [], depth: 0, lead, tail: '', verdict: 'real', ...unset });
}

function draw(node: DiffNode, outer: Place): Line[] {
  const isPredicted = node.kind === 'document' && node.predicted && !outer.manner.raw;
  let lines: Line[];
  if (outer.value) lines = drawValue(node, outer);
  else if (!differs(node)) lines = drawSide(node, outer, 'after', false);
  else {
    const verdict = verdictOf(node, outer.verdict);
    const intact = outer.intact || (outer.manner.onlyNoise && node.verdict !== undefined && node.kind === 'document');
    lines = drawDifference(node, { ...outer, verdict, intact });
    // The editor compares texts, so whatever differs must never come out as the same text.
    const mustShow = readAlike(lines) && (outer.manner.lightsNoise || lightsUp(node, outer.verdict));
    const remark = isPredicted && isQuiet(verdict) ? FORESEEN : UNSEEN;
    if (mustShow) lines.unshift({ ...line(outer.depth, remark), on: 'after' });
    const own = mustShow && lines.length > 1 ? lines.slice(1) : lines;
    if (node.verdict && isQuiet(verdict)) {
      const undrawn = outer.manner.lightsNoise ? undefined : undrawnIn(node);
      addHint(own, { kind: verdict, rule: node.rule, undrawn });
    }
  }
  if (node.forcesReplacement) addHint(lines, { kind: 'forces-replacement' });
  if (isPredicted) addHint(lines, { kind: 'predicted' });
  return lines;
}

/** What is set aside is drawn alike on both sides, so one of them is not the truth. This says what it leaves out. */
function undrawnIn(node: DiffNode): string | undefined {
  if (node.status === 'added' || node.status === 'removed') return node.status;
  if (node.kind !== 'swap') return undefined;
  if (node.after.kind === 'unknown') return 'turns unknown';
  const old = node.before.kind === 'value' ? scalarText(node.before.value, HCL_SYNTAX) : undefined;
  return old !== undefined && old.length <= LONGEST_IN_HINT ? `was ${old}` : 'was different';
}

function drawSide(node: DiffNode, place: Place, side: Side, lit: boolean): Line[] {
  return drawValue(node, { ...place, value: { side, lit } });
}

function drawDifference(node: DiffNode, place: Place): Line[] {
  const lit = isLit(place);
  if (node.status === 'added' || node.status === 'removed') {
    const side = node.status === 'added' ? 'after' : 'before';
    if (lit) return only(side, drawSide(node, place, side, true));
    // Of something that is set aside as a whole, the new form stands for both.
    return side === 'before' && !node.verdict ? [] : foldAside(drawSide(node, place, side, false), place);
  }
  if (node.kind === 'map' || node.kind === 'list') return drawBranch(node, place);
  if (node.kind === 'document') return drawChangedDocument(node, place);
  if (node.kind === 'swap') return drawSwap(node, place);
  if (!lit || node.status === 'same') return drawSide(node, place, 'after', false);
  return alignLines(drawSide(node, place, 'before', true), drawSide(node, place, 'after', true));
}

function drawSwap(node: SwapNode, place: Place): Line[] {
  const texts = [node.before, node.after]
    .map((each) => each.kind === 'value' && each.value)
    .filter((value) => typeof value === 'string');
  const lines = texts.find((text) => text.includes('\n'));
  const shared = texts.length === 2 && lines !== undefined && { heredoc: place.heredoc ?? heredocName(lines) };
  const expectsNewline = texts.some((text) => text.endsWith('\n'));
  const side = (which: Side, lit: boolean): Line[] => {
    const trail = [...place.trail, which === 'before' ? 0 : 1];
    return draw(node[which], { ...place, ...shared, expectsNewline, trail, value: { side: which, lit } });
  };
  if (isLit(place)) return foldLines(alignLines(side('before', true), side('after', true)), place);
  return foldAside(side(node.after.kind === 'unknown' ? 'before' : 'after', false), place);
}

function drawValue(node: DiffNode, place: Place): Line[] {
  const { depth, lead, tail } = place;
  switch (node.kind) {
    case 'map':
    case 'list':
      return drawBranch(node, place);
    case 'swap':
      return draw(node[place.value?.side ?? 'after'], place);
    case 'document':
      return place.manner.raw ? drawRawDocument(node, place) : drawOpenDocument(node, place);
    case 'omitted':
      return [line(depth, describeOmitted(node.count), 'gap')];
    case 'unknown':
      return [line(depth, `${lead}(known after apply)${tail}`)];
    case 'secret':
      return drawSecret(place);
    case 'value':
      return drawScalar(node, place);
  }
}

function drawScalar({ value, masked }: Pick<ValueNode, 'value' | 'masked'>, place: Place): Line[] {
  const lines =
    typeof value === 'string' && (place.heredoc !== undefined || value.includes('\n'))
      ? drawText(value, place)
      : [line(place.depth, place.lead + scalarText(value, place.syntax) + place.tail)];
  if (masked) addHint(lines, { kind: 'secret', trail: place.trail });
  return lines;
}

/** Two secrets read the same even where they differ, so each says which one it is. */
function drawSecret({ depth, lead, tail, value, manner, trail }: Place): Line[] {
  const which = value?.side === 'before' ? ' # old' : ' # new';
  const text = `${lead}(sensitive value)${tail}${value?.lit && !manner.oneSided ? which : ''}`;
  return [{ ...line(depth, text), hints: [{ kind: 'secret', trail }] }];
}

function drawChangedDocument(node: DocumentNode, place: Place): Line[] {
  const isRespelled = !differs(node.content) && node.before !== undefined && node.after !== undefined;
  if (!place.manner.raw && !(isRespelled && isLit(place))) return drawOpenDocument(node, place);
  const expectsNewline = node.before?.endsWith('\n') || node.after?.endsWith('\n');
  const side = (which: Side): Line[] =>
    drawRawDocument(node, { ...place, expectsNewline, value: { side: which, lit: true } });
  return foldLines(alignLines(side('before'), side('after')), { ...place, intact: false });
}

function drawRawDocument(node: DocumentNode, place: Place): Line[] {
  const side = place.value?.side ?? 'after';
  if (node.predicted && side === 'after') return drawValue({ kind: 'unknown', status: node.status }, place);
  const text = node.status === 'changed' ? node[side] : (node[side] ?? node.before ?? node.after);
  if (text === undefined) return drawOpenDocument(node, place);
  const heredoc = text.includes('\n') && !node.encoding ? heredocName(text, node.language) : undefined;
  return drawScalar({ value: text, masked: node.masked }, { ...place, heredoc });
}

function drawOpenDocument(node: DocumentNode, place: Place): Line[] {
  const { depth } = place;
  const lead = place.lead + (node.encoding ? ENCODERS[node.encoding] : '');
  const tail = (node.encoding ? ')' : '') + place.tail;
  const inner: Place = { ...place, trail: [...place.trail, 0], lead, tail, policy: undefined, heredoc: undefined };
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

function drawBranch(node: BranchNode, place: Place): Line[] {
  const { depth, lead, tail, syntax } = place;
  const [open, close] = node.kind === 'map' ? '{}' : '[]';
  if (node.children.length === 0) return [line(depth, `${lead}${open}${close}${tail}`)];
  const isYaml = syntax === YAML_SYNTAX;
  const isBare = isRootMap(place) || (isYaml && lead === '');
  const innerDepth = isBare ? depth : depth + 1;
  const body = foldMembers(node, membersOf(node, place), place, innerDepth, ({ item, on }, unfolded) => {
    const child = node.children[item] as DiffNode;
    const inner = placeOfMember(node, item, place, innerDepth, unfolded);
    const isItem = isYaml && node.kind === 'list' && child.kind !== 'omitted';
    const lines = isItem ? withDash(draw(child, { ...inner, depth: innerDepth + 1 }), innerDepth) : draw(child, inner);
    return on === 'both' ? lines : only(on, lines);
  });
  if (isBare) return body;
  if (isYaml) return [line(depth, lead.trimEnd()), ...body];
  return [line(depth, lead + open), ...body, line(depth, close + tail)];
}

function placeOfMember(parent: BranchNode, index: number, place: Place, depth: number, unfolded: boolean): Place {
  const { key = '' } = parent.children[index] as DiffNode;
  const { syntax, policy } = place;
  const inMap = parent.kind === 'map';
  return {
    manner: place.manner,
    syntax,
    trail: [...place.trail, index],
    depth,
    lead: inMap ? syntax.lead(key) : '',
    tail: inMap ? syntax.memberTail : syntax.itemTail,
    verdict: place.verdict,
    value: place.value,
    // A statement means nothing without its effect, resources and conditions.
    intact: place.intact || unfolded || policy === 'statements',
    policy: policy === 'document' && key === 'Statement' ? 'statements' : undefined,
    heredoc: undefined,
    expectsNewline: undefined,
  };
}

/** A YAML item's dash joins its first line, unless that would light up a line that is the same. */
function withDash(lines: Line[], depth: number): Line[] {
  const sides = (['before', 'after'] as const).map((side) => lines.find((each) => isOn(each, side)));
  const firsts = [...new Set(sides.filter((each) => each !== undefined))];
  const joins = firsts.every((each) => !each.role && (each.on !== 'both' || firsts.length === 1));
  if (!joins) return [line(depth, '-'), ...lines];
  for (const first of firsts) Object.assign(first, { depth, text: `- ${first.text}` });
  return lines;
}
