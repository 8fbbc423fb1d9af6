/** Import this file dynamically: it brings in tree-sitter, which only a saved plan needs. */
import { Language, Parser, type Node } from 'web-tree-sitter';
import { append, remember } from '../../../base/collections';
import { readExpression } from './expression';
import { parseJsonFile } from './json';
import { childrenOf, rangeOf, textOf, type Source } from './nodes';
import { readBareTemplate, unescape } from './template';
import type { Attribute, Block, Body, Expression, HclParser, ParsedFile, SourceFile, SourceRange } from './tree';

/** Gives the bytes of `web-tree-sitter.wasm` or of `tree-sitter-hcl.wasm`. */
export type LoadWasm = (part: 'runtime' | 'grammar') => Promise<Uint8Array>;

const TEMPLATE_END = 'END_OF_PLANSIFT_TEMPLATE';

const KEY_AFTER_WORD = /(\w[ \t\r]*\n\s*)[ \t](?=\([^\n]*\)\s*=(?![=>]))/g;

let language: Language | undefined;

/** Rejects where WebAssembly cannot be had or compiled. */
export async function loadParser(loadWasm: LoadWasm): Promise<HclParser> {
  if (!language) {
    const [runtime, grammar] = await Promise.all([loadWasm('runtime'), loadWasm('grammar')]);
    // Without `locateFile`, the runtime makes a URL from its own, which an embedded worker does not have.
    await Parser.init({ wasmBinary: runtime, locateFile: (name: string) => name });
    language = await Language.load(grammar);
  }
  const treeSitter = new Parser().setLanguage(language);

  const parse = (text: string): Node | undefined => {
    const root = treeSitter.parse(text)?.rootNode;
    if (!root?.hasError) return root;
    // The grammar lacks `1e3`, and takes a word and a `(key)` on the next line for a call. What stands in for these has
    // their length, and literals are read from the true text.
    const masked = text
      .replace(KEY_AFTER_WORD, '$1,')
      .replace(/(?<![\w.\\])\d+[eE][-+]?\d+\b/g, (number) => '0'.repeat(number.length));
    return masked === text ? root : treeSitter.parse(masked)?.rootNode;
  };
  const parseValue = (
    text: string,
    range: SourceRange,
    read: (node: Node, source: Source) => Expression,
  ): Expression => {
    const source = { file: { ...range.file, text: `value = ${text}\n` }, fixedRange: range };
    const root = parse(source.file.text);
    const attributes = root && !root.hasError ? childrenOf(childrenOf(root)[0] as Node) : [];
    const node = attributes.length === 1 ? childrenOf(attributes[0] as Node)[2] : undefined;
    return node ? read(node, source) : { kind: 'unreadable', range };
  };

  // Each call of a downloaded module has its own copy of the files.
  const trees = new Map<string, Node | undefined>();
  const parser: HclParser = {
    parseFile: (file) =>
      file.path.endsWith('.json')
        ? parseJsonFile(file, parser)
        : readFile(
            remember(trees, file.text, () => parse(file.text)),
            file,
          ),
    parseExpression: (text, range) => parseValue(text, range, readExpression),
    parseTemplate: (text, range) =>
      /[$%]\{/.test(text)
        ? parseValue(`<<${TEMPLATE_END}\n${text}\n${TEMPLATE_END}`, range, readBareTemplate)
        : { kind: 'literal', value: text, range },
  };
  return parser;
}

function readFile(root: Node | undefined, file: SourceFile): ParsedFile {
  const parts = root && !root.isError ? childrenOf(root) : [];
  const members = parts.filter(({ type }) => type === 'body').flatMap(childrenOf);
  return { body: readBody(members, { file }), isComplete: root !== undefined && !root.hasError };
}

/** Bodies and expressions are read on first use, since crossing into WebAssembly costs more than parsing does. */
function readBody(members: Node[], source: Source): Body {
  const attributes = new Map<string, Attribute>();
  const byType = new Map<string, Block[]>();
  for (const node of members) {
    const kind = node.type;
    if (kind !== 'attribute' && kind !== 'block') continue;
    const [name, ...rest] = childrenOf(node) as [Node, ...Node[]];
    if (kind === 'block') append(byType, textOf(name, source), readBlock(node, rest, source));
    else attributes.set(textOf(name, source), readAttribute(node, rest[1] as Node, source));
  }

  return {
    attributes,
    blockTypes: [...byType.keys()],
    blocks: (type) => byType.get(type) ?? [],
    isJson: false,
  };
}

function readAttribute(node: Node, value: Node, source: Source): Attribute {
  let expression: Expression | undefined;
  return { range: rangeOf(node, source), expression: () => (expression ??= readExpression(value, source)) };
}

function readBlock(node: Node, parts: Node[], source: Source): Block {
  const opening = parts.findIndex(({ type }) => type === 'block_start');
  const labels = parts.slice(0, opening).map((label) => unescape(textOf(label, source).replace(/^"|"$/g, '')));
  let body: Body | undefined;
  return {
    labels,
    range: rangeOf(node, source),
    get body() {
      if (body || node.hasError) return body;
      return (body = readBody(parts.filter(({ type }) => type === 'body').flatMap(childrenOf), source));
    },
  };
}
