import { MIN_COPY_LENGTH } from '../value-forms';
import { MASK, maskText } from '../masks';
import type { Secrets, Span } from '../types';
import { findAssignments, findNamedWords, NAME_TRIGGER } from './assignments';
import { base64Forms, base64Runs, decodeBase64, TOO_LARGE, wholeRuns } from './base64';
import { ESCAPINGS, spansBeforeUnescaping, unescape } from './escapes';
import { findGeneratedWords } from './generated-words';
import { findManifestData } from './manifests';
import { StringSearch } from './string-search';
import { findShapes } from './shapes';
import { BASE64_TRIGGER, MIN_BASE64_RUN, MIXED_RUN_TRIGGER, triggersIn, type Triggers } from './prefilter';

/** How many escapings and encodings may lie over a secret. */
const MAX_LAYERS = 4;
const NONE: readonly Span[] = [];

/** Finds the secrets that it was given, and credentials by their shape, through escapes and base64. */
export class Finder implements Omit<Secrets, 'hasSecretImportId'> {
  private readonly spellings = new StringSearch<'plain' | 'base64'>();
  private readonly known = new Set<string>();

  add(secret: string): void {
    if (secret.length < MIN_COPY_LENGTH || this.known.has(secret)) return;
    this.known.add(secret);
    for (const spelling of new Set(spellingsOf(secret))) this.spellings.add(spelling, 'plain');
    const forms = base64Forms(secret);
    // Encoded twice, as in a Kubernetes secret, a short one is still too short to be noticed and decoded.
    const twice = secret.length < MIN_BASE64_RUN ? forms.flatMap(base64Forms) : [];
    for (const form of forms.concat(twice)) this.spellings.add(form, 'base64');
  }

  spansIn(text: string): readonly Span[] {
    return text.length < MIN_COPY_LENGTH ? NONE : this.search(text, MAX_LAYERS);
  }

  foundIn(text: string): boolean {
    return this.spansIn(text).length > 0;
  }

  scrub(text: string): string {
    const spans = this.spansIn(text);
    return spans.length > 0 ? maskText({ text, spans }, () => MASK.same) : text;
  }

  private search(text: string, layers: number, searched?: Set<string>): readonly Span[] {
    const triggers = triggersIn(text);
    const copies = this.spellings.find(text);
    if (!triggers && !copies) return NONE;
    let found = credentialsIn(text, triggers);
    if (copies) found = found.concat(copies, wholeRuns(merged(copies.filter(({ kind }) => kind === 'base64')), text));
    if (layers === 0) return merged(found);
    for (const run of triggers & BASE64_TRIGGER ? base64Runs(text) : NONE) {
      const inner = decodeBase64(text.slice(run.start, run.end));
      if (inner === TOO_LARGE || (inner && this.search(inner, layers - 1).length > 0)) found.push(run);
    }
    for (const escaping of ESCAPINGS) {
      const inner = triggers & escaping.trigger ? unescape(text, escaping) : text;
      // Undoing two kinds of escapes in either order mostly gives the same text.
      if (inner === text || searched?.has(inner)) continue;
      searched = (searched ?? new Set<string>()).add(inner);
      const spans = this.search(inner, layers - 1, searched);
      if (spans.length > 0) found = found.concat(spansBeforeUnescaping(spans, text, escaping));
    }
    return merged(found);
  }
}

/** What has a credential's shape or name, in no order. */
export function credentialsIn(text: string, triggers: Triggers): Span[] {
  const found: Span[] = [];
  findShapes(text, triggers, found);
  if (triggers & NAME_TRIGGER) {
    findAssignments(text, found);
    findNamedWords(text, found);
    findManifestData(text, found);
  }
  if (triggers & MIXED_RUN_TRIGGER) findGeneratedWords(text, found);
  return found;
}

/** A longer secret is a document, whose parts are searched for one by one. */
const MAX_ESCAPED_LENGTH = 256;
/** The characters that one syntax escapes together: by doubling them, with a backtick, or with a caret. */
const ESCAPED_TOGETHER: [RegExp, string][] = [
  [/[{}]/g, '$&$&'],
  [/[$%]/g, '$&$&'],
  [/[$%](?=\{)/g, '$&$&'],
  [/[$"`]/g, '`$&'],
  [/[&|<>^]/g, '^$&'],
  [/'/g, "'\\''"],
  [/'/g, `'"'"'`],
  [/ /g, '+'],
];

/** The escapes that cannot be told from ordinary text, and so cannot be undone there. */
function spellingsOf(secret: string): string[] {
  if (/^[\w./+=-]*$/.test(secret)) return [secret];
  const doubled = new Set(secret.length > MAX_ESCAPED_LENGTH ? "'" : secret.match(/[^\w\s]/g));
  return [
    secret,
    ...Array.from(doubled, (character) => secret.split(character).join(character + character)),
    ...ESCAPED_TOGETHER.map(([pattern, escaped]) => secret.replace(pattern, escaped)),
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
