import { faultyJson, openJson } from '../json/parse';
import { skipSpace } from '../json/scan';
import type { Content } from './content';
import { decodeText } from './decode';
import { readJson, unknownJson } from './json-formats';
import { readLog } from './log';
import { refuseIfBinary, unknownText } from './refusals';
import { isStreamMessage } from './stream';
import { gunzip, isGzip } from './unpack';

/** What one file holds, told by its content alone. Never empty. */
export function readContents(bytes: Uint8Array): Content[] {
  const text = decodeText(isGzip(bytes) ? gunzip(bytes) : bytes);
  refuseIfBinary(text);
  const json = openJson(text);
  if ('end' in json && skipSpace(text, json.end) === text.length && !isStreamMessage(json)) {
    const content = json.has('mute') ? { kind: 'mute-rules' as const, text } : readJson(json);
    if (!content) throw unknownJson(json);
    return [content];
  }
  if (looksLikeMuteFile(text)) return [{ kind: 'mute-rules', text }];
  const contents = readLog(text);
  if (contents.length) return contents;
  throw 'faultAt' in json && /^\s*\{/.test(text) ? faultyJson(text, json) : unknownText(text);
}

/** An object whose first key is `mute`, even with comments or without its quotes. Its own reader names the mistake. */
function looksLikeMuteFile(text: string): boolean {
  const start = text.slice(0, 4000).replace(/\/\/.*|\/\*[^]*?\*\//g, '');
  return /^\s*\{\s*(?:"\$schema"[^,]*,\s*)?["'“]?mute["'”]?\s*:/.test(start);
}
