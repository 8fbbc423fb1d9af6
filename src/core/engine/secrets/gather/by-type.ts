/** Older states do not mark what only the provider calls sensitive. Without its schema, the type's name has to tell. */
import { remember } from '../../../base/collections';
import { member } from '../../../base/json/value';
import type { ResourceValues } from './derived';
import type { SecretCollector } from './collector';

/** How a type's name ends, and the attributes in which such a resource keeps its secret. */
const SECRET_ATTRIBUTES: [RegExp, string[]][] = [
  [/_(password|token|credentials?)(_v\d)?$/, ['value', 'key', 'result']],
  [/(?<!_(ssh|gpg|public|deploy|signing|foreign|primary))_key(_v\d)?$/, ['value', 'key']],
  [/_secrets?(_version|_v\d)?$/, ['value', 'data', 'data_json', 'payload', 'text']],
  [/_secret_id$/, ['secret_id']],
];
/** A pipeline's variable says by one of these flags that it is a secret. */
const VARIABLE = /_variable$/;
const FLAGS = ['sensitive', 'masked', 'secured'];

const attributesByType = new Map<string, string[]>();

export function gatherByType({ type, values }: ResourceValues, collector: SecretCollector): void {
  const names = remember(attributesByType, type, () => SECRET_ATTRIBUTES.find(([end]) => end.test(type))?.[1] ?? []);
  for (const name of names) collector.keep(member(values, name));
  if (VARIABLE.test(type) && FLAGS.some((flag) => member(values, flag) === true))
    collector.keep(member(values, 'value'));
}
