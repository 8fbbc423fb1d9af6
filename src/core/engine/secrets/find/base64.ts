import { Gunzip, strFromU8, strToU8 } from 'fflate';
import type { Span } from '../types';
import { MIN_BASE64_RUN } from './prefilter';

/** Shorter runs are mostly names, and what they can hold `base64Forms` finds. */
const RUN = new RegExp(`(?<![\\w+/-])[\\w+/-]{${MIN_BASE64_RUN}}`, 'g');
/** A run goes on in the next line if this one is full and that one holds nothing else. */
const LINE_OF_RUN = /[\w+/-]*(={0,2})(\r?\n[ \t]*(?=[\w+/=-]+(?:[\r\n"']|$)))?/y;
const WRAPPED_WIDTH = 60;
const GZIP_HEADER = 'H4sI';
const SAMPLE = 32;
export const MAX_UNPACKED_BYTES = 16 * 2 ** 20;
const PACKED_CHUNK = 4096;

/** The characters that encode `text` wherever it stands in a longer base64 text: one form for each alignment. */
export function base64Forms(text: string): string[] {
  const bytes = strFromU8(strToU8(text), true);
  return [0, 1, 2].flatMap((offset) => {
    const bits = (offset + bytes.length) * 8;
    const form = btoa('\0'.repeat(offset) + bytes).slice(Math.ceil((offset * 8) / 6), Math.floor(bits / 6));
    return /[+/]/.test(form) ? [form, form.replaceAll('+', '-').replaceAll('/', '_')] : [form];
  });
}

/** The spans, each grown to the whole run around it: the characters at a form's edges hold bits of the secret too. */
export function wholeRuns(spans: readonly Span[], text: string): Span[] {
  let reached = 0;
  return spans.map(({ start, end }) => {
    while (start > reached && /[\w+/-]/.test(text.charAt(start - 1))) start--;
    end = Math.max(end, reached);
    while (/[\w+/=-]/.test(text.charAt(end))) end++;
    reached = end;
    return { start, end };
  });
}

export function base64Runs(text: string): Span[] {
  const runs: Span[] = [];
  RUN.lastIndex = 0;
  for (let match = RUN.exec(text); match; match = RUN.exec(text)) {
    let end = match.index;
    for (let goesOn = true; goesOn;) {
      LINE_OF_RUN.lastIndex = end;
      const [line, padding, lineBreak = ''] = LINE_OF_RUN.exec(text) as RegExpExecArray;
      const width = line.length - lineBreak.length;
      goesOn = lineBreak !== '' && !padding && width >= WRAPPED_WIDTH;
      end += goesOn ? line.length : width;
    }
    runs.push({ start: match.index, end });
    RUN.lastIndex = end;
  }
  return runs;
}

export const TOO_LARGE = Symbol('unpacks to more than can be searched');

/** The text behind base64, gzipped or in UTF-16 too. Nothing if it is not text. */
export function decodeBase64(run: string): string | typeof TOO_LARGE | undefined {
  if (!/[A-Z]/.test(run) || /[^\w+/=\s-]/.test(run)) return undefined;
  const digits = run.replace(/\s/g, '');
  const gzipStart = digits.indexOf(GZIP_HEADER);
  if (gzipStart >= 0) return gunzip(strToU8(binaryOf(digits.slice(gzipStart)), true));
  const text = textOf(digits);
  if (isPrintable(text.slice(0, SAMPLE))) return text;
  // Something else, such as a URL's path, may be joined to the front. Then only the end is aligned.
  const tail = digits.length % 4 ? textOf(digits.slice(digits.length % 4)) : text;
  return tail.length >= SAMPLE / 2 && isPrintable(tail.slice(-SAMPLE / 2)) ? tail : undefined;
}

function binaryOf(base64: string): string {
  const digits = base64.replaceAll('=', '').replaceAll('-', '+').replaceAll('_', '/');
  return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** Dropping the zero bytes reads the ASCII in UTF-16, which is how PowerShell takes an encoded command. */
function textOf(base64: string): string {
  return strFromU8(strToU8(binaryOf(base64).replaceAll('\0', ''), true));
}

function isPrintable(text: string): boolean {
  return !/[^\P{Cc}\s]|\ufffd/u.test(text);
}

function gunzip(packed: Uint8Array): string | typeof TOO_LARGE | undefined {
  const decoder = new TextDecoder();
  let text = '';
  const stream = new Gunzip((chunk) => (text += decoder.decode(chunk, { stream: true })));
  try {
    for (let at = 0; at < packed.length; at += PACKED_CHUNK) {
      stream.push(packed.subarray(at, at + PACKED_CHUNK));
      if (text.length > MAX_UNPACKED_BYTES) return TOO_LARGE;
    }
  } catch {
    // What came out before the damage can still hold a secret.
  }
  return text || undefined;
}
