import { decodeText } from '../base/decode';
import { isGzip } from '../base/inflate';
import { faultyJson, openJsonAt, type JsonDocument } from '../base/json/parse';
import { skipSpace } from '../base/json/scan';
import { member } from '../base/json/value';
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
    const content = json.has('mute') ? undefined : readJson(json);
    if (content) return [content];
    if (!holdsMuteRules(json)) throw unknownJson(json);
    return [{ kind: 'mute-rules', text: decodeText(bytes) }];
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

/** Also under a misspelt key, so that the reader of mute rules can name the mistake. */
function holdsMuteRules(json: JsonDocument): boolean {
  const [key, ...others] = [...json.keys()].filter((each) => each !== '$schema');
  if (json.has('mute') || /^mute/i.test(key ?? '')) return true;
  const first = key !== undefined && others.length === 0 ? member(json.member(key), 0) : undefined;
  return ['address', 'attribute', 'reason'].filter((name) => member(first, name) !== undefined).length >= 2;
}

/** An object whose first key is `mute`, even with comments or without its quotes. Its own reader names the mistake. */
function looksLikeMuteFile(text: string): boolean {
  const start = text.slice(0, 4000).replace(/(?<!:)\/\/.*|\/\*[^]*?\*\//g, '');
  return /^\s*\{\s*(?:"\$schema"[^,]*,\s*)?["'“]?mute\w*["'”]?\s*:/i.test(start);
}
