/** Shortens a comment to a number of bytes. Diffs go before names do, and the end goes before the beginning. */
import { codeBlock } from './markdown-syntax';

/** One length of an entry, and how many of the entry's names it holds. */
export interface Form {
  text: string;
  named: number;
}

export type Length = 'brief' | 'excerpt' | 'whole';

export interface Section {
  opening: string;
  closing: string;
  /** `names` are those that must be in the comment even if the entry is not. */
  entries: { names: string[]; form(length: Length): Form }[];
}

const SHORTENED = '\n> **Shortened to fit a comment:** some details are left out. `plansift review` prints them all.\n';
/** Every section gets its first entries before any gets the rest. */
const FIRST_ENTRIES = 10;
/** Where not even all names fit, this much is kept for the most dangerous entries. */
const LEAST_FOR_DETAILS = 4000;
/** For each section's fence around its names, and its count of what is left out. */
const SECTION_SLACK = 64;

const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

function bytesOfNames(names: string[]): number {
  return names.length === 0 ? 0 : byteLength(names.join('\n')) + 1;
}

/** The least room in which every name is kept. */
export function roomForNames(sections: Section[]): number {
  return overheadOf(sections) + bytesOfNames(sections.flatMap(({ entries }) => entries.flatMap(({ names }) => names)));
}

function overheadOf(sections: Section[]): number {
  return sections.reduce(
    (sum, { opening, closing }) => sum + byteLength(opening + closing) + SECTION_SLACK,
    byteLength(SHORTENED),
  );
}

export function fit(sections: Section[], limit: number): string {
  return wholeWithin(sections, limit) ?? SHORTENED + shorten(sections, limit);
}

function wholeWithin(sections: Section[], limit: number): string | undefined {
  let text = '';
  for (const { opening, closing, entries } of sections) {
    text += opening;
    for (const entry of entries) if ((text += entry.form('whole').text).length > limit) return undefined;
    text += closing;
  }
  return byteLength(text) <= limit ? text : undefined;
}

function shorten(sections: Section[], limit: number): string {
  const drafts = sections.map((section) => ({ ...section, written: [] as Form[] }));
  const keepsAllNames = roomForNames(sections) <= limit;
  let room = keepsAllNames ? limit - roomForNames(sections) : Math.min(LEAST_FOR_DETAILS, limit - overheadOf(sections));

  const lengthen = (length: Length, most: number): void => {
    for (const { entries, written } of drafts) {
      for (const [index, { names, form }] of entries.slice(0, most).entries()) {
        const [old = { text: '', named: 0 }, next] = [written[index], form(length)];
        const freed = keepsAllNames ? bytesOfNames(names.slice(old.named, next.named)) : 0;
        const growth = byteLength(next.text) - byteLength(old.text) - freed;
        if (growth <= room) [room, written[index]] = [room - growth, next];
        else if (index >= written.length) break;
      }
    }
  };
  lengthen('brief', FIRST_ENTRIES);
  lengthen('excerpt', FIRST_ENTRIES);
  lengthen('excerpt', Infinity);
  lengthen('whole', Infinity);

  const texts = drafts.map(({ written }) => written.map(({ text }) => text).join(''));
  let left = limit - overheadOf(sections) - byteLength(texts.join(''));
  const sectionTexts = drafts.map(({ opening, closing, entries, written }, at) => {
    const names = entries.flatMap((entry, index) => entry.names.slice(written[index]?.named ?? 0));
    const kept = names.filter((name) => (left -= bytesOfNames([name])) >= 0);
    const untold =
      names.length - kept.length + entries.slice(written.length).filter((entry) => entry.names.length === 0).length;
    const block = kept.length > 0 ? `\n${codeBlock('text', kept.join('\n'))}\n` : '';
    return opening + texts[at] + block + (untold > 0 ? `\n… and ${untold} more\n` : '') + closing;
  });
  return sectionTexts.join('');
}
