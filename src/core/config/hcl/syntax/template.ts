/** The grammar drops the white space around a template's literals, so they are taken from between its other parts. */
import type { Node } from 'web-tree-sitter';
import { expressionsIn, readForIntro } from './expression';
import { childOfType, childrenOf, rangeOf, textOf, type Source } from './nodes';
import type { Expression, SourceRange } from './tree';

/** A line of literal text, or one `${…}` or `%{…}`. */
type Token = { text: string } | { tag: Node };

const WRAPPERS = new Set(['template_directive', 'template_if', 'template_for']);
const ENDS = new Set(['template_else_intro', 'template_if_end', 'template_for_end']);
const TAGS = new Set(['template_interpolation', 'template_if_intro', 'template_for_start', ...ENDS]);
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

export function unescape(quoted: string): string {
  return quoted.replace(/\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)|\$\$\{|%%\{/g, (whole, escape?: string) => {
    if (escape === undefined) return whole.slice(1);
    return escape.length > 1 ? String.fromCodePoint(parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape);
  });
}

export function readQuoted(node: Node, source: Source): Expression {
  const start = source.file.text.indexOf('"', node.startIndex) + 1;
  const tags = node.type === 'string_lit' ? [] : tagsIn(node);
  return build(
    tokensOf(tags, start, node.endIndex - 1, source, (text) => [unescape(text)]),
    rangeOf(node, source),
    source,
  );
}

export function readHeredoc(node: Node, source: Source): Expression {
  const tokens = heredocTokens(node, source, 0);
  if (textOf(childOfType(node, 'heredoc_start') as Node, source).endsWith('-')) unindent(tokens);
  return build(tokens, rangeOf(node, source), source);
}

/** A template that was wrapped in a heredoc to be parsed, without the line break which that added. */
export function readBareTemplate(expression: Node, source: Source): Expression {
  const heredoc = expression.descendantsOfType('heredoc_template')[0] as Node;
  return build(heredocTokens(heredoc, source, 1), rangeOf(heredoc, source), source);
}

function heredocTokens(node: Node, source: Source, dropped: number): Token[] {
  const { text } = source.file;
  const start = text.indexOf('\n', (childOfType(node, 'heredoc_start') as Node).endIndex) + 1;
  const end = text.lastIndexOf('\n', node.endIndex - 1) + 1 - dropped;
  return tokensOf(tagsIn(node), start, end, source, (literal) =>
    literal.replace(/\$(\$\{)|%(%\{)/g, '$1$2').split(/(?<=\n)/),
  );
}

function tagsIn(node: Node): Node[] {
  return node.children.flatMap((child) =>
    WRAPPERS.has(child.type) ? tagsIn(child) : TAGS.has(child.type) ? [child] : [],
  );
}

/** As in HCL, a `~` strips only the one line of text that it touches. */
function tokensOf(
  tags: Node[],
  start: number,
  end: number,
  source: Source,
  split: (text: string) => string[],
): Token[] {
  const { text } = source.file;
  const tokens: Token[] = [];
  let at = start;
  let stripsNext = false;
  const addText = (until: number, isStripped: boolean): void => {
    if (until <= at) return;
    const lines = split(text.slice(at, until));
    if (stripsNext) lines[0] = (lines[0] as string).trimStart();
    if (isStripped) lines.push((lines.pop() as string).trimEnd());
    for (const line of lines) tokens.push({ text: line });
  };
  for (const tag of tags) {
    const parts = childrenOf(tag);
    const opening = (parts[0] as Node).endIndex - 2;
    // HCL reads `$$${` as a dollar sign and an escape, and the grammar as two dollar signs and an interpolation.
    if (text.startsWith('$${', opening - 1)) continue;
    addText(opening, parts[1]?.type === 'strip_marker');
    tokens.push({ tag });
    at = tag.endIndex;
    stripsNext = parts.at(-2)?.type === 'strip_marker';
  }
  addText(end, false);
  return tokens;
}

/** Takes the least indentation off each line. Blank lines neither count nor change. */
function unindent(tokens: Token[]): void {
  const lines: { text: string }[] = [];
  let least = Infinity;
  let startsLine = true;
  for (const token of tokens) {
    if (!('text' in token)) {
      if (startsLine) return;
      continue;
    }
    const indent = token.text.length - token.text.trimStart().length;
    const endsLine = token.text.endsWith('\n');
    if (startsLine && !(endsLine && indent === token.text.length)) {
      lines.push(token);
      least = Math.min(least, indent);
    }
    startsLine = endsLine;
  }
  for (const line of lines) line.text = line.text.slice(least);
}

function build(tokens: Token[], range: SourceRange, source: Source): Expression {
  const valueOf = (tag: Node): Expression => expressionsIn(tag, source)[0] ?? { kind: 'unreadable', range };
  const [only] = tokens;
  // A lone interpolation gives its value as it is, which need not be a string.
  if (tokens.length === 1 && only && 'tag' in only) return { ...valueOf(only.tag), range };

  let at = 0;
  let ending: string | undefined;
  const readUntilEnd = (): Expression => {
    const parts: Expression[] = [];
    for (let token = tokens[at++]; token; token = tokens[at++]) {
      const last = parts.at(-1);
      if (!('text' in token)) {
        ending = token.tag.type;
        if (ENDS.has(ending)) break;
        parts.push(readTag(token.tag));
      } else if (last?.kind === 'literal' && typeof last.value === 'string') last.value += token.text;
      else parts.push({ kind: 'literal', value: token.text, range });
    }
    const [first = { kind: 'literal', value: '', range }] = parts;
    const isText = parts.length <= 1 && first.kind === 'literal' && typeof first.value === 'string';
    return isText ? first : { kind: 'template', parts, range };
  };
  const readTag = (tag: Node): Expression => {
    if (tag.type === 'template_interpolation') return valueOf(tag);
    const body = readUntilEnd();
    if (tag.type === 'template_for_start') {
      return {
        kind: 'join',
        of: { kind: 'for', ...readForIntro(tag, source), value: body, grouped: false, range },
        range,
      };
    }
    const whenFalse: Expression =
      ending === 'template_else_intro' ? readUntilEnd() : { kind: 'literal', value: '', range };
    return { kind: 'conditional', condition: valueOf(tag), whenTrue: body, whenFalse, range };
  };
  return readUntilEnd();
}
