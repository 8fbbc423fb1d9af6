/** Writes HCL as `terraform fmt` would. Whatever comes from the input passes through `quote`, `identifier` or `comment`. */
import { exactDigits } from '../../../base/json/placeholder';
import { isMap, type Value } from '../../../base/json/value';
import { Refusal } from '../../../base/refusal';
import { parseAddress } from '../../../model/address';
import type { Instance } from '../../../model/input';

export type Attributes = [name: string, code: string][];

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES = new Map([
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);
const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;
const WIDTH = 100;

function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (char) => SHORT_ESCAPES.get(char) ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function quote(text: string): string {
  return `"${printable(text.replace(/["\\]/g, '\\$&')).replace(/([$%])\{/g, '$1$1{')}"`;
}

export function comment(...lines: string[]): string {
  return lines.map((line) => `# ${printable(line)}`.trimEnd()).join('\n');
}

export function identifier(name: string): string {
  if (IDENTIFIER.test(name)) return name;
  throw new Refusal(
    'The input has a name that Terraform would not accept. Export it again with "terraform show -json".',
  );
}

/** Any text, made fit for a block's name. */
export function slug(text: string): string {
  return (
    text
      .replace(/[^A-Za-z0-9]+/g, '_')
      .replace(/^_|_$/g, '')
      .toLowerCase() || 'policy'
  );
}

export function indexed(key: string | number | undefined): string {
  return key === undefined ? '' : `[${typeof key === 'number' ? key : quote(key)}]`;
}

/** From inside its own module. */
export function reference({ mode, type, name, index }: Instance): string {
  return `${mode === 'data' ? 'data.' : ''}${identifier(type)}.${identifier(name)}${indexed(index)}`;
}

/** What an address in that module instance begins with. */
export function modulePrefix(module: string): string {
  const segments = parseAddress(module) ?? [{ name: module, keys: [] }];
  return segments.map(({ name, keys }) => `${identifier(name)}${keys.map(indexed).join('')}.`).join('');
}

export function indent(code: string): string {
  return code.replace(/^(?=.)/gm, '  ');
}

/** The equals signs of neighbouring one-line attributes line up. */
function aligned(attributes: Attributes): string {
  const runs: Attributes[] = [[]];
  for (const attribute of attributes) {
    if (attribute[1].includes('\n')) runs.push([attribute], []);
    else runs.at(-1)?.push(attribute);
  }
  const lines = runs.flatMap((run) => {
    const width = run.reduce((widest, [name]) => Math.max(widest, name.length), 0);
    return run.map(([name, code]) => `${name.padEnd(width)} = ${code}`);
  });
  return lines.join('\n');
}

export function object(...paragraphs: Attributes[]): string {
  const body = paragraphs.filter((attributes) => attributes.length > 0).map(aligned);
  return body.length > 0 ? `{\n${indent(body.join('\n\n'))}\n}` : '{}';
}

export function list(items: string[]): string {
  const line = `[${items.join(', ')}]`;
  return line.length < WIDTH - 20 && !line.includes('\n')
    ? line
    : `[\n${indent(items.map((item) => `${item},`).join('\n'))}\n]`;
}

export function literal(value: Value): string {
  if (Array.isArray(value)) return list(value.map(literal));
  if (!isMap(value)) return typeof value === 'string' ? (exactDigits(value) ?? quote(value)) : String(value);
  // HCL's keywords are in lower case, and a policy's elements are not.
  return object(Object.entries(value).map(([key, item]) => [/^[A-Z]\w*$/.test(key) ? key : quote(key), literal(item)]));
}
