import type { ProviderBlock } from '../../config/hcl/provider-block';
import { attributeOf } from '../../config/hcl/traversal';
import { convert } from '../../config/hcl/values/convert';
import {
  entriesOf,
  isMapping,
  isSequence,
  knownText,
  marked,
  NULL,
  object,
  stoppedBy,
  STRING,
  summaryOf,
  tuple,
  unknown,
  type HclValue,
} from '../../config/hcl/values/value';

/** `tags_all`: a resource's own tags over its provider's `default_tags`, without the provider's `ignore_tags`. */
export function mergedTags(own: HclValue, provider: ProviderBlock | undefined): HclValue {
  if (!provider) return unknown("the source does not show its provider's default_tags");
  const [defaults, keys, prefixes] = [
    inBlock(provider.argument('default_tags'), 'tags'),
    inBlock(provider.argument('ignore_tags'), 'keys'),
    inBlock(provider.argument('ignore_tags'), 'key_prefixes'),
  ];
  const ignored = summaryOf(tuple([keys, prefixes]));
  const missing = [own, defaults].find((tags) => tags.kind === 'unknown') ?? ignored.firstUnknown;
  if (missing) return stoppedBy(missing);

  const textsOf = (list: HclValue): string[] => (isSequence(list) ? list.items.map(knownText) : []);
  const isIgnored = (key: string): boolean =>
    textsOf(keys).includes(key) || textsOf(prefixes).some((prefix) => key.startsWith(prefix));
  const entries = [defaults, own]
    .flatMap((tags) => (isMapping(tags) ? entriesOf(tags) : []))
    .filter(([key, value]) => value.kind !== 'null' && !isIgnored(key))
    .map(([key, value]) => [key, convert(value, STRING)] as const);
  return marked({ ...object(entries), kind: 'map', element: STRING }, own.marks, defaults.marks, ignored.marks);
}

function inBlock(blocks: HclValue | undefined, name: string): HclValue {
  const block = blocks && isSequence(blocks) ? blocks.items[0] : blocks;
  const isSet = block && (block.kind === 'unknown' || (isMapping(block) && block.entries.get(name)));
  return marked(isSet ? attributeOf(block, name) : NULL, blocks?.marks);
}
