/** A Review for the terminal. */
import { flatMapped } from '../base/collections';
import type { Permission } from '../model/access';
import type { Review } from '../model/review';
import type { StoryLine } from '../view/story';
import { columnsOf } from '../view/permission-columns';
import { permissionCell, witnessSentence } from '../view/wording';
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
/** More names than this share one line. */
const MOST_NAME_LINES = 40;
const DIFF_TONES = { '+': 'good', '-': 'danger', '…': 'quiet', ' ': undefined } as const;

export function textReport(review: Review, options: TextOptions = {}): string {
  // All text passes through here.
  const paint: Paint = (text, style) =>
    style && options.palette ? options.palette[style](inertLine(text)) : inertLine(text);
  const { headline, tone, alerts, story, notices, summary, parts } = outlineOf(review, options);
  const told = [
    ...entryLines(alerts, paint),
    ...story.map((line) => storyLine(line, paint)),
    ...entryLines(notices, paint),
  ];
  const sections = [
    [paint(headline, tone)],
    told.length > 0 ? ['', ...told, ''] : [],
    summary.map((line) => paint(line)),
    ...parts.map(({ title, count, hint, notes = [], entries }) => {
      const heading = paint(`${title.toUpperCase()}${count === undefined ? '' : ` (${count})`}`, 'strong');
      const lead = [
        '',
        hint ? `${heading}  ${paint(hint, 'quiet')}` : heading,
        ...notes.map((note) => paint(note, 'quiet')),
      ];
      return lead.concat(entryLines(entries, paint));
    }),
  ];
  return `${sections.flat().join('\n')}\n`;
}

function storyLine({ label, tone, text, isNested }: StoryLine, paint: Paint): string {
  const plain = text.replace(/`([^`]+)`/g, '$1');
  return `${isNested ? '  ' : ''}${paint(`${label}:`, tone)} ${paint(plain)}`;
}

function entryLines(entries: Entry[], paint: Paint): string[] {
  return entries.flatMap((entry, index) => {
    const { members = [], details } = entry;
    const names = members.length > MOST_NAME_LINES ? [members.join(', ')] : members;
    const body = [
      ...names.map((name) => paint(name, 'strong')),
      ...flatMapped(details, (block) => blockLines(block, paint)),
    ];
    const gap = entries[index - 1]?.details.some(({ kind }) => kind !== 'prose') ? [''] : [];
    return [...gap, entryLine(entry, paint), ...body.map((line) => INDENT + line)];
  });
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
        ...flatMapped(block.gained, (permission) => permissionLines(permission, 'gained', paint)),
        ...flatMapped(block.lost, (permission) => permissionLines(permission, 'lost', paint)),
      ];
  }
}

/** ARNs are too long for columns, so a row's cells stand one below the other. */
function permissionLines(permission: Permission, side: 'gained' | 'lost', paint: Paint): string[] {
  const { effect } = permission;
  const [, ...columns] = columnsOf([permission]);
  const what = effect === 'Deny' ? `Deny ${side === 'gained' ? 'lifted for' : 'added for'}` : effect;
  return [
    paint(`${side.padEnd(6)}  ${what} ${permissionCell(permission, 'actions')}`, side === 'gained' ? 'danger' : 'good'),
    ...columns.map(({ name, word }) => paint(`${word.padStart(6)}  ${permissionCell(permission, name)}`)),
    ...(permission.witness ? [paint(`  e.g.  ${witnessSentence(permission.witness)}`, 'quiet')] : []),
  ];
}
