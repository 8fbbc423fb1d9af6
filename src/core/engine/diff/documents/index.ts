import { isText } from '../../../base/json/placeholder';
import type { Value } from '../../../base/json/value';
import type { DocumentNode } from '../../../model/diff-tree';
import type { Slot } from '../slot';
import { encoded } from './encoded';
import type { Format } from './format';
import { json } from './json';
import { pem } from './pem';
import { xml } from './xml';
import { yaml } from './yaml';

/** These are hard to read as they come, so they are opened even where nothing is compared. */
const ALWAYS_OPENED: Format[] = [json, encoded];
const FORMATS: Format[] = [...ALWAYS_OPENED, pem, xml, yaml];

export interface Opened extends Pick<DocumentNode, 'language' | 'encoding'> {
  before: Value | undefined;
  after: Value | undefined;
}

/** What the strings at this place hold, if every side that exists holds the same kind of thing. */
export function openStrings({ before, after, name }: Slot): Opened | undefined {
  const text = after === undefined ? before : after;
  if (!isText(text)) return undefined;
  const isCompared = before !== undefined && after !== undefined && before !== after;
  if (isCompared && !isText(before)) return undefined;

  for (const { language, read } of isCompared ? FORMATS : ALWAYS_OPENED) {
    const content = read(text, name);
    const old = content && isCompared ? read(before as string, name) : content;
    if (!content || !old || old.encoding !== content.encoding) continue;
    return {
      language,
      ...(content.encoding && { encoding: content.encoding }),
      before: before === undefined ? undefined : old.value,
      after: after === undefined ? undefined : content.value,
    };
  }
  return undefined;
}
