/** Where no provider says which resources an attribute repeats: those whose type names it, and whose values agree. */
import { isText } from '../../../base/json/placeholder';
import { isMap, listAt, type Value } from '../../../base/json/value';
import type { Declarer } from './declarers';
import { factOf } from './mirror';

/** These say nothing of what a resource is about. */
const FILLERS = new Set(['id', 'arn', 'name', 'configuration', 'config', 'setting']);
const JOINS_TWO = /_(attachment|association|membership)$/;

function wordsOf(name: string): string[] {
  return name
    .split('_')
    .map((word) => word.replace(/ies$/, 'y').replace(/(?<!s)s$/, ''))
    .filter((word) => !FILLERS.has(word));
}

/** `cidr_block` and `destination_cidr_block`, or `instance` and `instance_id`. */
function areRelated(a: string, b: string): boolean {
  const [shorter = [], longer = []] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.length - y.length);
  return shorter.length > 0 && shorter.every((word) => longer.includes(word));
}

export function declaresByName(
  { instance, values }: Declarer,
  ownerType: string,
  attribute: string,
  item: Value,
): boolean {
  if (!isMap(values)) return false;
  const ownWords = wordsOf(instance.type)
    .slice(1)
    .filter((word) => !wordsOf(ownerType).includes(word));
  const namesAttribute = ownWords.includes(wordsOf(attribute).at(-1) ?? '');
  if (!namesAttribute && !JOINS_TWO.test(instance.type)) return false;

  const agrees = (name: string, value: Value): boolean => {
    const [fact] = factOf(value);
    const holds = (key: string): boolean =>
      [values[key], ...listAt(values, key)].some((each) => factOf(each)[0] === fact);
    if (Object.hasOwn(values, name)) return fact === undefined ? factOf(values[name]).length === 0 : holds(name);
    return fact === undefined || Object.keys(values).some((key) => areRelated(key, name) && holds(key));
  };
  if (factOf(item).length === 0) return false;
  // A flag or a number agrees too easily by chance.
  if (!isMap(item)) return isText(item) && agrees(attribute, item);
  return namesAttribute && Object.entries(item).every(([name, value]) => agrees(name, value));
}
