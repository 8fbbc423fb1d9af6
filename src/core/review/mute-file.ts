/** Reads and writes `.plansift.json`. `public/plansift.schema.json` describes the same file for editors. */
import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { Refusal } from '../base/refusal';
import type { MuteRule, Section } from '../model/review';

export const MAX_LENGTH = 2 ** 20;
const REQUIRED = ['address', 'attribute', 'reason'] as const;
const RULE_KEYS = [...REQUIRED, 'type', 'section'];
const SECTIONS: string[] = ['plan', 'drift', 'output'] satisfies Section[];

type Refuse = (at: { offset: number }, cause: string) => never;

/** Comments and trailing commas are allowed, since people keep this file by hand. */
export function parseMuteFile(text: string, name: string): MuteRule[] {
  const refuse: Refuse = ({ offset }, cause) => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    throw new Refusal(`${name}, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${cause}.`);
  };
  if (text.length > MAX_LENGTH)
    throw new Refusal(`${name} is over 1 MiB, the limit for mute rules. Is it the right file?`);
  const root = parseJson(text, refuse);
  const list = membersOf(root, 'the file', ['mute', '$schema'], refuse).get('mute');
  if (list?.type !== 'array') return refuse(list ?? root, 'the file needs "mute", a list of rules');
  return (list.children ?? []).map((node, index) => ruleOf(node, `mute[${index}]`, refuse));
}

function parseJson(text: string, refuse: Refuse): Node {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    // The parser recurses, and throws only when it runs out of stack.
    return refuse({ offset: 0 }, 'this is nested too deeply to be a file of mute rules');
  }
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, ' $&');
    return refuse(first, `this is not valid JSON (${cause.toLowerCase()})`);
  }
  return root ?? refuse({ offset: 0 }, 'the file is empty. For no rules, write { "mute": [] }');
}

function membersOf(node: Node, place: string, allowed: string[], refuse: Refuse): Map<string, Node> {
  if (node.type !== 'object') refuse(node, `${place} must be an object with ${listed(allowed)}`);
  const members = new Map<string, Node>();
  for (const property of node.children ?? []) {
    const [key, value] = property.children as [Node, Node];
    if (!allowed.includes(key.value)) {
      // A misspelt "type" that was ignored would make the rule mute more than was meant.
      const named = /^[a-z_]{1,16}$/i.test(key.value) ? ` "${key.value}"` : '';
      refuse(key, `${place} has an unknown key${named}. The keys are ${listed(allowed)}`);
    }
    if (members.has(key.value)) refuse(key, `${place} has "${key.value}" twice. Keep one`);
    members.set(key.value, value);
  }
  return members;
}

function ruleOf(node: Node, place: string, refuse: Refuse): MuteRule {
  const members = membersOf(node, place, RULE_KEYS, refuse);
  const missing = REQUIRED.filter((key) => !members.has(key));
  if (missing.length > 0) refuse(node, `${place} lacks ${listed(missing)}`);
  for (const [key, value] of members) {
    if (value.type !== 'string' || value.value.trim() === '')
      refuse(value, `${place}.${key} must be a string that is not empty`);
    if (key === 'section' && !SECTIONS.includes(value.value))
      refuse(value, `${place}.section must be one of ${listed(SECTIONS)}`);
  }
  return Object.fromEntries([...members].map(([key, { value }]) => [key, value])) as unknown as MuteRule;
}

function listed(keys: string[]): string {
  return keys.map((key) => `"${key}"`).join(', ');
}

export function muteFileText(rules: MuteRule[]): string {
  const mute = rules.map(({ address, type, section, attribute, reason }) => ({
    address,
    type,
    section,
    attribute,
    reason,
  }));
  return `${JSON.stringify({ mute }, null, 2)}\n`;
}
