import { modeOf, providerOf } from '../address';
import type { Instance } from '../../model/input';
import { endOfQuoted, unquote } from './quoted';

interface Step {
  name: string;
  index?: string | number;
  end: number;
}

const NAME = /[\w\u00a1-\uffff-]+/y;
const NUMBER_KEY = /\[(\d+|\*)\]/y;

/** The address that a text begins with. Its keys may hold dots, brackets and words of the plan's own. */
export function leadingAddress(text: string): Instance | undefined {
  const steps = stepsOf(text);
  let at = 0;
  while (steps[at]?.name === 'module' && steps.length - at > 3) at += 2;
  const [resource, type, prefix, extra] = steps.slice(at).reverse();
  const mode = modeOf(prefix?.name);
  if (!resource || !type || extra || (prefix && mode === 'managed')) return undefined;
  return {
    address: text.slice(0, resource.end),
    module: text.slice(0, steps[at - 1]?.end ?? 0),
    mode,
    type: type.name,
    name: resource.name,
    index: resource.index,
    provider: providerOf(undefined, type.name),
  };
}

function stepsOf(text: string): Step[] {
  const steps: Step[] = [];
  let at = 0;
  do {
    NAME.lastIndex = at;
    const name = NAME.exec(text)?.[0];
    if (!name) break;
    const { index, end } = keyAt(text, at + name.length);
    steps.push({ name, index, end });
    at = end;
  } while (text[at++] === '.');
  return steps;
}

function keyAt(text: string, start: number): Omit<Step, 'name'> {
  if (text[start] !== '[') return { end: start };
  if (text[start + 1] === '"') {
    const end = endOfQuoted(text, start + 1);
    if (text[end] !== ']') return { end: start };
    return { index: unquote(text.slice(start + 1, end)).replace(/([$%])\1\{/g, '$1{'), end: end + 1 };
  }
  NUMBER_KEY.lastIndex = start;
  const [whole = '', digits] = NUMBER_KEY.exec(text) ?? [];
  return { index: digits && digits !== '*' ? Number(digits) : undefined, end: start + whole.length };
}
