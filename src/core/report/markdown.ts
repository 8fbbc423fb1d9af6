/** A Review as a pull request comment. */
import type { Permission } from '../model/access';
import type { Review } from '../model/review';
import type { StoryLine } from '../view/story';
import { columnsOf } from '../view/permission-columns';
import { counted, permissionCell, witnessSentence } from '../view/wording';
import { inertLine } from './inert';
import { byteLength, fit, roomForNames, type Form, type Length, type Section } from './markdown-fit';
import { codeBlock, codeSpan, inline, table } from './markdown-syntax';
import { outlineOf } from './outline';
import type { Block, Entry, Part, ReportOptions } from './outline/blocks';

export interface MarkdownOptions extends ReportOptions {
  /** From `packLink`. */
  link?: string;
}

/** GitHub's limit for a comment. It is held in bytes, which is at least as strict as any way to count characters. */
export const MARKDOWN_LIMIT = 65_536;
const MAX_LINK = MARKDOWN_LIMIT / 2;
const LINK_WORDS = 100;

/** How much of one entry is shown when the whole of it does not fit. */
const EXCERPT = { lines: 40, rows: 10, characters: 300 };
const WHOLE = { lines: Infinity, rows: Infinity, characters: Infinity };
/** These bound what is never left out. */
const SENTENCE = { ...EXCERPT, characters: 900 };
const NOTE = { ...EXCERPT, characters: 400 };
type Extent = typeof EXCERPT;

/** The story is in sight. Each part of the evidence is folded, and no fold is inside another. */
export function markdownReport(review: Review, options: MarkdownOptions = {}): string {
  const { headline, alerts, story, notices, summary, parts } = outlineOf(review, options);
  const told = [...alerts.map(noticeItem), ...story.map(storyItem), ...notices.map(noticeItem)].join('');
  const sections = parts.map(sectionOf);
  const headWith = (link: string[]): string =>
    `## Plansift: ${inline(headline)}\n\n${told && `${told}\n`}${[...summary.map(inline), ...link].join('\\\n')}\n`;
  const room = MARKDOWN_LIMIT - byteLength(headWith([])) - roomForNames(sections);
  // The link gives way to the names, unless they do not all fit anyway.
  const head = headWith(linkLine(options.link, room < 0 ? MAX_LINK : Math.min(MAX_LINK, room - LINK_WORDS)));
  return head + fit(sections, MARKDOWN_LIMIT - byteLength(head));
}

function linkLine(link: string | undefined, most: number): string[] {
  if (link === undefined) return [];
  if (link.length > most) return ['This review is too large for a link. `--format html` writes it as one file.'];
  return [`[Open this review in Plansift](<${link.replace(/[<>\\\s]/g, encodeURIComponent)}>)`];
}

function storyItem({ label, text, isNested }: StoryLine): string {
  return `${isNested ? '  ' : ''}- **${label}:** ${inline(cut(text, SENTENCE))}\n`;
}

function noticeItem({ label = '', text = '', details }: Entry): string {
  const sentences = [text, ...details.flatMap((block) => (block.kind === 'prose' ? [`(${block.text})`] : []))];
  return `- **${inline(cut(label, EXCERPT))}:** ${inline(cut(sentences.join(' '), SENTENCE))}\n`;
}

function sectionOf({ title, count, hint, notes = [], keepsNames, entries }: Part): Section {
  const lead = [...(hint ? [hint] : []), ...notes].map((text) => `${inline(cut(text, NOTE))}\n\n`).join('');
  return {
    opening: `\n<details><summary>${title}${count === undefined ? '' : ` (${count})`}</summary>\n\n${lead}`,
    closing: '\n</details>\n',
    entries: entries.map((entry) => ({
      names: keepsNames ? (entry.members ?? [entry.subject ?? '']).map(inertLine) : [],
      form: (length) => item(entry, length),
    })),
  };
}

function cut(text: string, { characters }: Extent): string {
  // Stops short of half a surrogate pair.
  return text.length <= characters ? text : `${text.slice(0, characters).replace(/[\ud800-\udbff]$/, '')} …`;
}

function item({ label, subject, text, members, details }: Entry, length: Length): Form {
  const extent = length === 'whole' ? WHOLE : EXCERPT;
  const lead = label && (label.length > 1 ? `**${inline(cut(label, extent))}**` : codeSpan(label));
  const title = [lead, subject && `**${codeSpan(subject)}**`, text && inline(cut(text, extent))];
  const named = members?.slice(0, extent.rows);
  const blocks = [
    ...(named ? [codeBlock('text', named.join('\n'))] : []),
    ...(length === 'brief' ? [] : details.map((block) => blockText(block, extent))),
  ];
  const body = blocks.map((block) => `\n${block.replace(/^(?=.)/gm, '  ')}\n`).join('');
  return { text: `- ${title.filter(Boolean).join(' ')}\n${body}${body && '\n'}`, named: named?.length ?? 1 };
}

function blockText(block: Block, extent: Extent): string {
  switch (block.kind) {
    case 'prose':
      return inline(cut(block.text, extent));
    case 'code':
      return codeBlock(block.language, block.text.trimEnd());
    case 'permissions':
      return permissionTable(block, extent);
    case 'diff': {
      const lines = block.lines.slice(0, extent.lines).map(({ mark, text }) => `${mark} ${cut(text, extent)}`);
      if (block.lines.length > extent.lines) lines.push(`… ${counted(block.lines.length - extent.lines, 'more line')}`);
      return codeBlock('diff', lines.join('\n'));
    }
  }
}

function permissionTable({ gained, lost }: { gained: Permission[]; lost: Permission[] }, extent: Extent): string {
  const all = [...gained, ...lost];
  const columns = columnsOf(all);
  const headings = ['Access', 'Effect', ...columns.map(({ heading }) => heading), 'For example'];
  const rows = all.slice(0, extent.rows).map((permission, index) => {
    const { effect } = permission;
    const isGain = index < gained.length;
    const cells = [
      ...columns.map(({ name }) => permissionCell(permission, name)),
      permission.witness ? witnessSentence(permission.witness) : '',
    ];
    const what = effect === 'Deny' ? `Deny ${isGain ? 'lifted' : 'added'}` : inline(effect);
    return [isGain ? '**gained**' : 'lost', what, ...cells.map((cell) => inline(cut(cell, extent)))];
  });
  const filled = headings.map((_, column) => rows.some((row) => row[column]));
  const used = (cells: string[]): string[] => cells.filter((_, column) => filled[column]);
  const rest = all.length > rows.length ? `\n\n… and ${counted(all.length - rows.length, 'more row')}` : '';
  return table(used(headings), rows.map(used)) + rest;
}
