/** Shortens a report to a number of bytes: details go before names, and the end goes before the beginning. */

export interface Section {
  heading: string;
  /** Three lengths of each entry. */
  entries: { brief: string; excerpt(): string; whole(): string }[];
}

const SHORTENED =
  '\n> **Shortened to fit a comment:** some details or entries are left out. `plansift review` prints them all.\n';
/** Every section gets its first entries before any gets the rest. */
const FIRST_ENTRIES = 10;
/** Where not even all names fit, the details of the most dangerous entries are worth more than further names. */
const SHARE_OF_NAMES = 0.5;

const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

function andMore(count: number): string {
  return count > 0 ? `- … and ${count} more\n` : '';
}

export function fit(sections: Section[], limit: number): string {
  return wholeWithin(sections, limit) ?? SHORTENED + shorten(sections, limit - byteLength(SHORTENED));
}

function wholeWithin(sections: Section[], limit: number): string | undefined {
  let text = '';
  for (const { heading, entries } of sections) {
    text += heading;
    for (const entry of entries) if ((text += entry.whole()).length > limit) return undefined;
  }
  return byteLength(text) <= limit ? text : undefined;
}

function shorten(sections: Section[], limit: number): string {
  const drafts = sections.map((section) => ({ ...section, written: [] as string[] }));
  let room = drafts.reduce((left, { heading, entries }) => left - byteLength(heading + andMore(entries.length)), limit);

  const write = (written: string[], index: number, text: string, reserve = 0): boolean => {
    const growth = byteLength(text) - byteLength(written[index] ?? '');
    if (growth > room - reserve) return false;
    room -= growth;
    written[index] = text;
    return true;
  };
  const addNames = (most: number, reserve: number): void => {
    for (const { entries, written } of drafts) {
      for (const { brief } of entries.slice(written.length, most))
        if (!write(written, written.length, brief, reserve)) break;
    }
  };
  const addDetails = (length: 'excerpt' | 'whole'): void => {
    for (const { entries, written } of drafts) {
      entries.slice(0, written.length).forEach((entry, index) => write(written, index, entry[length]()));
    }
  };

  const allNames = byteLength(sections.flatMap(({ entries }) => entries.map(({ brief }) => brief)).join(''));
  const reserve = allNames <= room ? 0 : room * (1 - SHARE_OF_NAMES);
  addNames(FIRST_ENTRIES, 0);
  addNames(Infinity, reserve);
  addDetails('excerpt');
  addNames(Infinity, 0);
  addDetails('whole');
  return drafts
    .map(({ heading, entries, written }) => heading + written.join('') + andMore(entries.length - written.length))
    .join('');
}
