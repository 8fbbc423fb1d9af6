/** What providers make from a secret and hand back without its mark. */
import { maskBelow, type Mask } from '../../../base/json/mask';
import { holdsPlaceholder, isText, OMITTED_KEY, omittedCount } from '../../../base/json/placeholder';
import { isMap, member, type Value } from '../../../base/json/value';
import type { Facts } from '../../schema/types';
import { looksRandom } from '../value-forms';
import { gatherMarked } from './values';
import type { SecretCollector } from './collector';

/** One side of a resource, with the marks of all its sides. */
export interface ResourceValues {
  type: string;
  values: Value;
  masks: Mask[];
  facts: Facts | undefined;
}

/**
 * For an attribute `to` that repeats `from` member for member. Plan text withholds a secret and prints its copy, so
 * there the copy is the only way to learn the secret.
 */
export function gatherCopy(
  { values, masks }: ResourceValues,
  from: string,
  to: string,
  collector: SecretCollector,
): void {
  const [source, echo] = [member(values, from), member(values, to)];
  for (const mask of masks) gatherMarked(echo, maskBelow(mask, from), (secret) => collector.keep(secret));
  // Text does not say whether a value that it leaves out is sensitive.
  const isPartial = source === undefined ? member(values, OMITTED_KEY) !== undefined : holds(source, isOmitted);
  for (const text of isPartial ? textsIn(echo) : [])
    if (looksRandom(text) && !holdsPlaceholder(text)) collector.keepPart(text);
}

const CONTENTS = ['content', 'content_base64', 'sensitive_content', 'source_content', 'rendered'];
const DIGEST_OF_CONTENT =
  /^(?:id|etag|md5(?:hex)?hash|detect_md5hash|crc32c|source_hash|(?:content|checksum|output)_(?:base64)?(?:md5|sha|crc)\w*)$/;
const DIGEST = /^"?(?:[\da-f]{32,128}|[\w+/]{6,86}={1,2})"?$/;

/** Whether `gatherDigests` has anything to look at. */
export function hasContent({ values, facts }: ResourceValues): boolean {
  return CONTENTS.some((name) => member(values, name) != null) || facts?.child('content').sensitive === true;
}

/** A weak secret can be guessed from its hash. Call this last: the content may be an unmarked copy of a secret. */
export function gatherDigests({ values, masks, facts }: ResourceValues, collector: SecretCollector): void {
  if (!isMap(values)) return;
  const isSecret = (name: string): boolean => {
    const content = member(values, name);
    if (content == null) return name === 'content' && facts?.child(name).sensitive === true;
    const isMarked = facts?.child(name).sensitive || masks.some((mask) => maskBelow(mask, name) === true);
    return isMarked || (isText(content) && collector.finder.foundIn(content));
  };
  if (!CONTENTS.some(isSecret)) return;
  for (const [name, value] of Object.entries(values)) {
    if (DIGEST_OF_CONTENT.test(name) && isText(value) && DIGEST.test(value)) collector.finder.add(value);
  }
}

const isOmitted = (value: Value): boolean => omittedCount(value) !== undefined;

export function holds(value: Value | undefined, test: (leaf: Value) => boolean): boolean {
  if (value === undefined) return false;
  return typeof value === 'object' && value !== null
    ? Object.values(value).some((each) => holds(each, test))
    : test(value);
}

export function textsIn(value: Value | undefined): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(textsIn);
  return isText(value) ? [value] : [];
}
