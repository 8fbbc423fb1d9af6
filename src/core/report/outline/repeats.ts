/** Says a repeated thing once. */
import { flatMapped, groupBy } from '../../base/collections';
import { joined, type Block, type Entry, type Part } from './blocks';

/** A shorter sentence is quicker to read again than to look up. */
const LONG_SENTENCE = 40;
const MOST_NOTES = 9;

function sentencesIn({ details }: Entry): string[] {
  return [...new Set(flatMapped(details, (block) => (block.kind === 'prose' ? [block.text] : [])))];
}

/** A sentence that several entries of the part share becomes a note, which they refer to by its number. */
export function withNotes(part: Part): Part {
  const shared = [...groupBy(part.entries.flatMap(sentencesIn), (text) => text)]
    .filter(([text, uses]) => uses.length > 1 && text.length >= LONG_SENTENCE && !text.endsWith(':'))
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_NOTES);
  if (shared.length === 0) return part;
  const numbered = shared.filter(([, uses]) => uses.length < part.entries.length).map(([text]) => text);
  const texts = new Set(shared.map(([text]) => text));
  const isNote = (block: Block): boolean => block.kind === 'prose' && texts.has(block.text);
  const entries = part.entries.map((entry) => {
    const numbers = numbered.flatMap((text, index) => (sentencesIn(entry).includes(text) ? [index + 1] : []));
    const mark = numbers.length > 0 && `${numbers.length > 1 ? 'notes' : 'note'} ${numbers.join(', ')}`;
    return { ...entry, text: joined(entry.text, mark), details: entry.details.filter((block) => !isNote(block)) };
  });
  const notes = [
    ...[...texts].filter((text) => !numbered.includes(text)).map((text) => `For each: ${text}`),
    ...numbered.map((text, index) => `Note ${index + 1}: ${text}`),
  ];
  return { ...part, notes: [...(part.notes ?? []), ...notes], entries };
}
