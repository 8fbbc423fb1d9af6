import type { Span } from './types';

export const MASK = { same: '(secret)', before: '(old secret)', after: '(new secret)' } as const;

export type Side = keyof typeof MASK;

export function holdsMask(text: string | undefined): boolean {
  return text !== undefined && Object.values(MASK).some((mask) => text.includes(mask));
}

/** A text, and the parts of it to hide. */
export interface TextWithSecrets {
  text: string;
  spans: readonly Span[];
}

export function wholly(text: string): TextWithSecrets {
  return { text, spans: [{ start: 0, end: text.length }] };
}

export function isWhollyHidden({ text, spans: [span] }: TextWithSecrets): boolean {
  return span !== undefined && text.slice(0, span.start).trim() === '' && text.slice(span.end).trim() === '';
}

export function hiddenParts({ text, spans }: TextWithSecrets): string[] {
  return spans.map(({ start, end }) => text.slice(start, end));
}

export function maskText({ text, spans }: TextWithSecrets, maskOf: (index: number) => string): string {
  let masked = '';
  let copied = 0;
  spans.forEach(({ start, end }, index) => {
    masked += text.slice(copied, start) + maskOf(index);
    copied = end;
  });
  return masked + text.slice(copied);
}

/** Masks two versions of a text. A secret reads alike on both sides only if both have it, and in the same order. */
export function maskPair(before: TextWithSecrets, after: TextWithSecrets): { before: string; after: string } {
  const old = hiddenParts(before);
  const fresh = hiddenParts(after);
  const oldShared = positionsAlsoIn(old, fresh);
  const freshShared = positionsAlsoIn(fresh, old);
  const kept = { before: new Set<number>(), after: new Set<number>() };
  oldShared.forEach((from, rank) => {
    const to = freshShared[rank];
    if (to === undefined || old[from] !== fresh[to]) return;
    kept.before.add(from);
    kept.after.add(to);
  });
  return {
    before: maskText(before, (index) => (kept.before.has(index) ? MASK.same : MASK.before)),
    after: maskText(after, (index) => (kept.after.has(index) ? MASK.same : MASK.after)),
  };
}

function positionsAlsoIn(parts: string[], others: string[]): number[] {
  const known = new Set(others);
  return parts.flatMap((part, index) => (known.has(part) ? [index] : []));
}
