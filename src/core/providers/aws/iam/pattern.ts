/**
 * One spelling for each pattern. It is the policy language's own: `*` and `?` are wildcards, `${name}` is a variable,
 * and `${*}`, `${?}` and `${$}` are those characters as text.
 */

export interface Syntax {
  wildcards: boolean;
  /** Only version 2012-10-17 substitutes variables. Undefined where plan text hides the version. */
  variables: boolean | undefined;
}

export interface Variable {
  /** As the policy spells it. */
  name: string;
  fallback?: string;
}

/** An escape in group 1, or a variable's name in group 2 and its default in group 3. */
export const SUBSTITUTION = /\$\{(?:([*?$])|([^${},'*?]+)(?:, *'([^']*)')?)\}/g;

/** Lowers ASCII letters only: `toLowerCase` would also turn the Kelvin sign into a `k`. */
export function foldCase(text: string): string {
  return isAscii(text) ? text.toLowerCase() : text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
}

export function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}

export function canonicalPattern(text: string, { wildcards, variables }: Syntax): string {
  if (!text.includes('${')) return canonicalRun(text, wildcards);
  if (variables === undefined) return `${wildcards ? 'like' : 'equals'}\${}${text}`;
  if (!variables) return canonicalRun(text, wildcards);
  let result = '';
  let run = '';
  let copied = 0;
  for (const { 0: whole, 1: escaped, 2: name = '', 3: fallback, index } of text.matchAll(SUBSTITUTION)) {
    run += text.slice(copied, index);
    copied = index + whole.length;
    if (escaped === '$') {
      run += '$';
      continue;
    }
    result += canonicalRun(run, wildcards);
    result += escaped ? whole : `\${${foldCase(name)}${fallback === undefined ? '' : `, '${fallback}'`}}`;
    run = '';
  }
  return result + canonicalRun(run + text.slice(copied), wildcards);
}

function canonicalRun(text: string, wildcards: boolean): string {
  if (!wildcards) return text.replace(/[*?]|\$(?=\{)/g, '${$&}');
  return /\*\*|\$\{/.test(text) ? text.replace(/\*+/g, '*').replace(/\$(?=\{)/g, '${$&}') : text;
}

export function canonicalAction(text: string): string {
  const pattern = foldCase(text);
  if (!/[*$]/.test(pattern)) return pattern;
  const collapsed = canonicalRun(pattern, true);
  return collapsed === '*:*' ? '*' : collapsed;
}

export function variablesIn(text: string): Variable[] {
  if (!text.includes('${')) return [];
  return [...text.matchAll(SUBSTITUTION)].flatMap(([, , name, fallback]) => (name ? [{ name, fallback }] : []));
}

/** Whether a `${` opens something that is neither a variable nor an escape. */
export function hasBrokenVariable(text: string): boolean {
  return text.includes('${') && text.replace(SUBSTITUTION, '-').includes('${');
}
