import { faultyJson, openJson, type JsonDocument } from '../json/parse';
import type { Fault } from '../json/scan';
import type { Content } from './content';
import { decodeText } from './decode';
import { readJson, unknownJson } from './json-formats';
import { readLog } from './log';
import { refuseIfZip, unknownText } from './refusals';
import { isStreamMessage } from './stream';
import { gunzip, isGzip } from './unpack';

/** What one file holds, told by its content alone. Never empty. */
export function readContents(file: Uint8Array): Content[] {
  const bytes = isGzip(file) ? gunzip(file) : file;
  refuseIfZip(bytes);
  // The largest inputs are plain JSON, which is read without ever becoming one string.
  return readDocument(openJson(bytes), bytes) ?? readDecoded(decodeText(bytes));
}

function readDocument(json: JsonDocument | Fault, bytes: Uint8Array): Content[] | undefined {
  if ('faultAt' in json || isStreamMessage(json)) return undefined;
  const content = json.has('mute') ? { kind: 'mute-rules' as const, text: decodeText(bytes) } : readJson(json);
  if (!content) throw unknownJson(json);
  return [content];
}

function readDecoded(text: string): Content[] {
  const bytes = /^\s*(?:\{|\[\s*[{\]])/.test(text) ? new TextEncoder().encode(text) : undefined;
  const json = bytes && openJson(bytes);
  const document = json && readDocument(json, bytes);
  if (document) return document;
  if (looksLikeMuteFile(text)) return [{ kind: 'mute-rules', text }];
  const contents = readLog(text);
  if (contents.length) return contents;
  throw json && 'faultAt' in json ? faultyJson(bytes, json) : unknownText(text);
}

/** An object whose first key is `mute`, even with comments or without its quotes. Its own reader names the mistake. */
function looksLikeMuteFile(text: string): boolean {
  const start = text.slice(0, 4000).replace(/(?<!:)\/\/.*|\/\*[^]*?\*\//g, '');
  return /^\s*\{\s*(?:"\$schema"[^,]*,\s*)?["'“]?mute["'”]?\s*:/.test(start);
}
