/** The open review as something to give away. Every form is made from the same trimmed Review. */
import { Refusal } from '../core/base/refusal';
import type { NoteRedactor } from '../core/engine/secrets/notes';
import { htmlReport, withParts } from '../core/report/html';
import { inertJson } from '../core/report/inert';
import { packLink } from '../core/report/link';
import { linkLengthProblem } from '../core/report/link-length';
import { markdownReport } from '../core/report/markdown';
import { textReport } from '../core/report/text';
import { trimForSharing, type ShareOptions } from '../core/review/share';
import type { Change, Review, Shared } from '../core/model/review';
import { dangerOf } from '../core/view/danger';

export type ShareForm = 'link' | 'html' | 'markdown' | 'json';

interface NoteOptions {
  /** The sender has been warned of what looks like a secret in the notes, and sends it all the same. */
  notesAsWritten?: boolean;
}

export interface ShareRequest {
  form: ShareForm;
  options: NoteOptions & ShareOptions;
  /** Where the app is hosted. Markdown without it has no link. */
  baseUrl?: string;
  /** The change that the link opens at. */
  changeId?: string;
}

export interface SharePreview {
  /** What is copied, for a link or Markdown. */
  text?: string;
  /** The Markdown has a link, which holds more than the Markdown shows. */
  linksToAll?: boolean;
  problem?: ReturnType<typeof linkLengthProblem>;
  /** The addresses of the changes whose notes seem to hold a secret. */
  notesWithSecrets: string[];
  /** What it holds, for the sender to read. */
  contents: string;
  /** How many characters of the contents are not shown. */
  beyond: number;
}

export type Shareable = Pick<Change, 'id' | 'address' | 'section' | 'unit' | 'action' | 'verdict'>;

/** More than this stalls the page that shows it. */
const MAX_PREVIEW = 200_000;

export function shareables(review: Review): Shareable[] {
  const changes = dangerOf(review).sort(review.changes);
  return changes.map(({ id, address, section, unit, action, verdict }) => ({
    id,
    address,
    section,
    unit,
    action,
    verdict,
  }));
}

/** `everyField` shows the document itself, in place of its report. */
export function previewShare(
  review: Review,
  notes: NoteRedactor,
  request: ShareRequest,
  everyField: boolean,
): SharePreview {
  const { form, options, baseUrl } = request;
  const { trimmed, notesWithSecrets } = prepare(review, notes, options);
  const { unchangedAttributes } = options;
  const wantsLink = baseUrl !== undefined && (form === 'link' || form === 'markdown');
  const link = wantsLink ? packLink(trimmed, baseUrl, sharedId(review, trimmed, request)) : undefined;
  const markdown = form === 'markdown' ? markdownReport(trimmed, { link, unchangedAttributes }) : undefined;
  const contents = everyField
    ? JSON.stringify(trimmed, null, 1)
    : (markdown ?? textReport(trimmed, { all: true, unchangedAttributes }));
  return {
    text: markdown ?? link,
    linksToAll: link !== undefined && markdown?.includes(link),
    problem: form === 'link' && link ? linkLengthProblem(link) : undefined,
    notesWithSecrets,
    contents: contents.slice(0, MAX_PREVIEW),
    beyond: Math.max(0, contents.length - MAX_PREVIEW),
  };
}

/** The HTML file, given its template; else the Review file. */
export async function sharedFile(
  review: Review,
  notes: NoteRedactor,
  options: ShareRequest['options'],
  template?: string,
): Promise<Blob> {
  const { trimmed } = prepare(review, notes, options);
  return new Blob([
    template === undefined ? `${inertJson(trimmed)}\n` : htmlReport(await withParts(template, fetchPart), trimmed),
  ]);
}

/** Notes are redacted before account ids are replaced, which could make a secret in one unrecognizable. */
function prepare(
  review: Review,
  redactor: NoteRedactor,
  options: ShareRequest['options'],
): { trimmed: Review; notesWithSecrets: string[] } {
  const withSecrets = new Set<string>();
  const checked = (notes: Shared['notes']): Shared['notes'] =>
    notes?.map(({ changeId, text }) => {
      const safe = redactor.redact(text);
      if (safe !== text && !options.notesLeftOut && !options.without.includes(changeId)) withSecrets.add(changeId);
      return { changeId, text: options.notesAsWritten ? text : safe };
    });
  const shared = review.shared && { ...review.shared, notes: checked(review.shared.notes) };
  const trimmed = trimForSharing({ ...review, shared }, { ...options, notes: checked(options.notes) });
  const notesWithSecrets = review.changes.filter(({ id }) => withSecrets.has(id)).map(({ address }) => address);
  return { trimmed, notesWithSecrets };
}

/** This worker's own script lies in the site's `assets/`. */
async function fetchPart(path: string): Promise<Uint8Array> {
  const response = await fetch(new URL(`../${path}`, location.href)).catch(() => undefined);
  if (!response?.ok)
    throw new Refusal('A part of the app could not be fetched for the file. Check the connection, or reload the page.');
  return new Uint8Array(await response.arrayBuffer());
}

/** An account id in an address is replaced in the change's id too, so the change is found by its position. */
function sharedId(review: Review, trimmed: Review, { options, changeId }: ShareRequest): string | undefined {
  if (changeId === undefined) return undefined;
  const original = options.replaceAccounts ? trimForSharing(review, { ...options, replaceAccounts: false }) : trimmed;
  return trimmed.changes[original.changes.findIndex(({ id }) => id === changeId)]?.id;
}
