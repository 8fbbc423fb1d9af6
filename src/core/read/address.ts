import type { Instance } from '../model/input';

export type AddressParts = Pick<Instance, 'module' | 'mode' | 'type' | 'name' | 'index'>;

const ESCAPED: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Spells an address as Terraform does, for the layouts that hold only its parts. */
export function addressOf({ module, mode, type, name, index }: AddressParts): string {
  const key = index === undefined ? '' : `[${typeof index === 'number' ? index : quoteKey(index)}]`;
  return `${module && `${module}.`}${mode === 'managed' ? '' : `${mode}.`}${type}.${name}${key}`;
}

export function quoteKey(key: string): string {
  const escaped = key.replace(/["\\]|[$%](?=\{)|(?! )[\p{C}\p{Z}]/gu, (char) => {
    if (char === '$' || char === '%') return char + char;
    const code = (char.codePointAt(0) as number).toString(16);
    return ESCAPED[char] ?? (code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`);
  });
  return `"${escaped}"`;
}

export function modeOf(mode: string | undefined): Instance['mode'] {
  return mode === 'data' || mode === 'ephemeral' || mode === 'action' ? mode : 'managed';
}

/** `aws`, from `registry.terraform.io/hashicorp/aws`, `provider["…/aws"].east`, `module.a.provider.aws` or `aws.east`. */
export function providerOf(source: string | undefined, type: string): string {
  if (!source) return type.includes('_') ? type.slice(0, type.indexOf('_')) : type;
  const slash = source.lastIndexOf('/');
  const name = slash >= 0 ? source.slice(slash + 1) : source.replace(/^(?:.*\.)?provider\./, '');
  return name.split(/[".]/, 1)[0] as string;
}

export function outputInstance(name: string): Instance {
  return { address: name, module: '', mode: 'output', type: '', name, provider: '' };
}

/** One address can hold a current object and deposed ones. */
export function objectKey({ address, deposed }: Pick<Instance, 'address' | 'deposed'>): string {
  return deposed ? `${address} ${deposed}` : address;
}
