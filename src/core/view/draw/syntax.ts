/** The three notations that a tree is written in. Every member ends alike, so adding one leaves its neighbours unchanged. */
import type { Scalar } from '../../model/diff-tree';
import { quote } from './spell';

export interface Syntax {
  /** What stands before a map's member. */
  lead(key: string): string;
  string(text: string): string;
  memberTail: string;
  itemTail: string;
}

const NAME = /^[A-Za-z_][\w-]*$/;
const YAML_WORDS = /^[A-Za-z_/][\w./@ -]*$/;
const YAML_KEYWORD = /^(?:true|false|null|yes|no|on|off|y|n)$/i;

function yamlString(text: string): string {
  return YAML_WORDS.test(text) && !text.endsWith(' ') && !YAML_KEYWORD.test(text) ? text : quote(text);
}

export const HCL_SYNTAX: Syntax = {
  lead: (key) => `${NAME.test(key) ? key : quote(key)} = `,
  string: quote,
  memberTail: '',
  itemTail: ',',
};
export const JSON_SYNTAX: Syntax = { lead: (key) => `${quote(key)}: `, string: quote, memberTail: ',', itemTail: ',' };
export const YAML_SYNTAX: Syntax = {
  lead: (key) => `${yamlString(key)}: `,
  string: yamlString,
  memberTail: '',
  itemTail: '',
};

export function scalarText(value: Scalar, syntax: Syntax): string {
  if (typeof value === 'string') return syntax.string(value);
  if (typeof value === 'object' && value !== null) return spellDigits(value.exact);
  return Object.is(value, -0) ? '-0' : String(value);
}

/** A number's own digits, or a bare word of YAML's that readers take differently. A link may hold anything here. */
function spellDigits(digits: string): string {
  return /^[\w:.+~=<-]+$/.test(digits) ? digits : `bare(${quote(digits)})`;
}
