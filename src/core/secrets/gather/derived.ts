/** What providers make from a secret and hand back without its mark. */
import { marksAnything, maskBelow, type Mask } from '../../json/mask';
import { holdsPlaceholder, isText, isWithheld, OMITTED_KEY, omittedCount } from '../../json/placeholder';
import { isMap, member, valueAt, type Path, type Value } from '../../json/value';
import type { Facts } from '../../schema/types';
import { looksRandom } from '../looks';
import { gatherMarked } from './values';
import type { Vault } from './vault';

/** One side of a resource, with the marks of all its sides. */
export interface Holder {
  type: string;
  values: Value;
  masks: Mask[];
  facts: Facts | undefined;
}

/** Their import id is the secret itself. */
export const IMPORTED_BY_SECRET = new Set(['random_password', 'random_bytes']);

/** `to` repeats `from`: member for member if it is `exact`, else merged into a document. */
const ECHOES = new Map<string, { from: string; to: Path; exact?: true }[]>([
  ['terraform_data', [{ from: 'input', to: ['output'], exact: true }]],
  ['null_data_source', [{ from: 'inputs', to: ['outputs'], exact: true }]],
  [
    'helm_release',
    [
      { from: 'values', to: ['metadata', 'values'] },
      { from: 'values', to: ['metadata', 0, 'values'] },
    ],
  ],
]);

/** Plan text withholds a secret and prints its echo, so there the echo is the only way to learn the secret. */
export function gatherEchoes({ type, values, masks }: Holder, vault: Vault): void {
  for (const { from, to, exact } of ECHOES.get(type) ?? []) {
    const [source, echo] = [member(values, from), valueAt(values, to)];
    const marks = masks.map((mask) => maskBelow(mask, from));
    if (exact) for (const mark of marks) gatherMarked(echo, mark, (secret) => vault.keep(secret));
    else if (marks.some(marksAnything) && holds(source, isWithheld)) vault.keep(echo);
    // Text does not say whether a value that it leaves out is sensitive.
    const isPartial = source === undefined ? member(values, OMITTED_KEY) !== undefined : holds(source, isOmitted);
    if (exact && isPartial)
      for (const text of textsIn(echo)) if (looksRandom(text) && !holdsPlaceholder(text)) vault.keepPart(text);
  }
}

const CONTENTS = ['content', 'content_base64', 'sensitive_content', 'source_content', 'rendered'];
const DIGEST_OF_CONTENT =
  /^(?:id|etag|md5(?:hex)?hash|detect_md5hash|crc32c|source_hash|(?:content|checksum|output)_(?:base64)?(?:md5|sha|crc)\w*)$/;
const DIGEST = /^"?(?:[\da-f]{32,128}|[\w+/]{6,86}={1,2})"?$/;

/** Whether `gatherDigests` has anything to look at. */
export function hasContent({ values, facts }: Holder): boolean {
  return CONTENTS.some((name) => member(values, name) != null) || facts?.child('content').sensitive === true;
}

/** A weak secret can be guessed from its hash. Call this last: the content may be an unmarked copy of a secret. */
export function gatherDigests({ values, masks, facts }: Holder, vault: Vault): void {
  if (!isMap(values)) return;
  const isSecret = (name: string): boolean => {
    const content = member(values, name);
    if (content == null) return name === 'content' && facts?.child(name).sensitive === true;
    const isMarked = facts?.child(name).sensitive || masks.some((mask) => maskBelow(mask, name) === true);
    return isMarked || (isText(content) && vault.finder.foundIn(content));
  };
  if (!CONTENTS.some(isSecret)) return;
  for (const [name, value] of Object.entries(values)) {
    if (DIGEST_OF_CONTENT.test(name) && isText(value) && DIGEST.test(value)) vault.finder.add(value);
  }
}

const isOmitted = (value: Value): boolean => omittedCount(value) !== undefined;

function holds(value: Value | undefined, test: (leaf: Value) => boolean): boolean {
  if (value === undefined) return false;
  return typeof value === 'object' && value !== null
    ? Object.values(value).some((each) => holds(each, test))
    : test(value);
}

function textsIn(value: Value | undefined): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(textsIn);
  return isText(value) ? [value] : [];
}
