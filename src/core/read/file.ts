import { decodeText } from '../base/decode';
import { isGzip } from '../base/inflate';
import { faultyJson, openJsonAt } from '../base/json/parse';
import { skipSpace } from '../base/json/scan';
import type { Content } from './content';
import { readJson, unknownJson } from './json-formats';
import { readLog } from './log';
import { beginsTerraformJson } from './log/documents';
import { unknownText } from './refusals';
import { isZip, readSavedPlan } from './saved-plan';
import { isStreamMessage } from './stream';
import { unpackFile } from './unpack';

/** What one file holds, told by its content alone. Never empty. */
export function readContents(file: Uint8Array): Content[] {
  const bytes = isGzip(file) ? unpackFile(file) : file;
  return isZip(bytes) ? [{ kind: 'plan', input: readSavedPlan(bytes) }] : readUnpacked(bytes);
}

/** The largest inputs are plain JSON, which is read or refused without ever becoming one string. */
function readUnpacked(bytes: Uint8Array): Content[] {
  const json = openJsonAt(bytes, 0);
  if ('end' in json && skipSpace(bytes, json.end) === bytes.length && !isStreamMessage(json)) {
    const content = json.has('mute') ? { kind: 'mute-rules' as const, text: decodeText(bytes) } : readJson(json);
    if (!content) throw unknownJson(json);
    return [content];
  }
  const mayHaveByteOrderMark = 'faultAt' in json && json.faultAt === 0;
  if ('faultAt' in json && !mayHaveByteOrderMark && beginsTerraformJson(bytes, 0)) throw faultyJson(bytes, json);

  const text = decodeText(bytes);
  if (mayHaveByteOrderMark && /^[ \t\r\n]*[{[]/.test(text)) return readUnpacked(new TextEncoder().encode(text));
  if (looksLikeMuteFile(text)) return [{ kind: 'mute-rules', text }];
  const contents = readLog(text);
  if (contents.length) return contents;
  throw 'faultAt' in json && /^\s*\{/.test(text) ? faultyJson(bytes, json) : unknownText(text);
}

/** An object whose first key is `mute`, even with comments or without its quotes. Its own reader names the mistake. */
function looksLikeMuteFile(text: string): boolean {
  const start = text.slice(0, 4000).replace(/(?<!:)\/\/.*|\/\*[^]*?\*\//g, '');
  return /^\s*\{\s*(?:"\$schema"[^,]*,\s*)?["'“]?mute["'”]?\s*:/.test(start);
}
