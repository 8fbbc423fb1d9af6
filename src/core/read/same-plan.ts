/** Whether a plan's text, or its stream, shows nothing that another form of a plan lacks. */
import { parseEmbeddedJson } from '../base/json/embedded';
import { isPlaceholder, isText, exactDigits } from '../base/json/placeholder';
import type { Value } from '../base/json/value';
import type { Input, InputChange } from '../model/input';
import { objectKey } from './address';
import { holdsCiMask } from './text/ci-masks';

/** Equal for all forms of one plan. */
export function signatureOf({ changes }: Input): string {
  return changes
    .filter(({ mode }) => mode !== 'ephemeral')
    .filter(({ actions, previousAddress, importing }) => actions[0] !== 'no-op' || previousAddress || importing)
    .map(({ address, actions }) => `${address} ${actions.toSorted().join()}`)
    .sort()
    .join('\n');
}

/** For two inputs with one signature. Two environments of one configuration often have that, and differ in values. */
export function isFormOf(poorer: Input, richer: Input): boolean {
  return (['changes', 'outputs', 'drift'] as const).every((section) => {
    const others = new Map(richer[section].map((change) => [objectKey(change), change]));
    return poorer[section].every((change) => {
      const other = others.get(objectKey(change));
      if (section === 'outputs' && change.actions[0] !== 'no-op' && (other?.actions[0] ?? 'no-op') === 'no-op')
        return false;
      if (poorer.kind !== 'stream') return other !== undefined && valuesAgree(change, other);
      // Text leaves most drift out, and the stream does not.
      return other !== undefined || section !== 'drift' || !richer.listsAllDrift;
    });
  });
}

/** Text leaves out what is unchanged. So each value that it prints must be in the JSON, and come or go as it does there. */
export function valuesAgree(text: InputChange, json: InputChange): boolean {
  if (text.unparsed !== undefined) return !text.unparsed.includes('\n');
  const [before, after] = [countScalars(text.before), countScalars(text.after)];
  const [wholeBefore, wholeAfter] = [countScalars(json.before), countScalars(json.after)];
  return [...before.keys(), ...after.keys()].every((key) => {
    const unprinted = (wholeBefore.get(key) ?? 0) - (before.get(key) ?? 0);
    return unprinted >= 0 && unprinted === (wholeAfter.get(key) ?? 0) - (after.get(key) ?? 0);
  });
}

/** By path and value. Paths have no positions, since text prints a set in an order of its own. */
function countScalars(value: Value, path = '', counts = new Map<string, number>()): Map<string, number> {
  const content = (isText(value) && parseEmbeddedJson(value)?.value) || value;
  if (Array.isArray(content)) for (const item of content) countScalars(item, path, counts);
  else if (typeof content === 'object') {
    for (const key in content) countScalars(content[key] as Value, `${path}.${key}`, counts);
  } else {
    const digits = exactDigits(content);
    // A log may drop blank lines and the blanks at a line's end.
    const text = digits ? String(Number(digits)) : String(content).replace(/\s+/g, '');
    const isPrinted = text !== '' && !holdsCiMask(text) && (digits !== undefined || !isPlaceholder(content));
    if (isPrinted) counts.set(`${path}=${text}`, (counts.get(`${path}=${text}`) ?? 0) + 1);
  }
  return counts;
}
