/** A Review for the terminal. */
import type { Permission } from '../model/access';
import type { Review } from '../model/review';
import { permissionCells, witnessSentence } from '../view/wording';
import { inertLine } from './inert';
import { outlineOf } from './outline';
import type { Block, Entry, ReportOptions, Tone } from './outline/blocks';

export type Palette = Record<Tone | 'strong', (text: string) => string>;

export interface TextOptions extends ReportOptions {
  /** Without one, the report has no escape codes. */
  palette?: Palette;
}

type Paint = (text: string, style?: keyof Palette) => string;

const INDENT = '    ';
const DIFF_TONES = { '+': 'good', '-': 'danger', '…': 'quiet', ' ': undefined } as const;

export function textReport(review: Review, options: TextOptions = {}): string {
  // All text passes through here.
  const paint: Paint = (text, style) =>
    style && options.palette ? options.palette[style](inertLine(text)) : inertLine(text);
  const { headline, tone, summary, parts } = outlineOf(review, options);
  const lines = [paint(headline, tone), ...summary.map((line) => paint(line))];
  for (const { title, count, hint, entries } of parts) {
    const heading = paint(`${title.toUpperCase()}${count === undefined ? '' : ` (${count})`}`, 'strong');
    lines.push('', hint ? `${heading}  ${paint(hint, 'quiet')}` : heading);
    entries.forEach((entry, index) => {
      if (entries[index - 1]?.details.some(({ kind }) => kind !== 'prose')) lines.push('');
      lines.push(entryLine(entry, paint));
      for (const block of entry.details) for (const line of blockLines(block, paint)) lines.push(INDENT + line);
    });
  }
  return `${lines.join('\n')}\n`;
}

function entryLine({ label, tone, subject, text }: Entry, paint: Paint): string {
  const lead = label && paint(label.length > 1 && !subject ? `[${label}]` : label, tone);
  const name = subject && paint(subject, 'strong') + (text ? ' ' : '');
  return [lead, name, text && paint(text)].filter(Boolean).join(' ');
}

function blockLines(block: Block, paint: Paint): string[] {
  switch (block.kind) {
    case 'prose':
      return [paint(block.text, block.tone)];
    case 'code':
      return block.text
        .trimEnd()
        .split('\n')
        .map((line) => `  ${paint(line)}`);
    case 'diff':
      return block.lines.map(({ mark, text }) => paint(`${mark} ${text}`, DIFF_TONES[mark]));
    case 'permissions':
      return [
        ...block.gained.flatMap((permission) => permissionLines(permission, 'gained', paint)),
        ...block.lost.flatMap((permission) => permissionLines(permission, 'lost', paint)),
      ];
  }
}

/** ARNs are too long for columns, so a row's cells stand one below the other. */
function permissionLines(permission: Permission, side: 'gained' | 'lost', paint: Paint): string[] {
  const { effect, action, resource, principal, condition } = permissionCells(permission);
  const what = effect === 'Deny' ? `Deny ${side === 'gained' ? 'lifted for' : 'added for'}` : effect;
  const cells = Object.entries({ on: resource, by: principal, if: condition });
  return [
    paint(`${side.padEnd(6)}  ${what} ${action}`, side === 'gained' ? 'danger' : 'good'),
    ...cells.flatMap(([word, cell]) => (cell ? [paint(`${word.padStart(6)}  ${cell}`)] : [])),
    ...(permission.witness ? [paint(`  e.g.  ${witnessSentence(permission.witness)}`, 'quiet')] : []),
  ];
}
