import { MIN_COPY_LENGTH } from '../looks';
import { MASK, maskText } from '../masks';
import type { Secrets, Span } from '../types';
import { findAssignments } from './assignments';
import { base64Forms, base64Runs, decodeBase64, TOO_LARGE, wholeRuns } from './base64';
import { ESCAPINGS, spansBeforeUnescaping, unescape } from './escapes';
import { Needles } from './needles';
import { findShapes } from './shapes';

/** How many escapings and encodings may lie over a secret. */
const MAX_LAYERS = 4;
const SHORTEST_ASSIGNMENT = 'pwd=x'.length;
const NONE: readonly Span[] = [];

/** Finds the secrets that it was given, and credentials by their shape, through escapes and base64. */
export class Finder implements Secrets {
  private readonly plain = new Needles();
  private readonly encoded = new Needles();
  private readonly known = new Set<string>();

  add(secret: string): void {
    if (secret.length < MIN_COPY_LENGTH || this.known.has(secret)) return;
    this.known.add(secret);
    for (const spelling of spellingsOf(secret)) this.plain.add(spelling);
    for (const form of base64Forms(secret)) this.encoded.add(form);
  }

  spansIn(text: string): readonly Span[] {
    return text.length < SHORTEST_ASSIGNMENT ? NONE : this.search(text, MAX_LAYERS);
  }

  foundIn(text: string): boolean {
    return this.spansIn(text).length > 0;
  }

  scrub(text: string): string {
    const spans = this.spansIn(text);
    return spans.length > 0 ? maskText({ text, spans }, () => MASK.same) : text;
  }

  private search(text: string, layers: number, searched?: Set<string>): readonly Span[] {
    let found: Span[] = [];
    this.encoded.find(text, found);
    if (found.length > 0) found = wholeRuns(merged(found), text);
    this.plain.find(text, found);
    findCredentials(text, found);
    if (layers === 0) return merged(found);
    for (const run of base64Runs(text)) {
      const inner = decodeBase64(text.slice(run.start, run.end));
      if (inner === TOO_LARGE || (inner && this.search(inner, layers - 1).length > 0)) found.push(run);
    }
    for (const escaping of ESCAPINGS) {
      const inner = unescape(text, escaping);
      // Undoing two kinds of escapes in either order mostly gives the same text.
      if (inner === text || searched?.has(inner)) continue;
      searched = (searched ?? new Set<string>()).add(inner);
      const spans = this.search(inner, layers - 1, searched);
      if (spans.length > 0) found = found.concat(spansBeforeUnescaping(spans, text, escaping));
    }
    return merged(found);
  }
}

/** Adds what has a credential's shape or name to `found`, in no order. */
export function findCredentials(text: string, found: Span[]): void {
  findShapes(text, found);
  findAssignments(text, found);
}

/** The escapes that cannot be told from ordinary text, and so cannot be undone there. */
function spellingsOf(secret: string): string[] {
  if (!/[ '{\n]/.test(secret)) return [secret];
  return [
    secret,
    secret.replaceAll(' ', '+'),
    secret.replaceAll("'", "''"),
    secret.replaceAll("'", "'\\''"),
    secret.replace(/([$%])\{/g, '$1$1{'),
    secret.replace(/\r?\n/g, secret.includes('\r') ? '\n' : '\r\n'),
  ];
}

function merged(spans: Span[]): readonly Span[] {
  if (spans.length === 0) return NONE;
  const apart: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}
