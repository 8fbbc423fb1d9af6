/**
 * The blocks and constants of a source file, in the layout of `.tf.json`, with null for every other expression.
 * Secrets are looked for in all modules and also where WebAssembly is forbidden, so this does without the HCL parser.
 */
import { parse } from 'jsonc-parser';
import { MAX_DEPTH } from '../../base/json/embedded';
import { isMap, member, put, type Value, type ValueMap } from '../../base/json/value';
import { tooDeep } from '../../base/limits';

export function constantsOfFile(name: string, text: string): Value {
  return name.endsWith('.json') ? ((parse(text) as Value | undefined) ?? null) : new Scanner(text).members(0);
}

/** Each block of a type, with its last label. In this layout, any level may be a list. */
export function blocksIn(body: Value | undefined, type: string, labels: number): [label: string, body: ValueMap][] {
  const maps = (value: Value | undefined): ValueMap[] => (Array.isArray(value) ? value : [value]).filter(isMap);
  let blocks = maps(member(body, type)).map((map): [string, ValueMap] => [type, map]);
  for (let left = labels; left > 0; left--) {
    blocks = blocks.flatMap(([, outer]) =>
      Object.entries(outer).flatMap(([label, inner]) => maps(inner).map((map): [string, ValueMap] => [label, map])),
    );
  }
  return blocks;
}

const TOKEN =
  /(?:[ \t\r]+|(?:#|\/\/)[^\n]*|\/\*[^]*?(?:\*\/|$))*(<<-?[\w-]+\r?\n|[\w\u00a1-\uffff][\w\u00a1-\uffff.-]*|[=!<>]=|=>|[^]|$)/y;
const STRING_MARK = /\\.|([$%])\1\{|[$%]\{|"/g;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))|([$%])\4(?=\{)/g;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
]);

class Scanner {
  readonly #text: string;
  #at = 0;
  /** The token that ended the last expression. Empty at the end of the file. */
  #end = '';

  constructor(text: string) {
    this.#text = text;
  }

  /** A body or an object, up to its closing brace. */
  members(depth: number): Value {
    const map: ValueMap = {};
    for (let names: string[] = []; ;) {
      const token = this.#next();
      const [name, ...labels] = names;
      if (token === '' || token === '}') return map;
      if (token === '\n' || token === ',') names = [];
      else if (token === '=' || token === ':') {
        const value = this.#expression(depth + 1, true);
        if (name !== undefined && labels.length === 0) put(map, name, value);
        if (this.#end === '}') return map;
        names = [];
      } else if (token === '{' && name !== undefined) {
        const block = labels.reduceRight<Value>((body, label) => ({ [label]: body }), this.#term(token, depth + 1));
        const earlier = member(map, name);
        if (Array.isArray(earlier)) earlier.push(block);
        else put(map, name, [block]);
        names = [];
      } else names.push(String(this.#term(token, depth + 1) ?? token));
    }
  }

  #next(): string {
    TOKEN.lastIndex = this.#at;
    const token = TOKEN.exec(this.#text)?.[1] ?? '';
    this.#at = TOKEN.lastIndex;
    return token;
  }

  /** Only a lone term can be a constant. */
  #expression(depth: number, endsWithLine: boolean): Value {
    let value: Value = null;
    for (let terms = 0; ;) {
      const token = this.#next();
      if (token === '\n' && !endsWithLine) continue;
      if (',\n)]}'.includes(token)) {
        this.#end = token;
        return terms === 1 ? value : null;
      }
      value = this.#term(token, depth);
      terms++;
    }
  }

  #term(token: string, depth: number): Value {
    if (depth > MAX_DEPTH * 2) throw tooDeep();
    if (token === '"') return this.#quoted(depth);
    if (token === '{') return this.members(depth);
    if (token.startsWith('<<')) return this.#heredoc(token);
    if (token !== '[' && token !== '(') return KEYWORDS.get(token) ?? (/^\d+$/.test(token) ? token : null);
    const items = this.#items(depth);
    return token === '[' ? items : (items[0] ?? null);
  }

  #items(depth: number): Value[] {
    const items: Value[] = [];
    do items.push(this.#expression(depth + 1, false));
    while (this.#end === ',');
    return items;
  }

  #quoted(depth: number): Value {
    const start = this.#at;
    for (let isConstant = true; ;) {
      STRING_MARK.lastIndex = this.#at;
      const mark = STRING_MARK.exec(this.#text)?.[0];
      this.#at = mark === undefined ? this.#text.length : STRING_MARK.lastIndex;
      if (mark === undefined || mark === '"')
        return isConstant ? unescaped(this.#text.slice(start, this.#at - 1)) : null;
      if (mark !== '${' && mark !== '%{') continue;
      isConstant = false;
      this.#items(depth);
    }
  }

  #heredoc(opening: string): Value {
    const closing = new RegExp(`^[ \\t]*${opening.replace(/^<<-?/, '').trim()}[ \\t]*\\r?$`, 'gm');
    const start = (closing.lastIndex = this.#at);
    const found = closing.exec(this.#text);
    this.#at = found ? closing.lastIndex : this.#text.length;
    const text = this.#text.slice(start, found?.index);
    if (/(?<!\$)\$\{|(?<!%)%\{/.test(text)) return null;
    const lines = text.replace(/([$%])\1\{/g, '$1{').split('\n');
    const indent =
      opening[2] === '-' ? lines.reduce((least, line) => Math.min(least, line.search(/\S/) >>> 0), Infinity) : 0;
    return lines.map((line) => line.slice(indent)).join('\n');
  }
}

function unescaped(text: string): string {
  return text.replace(
    ESCAPE,
    (_, short?: string, long?: string, char?: string, sign?: string) =>
      sign ?? (char === undefined ? String.fromCodePoint(parseInt(short ?? long ?? '', 16)) : (ESCAPED[char] ?? char)),
  );
}
