/** A Review in a URL's fragment, which browsers never send to a server: `1.DATA.CHECKSUM`. */
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, Inflate } from 'fflate';
import phrases from './link-dictionary.json' with { type: 'json' };
import { unpack } from '../base/inflate';
import { Refusal } from '../base/refusal';
import type { Review } from '../model/review';
import { openReview } from '../review/open';
import { newerFormat } from '../review/validate';
import { fromLayout, toLayout } from './link-layout';

export const MAX_UNPACKED_BYTES = 64 * 2 ** 20;

/** Phrases that deflate may refer to without spelling them out. Every link of format 1 needs exactly these bytes. */
const dictionary = new TextEncoder().encode(phrases.join(''));

export function packLink(review: Review, baseUrl: string, changeId?: string): string {
  const change = changeId === undefined ? '' : `&${new URLSearchParams({ change: changeId })}`;
  return `${baseUrl.replace(/#.*/s, '')}#r=${packReview(review)}${change}`;
}

export function packReview(review: Review): string {
  const bytes = new TextEncoder().encode(JSON.stringify(toLayout(review)));
  if (bytes.length > MAX_UNPACKED_BYTES) {
    throw new Refusal(
      'This review is over 64 MiB, the limit for a link or an HTML file. Share it as a Review file (JSON).',
    );
  }
  const data = toBase64url(deflateSync(bytes, { dictionary, level: 9, mem: 8 }));
  // The checksum comes last, so a link never ends in `-` or `_`, which chat programs take for punctuation.
  return `1.${data}.${checksum(data)}`;
}

export function unpackLink(payload: string): Review {
  // Mail programs wrap long links, and a sentence may end right after one.
  const [, format, data = '', sum] =
    /^(\d{1,4})\.([\w-]*)(?:\.([\da-f]{8}))?/.exec(payload.replace(/\s|%20|%0[ad]/gi, '')) ?? [];
  if (Number(format) > 1) throw newerFormat('link');
  if (format !== '1' || sum !== checksum(data)) throw damaged();
  let document: unknown;
  try {
    document = fromLayout(JSON.parse(inflate(fromBase64url(data))));
  } catch (error) {
    throw error instanceof Refusal ? error : damaged();
  }
  return openReview(document);
}

function damaged(): Refusal {
  return new Refusal(
    'This link is cut off or damaged. Copy the whole link again, or ask the sender for the review as a file.',
  );
}

function inflate(bytes: Uint8Array): string {
  const unpacked = unpack(bytes, MAX_UNPACKED_BYTES, (onChunk) => new Inflate({ dictionary }, onChunk));
  if (unpacked) return new TextDecoder().decode(unpacked);
  throw new Refusal(
    'This link is too large: it unpacks to over 64 MiB, the limit. Ask the sender for the review as a file.',
  );
}

/** FNV-1a. It shows accidents and careless edits; it is no signature, so what a link holds is checked as well. */
export function checksum(data: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < data.length; at++) hash = Math.imul(hash ^ data.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}
