/** A Review as a pull request comment. */
import type { Permission } from '../model/access';
import type { Review } from '../model/review';
import { counted, permissionCells, witnessSentence } from '../view/wording';
import { byteLength, fit } from './markdown-fit';
import { codeBlock, codeSpan, inline, table } from './markdown-syntax';
import { outlineOf } from './outline';
import type { Block, Entry, ReportOptions } from './outline/blocks';

export interface MarkdownOptions extends ReportOptions {
  /** From `packLink`. */
  link?: string;
}

/** GitHub's limit for a comment. It is held in bytes, which is at least as strict as any way to count characters. */
export const MARKDOWN_LIMIT = 65_536;
const MAX_LINK = MARKDOWN_LIMIT / 2;

/** How much of one entry is shown when the whole of it does not fit. */
const EXCERPT = { lines: 40, rows: 10, characters: 300 };
const WHOLE = { lines: Infinity, rows: Infinity, characters: Infinity };
type Extent = typeof EXCERPT;

export function markdownReport(review: Review, options: MarkdownOptions = {}): string {
  const { headline, summary, parts } = outlineOf(review, options);
  const head = `## Plansift: ${inline(headline)}\n\n${[...summary.map(inline), ...linkLine(options.link)].join('\\\n')}\n`;
  const sections = parts.map(({ title, count, hint, entries }) => ({
    heading: `\n### ${title}${count === undefined ? '' : ` (${count})`}\n\n${hint ? `${hint}\n\n` : ''}`,
    entries: entries.map((entry) => ({
      brief: item(entry, [], EXCERPT),
      excerpt: () => item(entry, entry.details, EXCERPT),
      whole: () => item(entry, entry.details, WHOLE),
    })),
  }));
  return head + fit(sections, MARKDOWN_LIMIT - byteLength(head));
}

function linkLine(link: string | undefined): string[] {
  if (link === undefined) return [];
  if (link.length > MAX_LINK) return ['This review is too large for a link. `--format html` writes it as one file.'];
  return [`[Open this review in Plansift](<${link.replace(/[<>\\\s]/g, encodeURIComponent)}>)`];
}

function cut(text: string, { characters }: Extent): string {
  // Stops short of half a surrogate pair.
  return text.length <= characters ? text : `${text.slice(0, characters).replace(/[\ud800-\udbff]$/, '')} …`;
}

function item({ label, subject, text }: Entry, details: Block[], extent: Extent): string {
  const lead = label && (label.length > 1 ? `**${inline(cut(label, extent))}**` : codeSpan(label));
  const title = [lead, subject && `**${codeSpan(cut(subject, extent))}**`, text && inline(cut(text, extent))];
  const body = details.map((block) => `\n${blockText(block, extent).replace(/^(?=.)/gm, '  ')}\n`).join('');
  return `- ${title.filter(Boolean).join(' ')}\n${body}${body && '\n'}`;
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
      return `<details><summary>Diff</summary>\n\n${codeBlock('diff', lines.join('\n'))}\n\n</details>`;
    }
  }
}

const COLUMNS = ['Access', 'Effect', 'Action', 'Resource', 'Principal', 'Condition', 'For example'];

function permissionTable({ gained, lost }: { gained: Permission[]; lost: Permission[] }, extent: Extent): string {
  const all = [...gained, ...lost];
  const rows = all.slice(0, extent.rows).map((permission, index) => {
    const { effect, action, resource, principal, condition } = permissionCells(permission);
    const isGain = index < gained.length;
    const cells = [
      action,
      resource,
      principal,
      condition,
      permission.witness ? witnessSentence(permission.witness) : '',
    ];
    const what = effect === 'Deny' ? `Deny ${isGain ? 'lifted' : 'added'}` : inline(effect);
    return [isGain ? '**gained**' : 'lost', what, ...cells.map((cell) => inline(cut(cell, extent)))];
  });
  const filled = COLUMNS.map((_, column) => rows.some((row) => row[column]));
  const used = (cells: string[]): string[] => cells.filter((_, column) => filled[column]);
  const rest = all.length > rows.length ? `\n\n… and ${counted(all.length - rows.length, 'more row')}` : '';
  return table(used(COLUMNS), rows.map(used)) + rest;
}
