/** What a report says, before it is written as text or Markdown. Every string in it may hold a stranger's text. */
import type { Permission } from '../../model/access';
import type { DiffLine } from '../../view/hunks';
import type { StoryLine, Tone } from '../../view/story';

export type { Tone };

export type Block =
  | { kind: 'prose'; text: string; tone?: Tone }
  | { kind: 'code'; language: 'hcl' | 'json'; text: string }
  | { kind: 'permissions'; gained: Permission[]; lost: Permission[] }
  | { kind: 'diff'; lines: DiffLine[] };

/** One line that a shortened report keeps, and the details that it may drop. */
export interface Entry {
  /** A sign or a word in front: an action's symbol, a severity. */
  label?: string;
  tone?: Tone;
  /** An address, or another name that is shown exactly. */
  subject?: string;
  text?: string;
  /** In place of a subject: all that the details hold for. */
  members?: string[];
  details: Block[];
}

export interface Part {
  title: string;
  count?: number;
  /** Where to find what the part leaves out. */
  hint?: string;
  /** Sentences that several entries share. */
  notes?: string[];
  /** It lists changes, whose names outlast everything else when a comment is shortened. */
  keepsNames?: true;
  entries: Entry[];
}

export interface Outline {
  headline: string;
  tone: Tone;
  /** What makes the review partial, or failed. It comes before the story. */
  alerts: Entry[];
  story: StoryLine[];
  /** Other notices that a reader must see. */
  notices: Entry[];
  /** A few short lines of counts. */
  summary: string[];
  /** The evidence, most important first. */
  parts: Part[];
}

export interface ReportOptions {
  /** Also lists the hidden changes, and shortens nothing. */
  all?: boolean;
  /** False switches off the advice on deprecated arguments. */
  advice?: boolean;
  /** Adds each updated resource whole, below its diff. */
  unchangedAttributes?: boolean;
}

export function prose(text: string, tone?: Tone): Block {
  return { kind: 'prose', text, tone };
}

export function fixBlocks({ text, code }: { text: string; code?: string }, lead = 'Fix'): Block[] {
  const sentence = prose(`${lead}: ${text}`);
  return code ? [sentence, { kind: 'code', language: 'hcl', text: code }] : [sentence];
}

/** `a · b`, without the parts that do not apply. */
export function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function inUnit({ unit }: { unit?: string }): string | undefined {
  return unit === undefined ? undefined : `in ${unit}`;
}

const FIRST_FEW = 5;

/** `a, b, c and 4 more` */
export function someOf(names: string[], { all }: ReportOptions): string {
  if (all || names.length <= FIRST_FEW + 1) return names.join(', ');
  return `${names.slice(0, FIRST_FEW).join(', ')} and ${names.length - FIRST_FEW} more`;
}

/** An address, with what tells it from an equal one in another plan or a deposed object's. */
export function fullName({ address, unit, deposed }: { address: string; unit?: string; deposed?: string }): string {
  const extra = joined(deposed !== undefined && `deposed ${deposed}`, inUnit({ unit }));
  return extra ? `${address} (${extra})` : address;
}
