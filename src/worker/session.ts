import { Refusal } from '../core/base/refusal';
import type { Analysis } from '../core/engine/analysis';
import { inspectResource, nodeAt, reveal, searchResources } from '../core/engine/inspect';
import { sourceOfChange, type ChangeSource } from '../core/engine/inspect-source';
import type { Identity } from '../core/model/access';
import type { DiffNode, Trail } from '../core/model/diff-tree';
import type { Change, MuteRule, Review } from '../core/model/review';
import { loadCatalogue, unfoldAction, type Catalogue } from '../core/providers/aws/iam/catalogue';
import { migrationCandidates, writeMigration } from '../core/providers/aws/migrate';
import { NoteRedactor } from '../core/engine/secrets/notes';
import { applyMutes } from '../core/review/mute';
import { muteFileText } from '../core/review/mute-file';
import { compareWithEarlier, withoutComparison } from '../core/review/since';
import { detailOf, type ChangeDetail } from '../core/view/detail';
import { overviewOf, type OverviewData } from '../core/view/overview';
import type { MuteSet, SavedReview } from '../store/database';
import { readReview, saveReview } from '../store/documents';
import { ChangeList } from './list/change-list';
import { addressFilter } from './list/filter';
import type { Listing, ListQuery } from './list/types';
import { loadFiles, type Loaded, type NamedBlob } from './load';
import { previewOf, type MutePreview } from './mute-preview';
import { receive, type Received } from './received';
import { previewShare, shareables, sharedFile, type Shareable, type SharePreview, type ShareRequest } from './sharing';
import { summaryOf, type Summary } from './summary';
import { tablesOf } from './tables';
import { targetFlags } from './targets';

interface Open extends Loaded {
  /** `review` with the user's mute rules: what the page shows. */
  shown: Review;
  rules: MuteRule[];
  list: ChangeList;
}

/** One review, from its loading to the end of the worker. The page calls these methods through comlink. */
export class Session {
  #opened: Open | undefined;
  #catalogue: Catalogue | undefined;
  #noteRedactor: NoteRedactor | undefined;

  get #notes(): NoteRedactor {
    return (this.#noteRedactor ??= new NoteRedactor(this.#open.analysis?.secrets));
  }

  get #open(): Open {
    if (!this.#opened) throw new Error('No review is open.');
    return this.#opened;
  }

  get #analysis(): Analysis {
    const { analysis } = this.#open;
    if (!analysis) throw new Refusal('This needs the values in the file, which are never saved. Open the file again.');
    return analysis;
  }

  #show(loaded: Loaded, rules: MuteRule[] = []): void {
    const shown = withMutes(loaded.review, rules);
    this.#opened = { ...loaded, shown, rules, list: new ChangeList(shown) };
  }

  /** Opens the files' review, if they hold one, and gives the mute rules among them. */
  async load(
    files: NamedBlob[],
    site: string,
    onProgress: (stage: string) => void,
  ): Promise<{ hasReview: boolean; ruleFiles: MuteSet[]; schemas: NamedBlob[] }> {
    const { loaded, ...others } = await loadFiles(files, tablesOf(site), onProgress);
    if (loaded) this.#show(loaded);
    return { hasReview: loaded !== undefined, ...others };
  }

  /** Gives its stamp, which a saved copy of it would have too. */
  async receive(received: Received): Promise<string> {
    const review = await receive(received);
    this.#show({ review });
    return `received ${JSON.stringify(review).length}`;
  }

  async isSavedAs(id: string): Promise<boolean> {
    return JSON.stringify(await readReview(id)) === JSON.stringify(this.#open.review);
  }

  /** Whether the review was still saved. */
  async restore(id: string): Promise<boolean> {
    const review = await readReview(id);
    if (review) this.#show({ review });
    return review !== undefined;
  }

  save(record: SavedReview): Promise<void> {
    return saveReview(record, this.#open.review);
  }

  /** The review before the user's mute rules, as JSON, for the worker of a newer plan. */
  handOver(): Blob {
    return new Blob([JSON.stringify(this.#open.review)]);
  }

  /** Makes the review a revision of the earlier one, and gives the ids of the changes that both have. */
  async revise(earlier: Blob): Promise<{ same: string[]; different: string[] }> {
    const inputs = this.#open.analysis?.units.map(({ input }) => input);
    const review = compareWithEarlier(this.#open.review, JSON.parse(await earlier.text()) as Review, inputs);
    this.#show({ ...this.#open, review });
    const idsOf = (state: Change['revised']): string[] =>
      review.changes.filter(({ revised }) => revised === state).map(({ id }) => id);
    return { same: idsOf(undefined), different: idsOf('different') };
  }

  /** Whether the files give the earlier review. Their secrets may still differ, as no review holds those. */
  async looksLike(earlier: Blob): Promise<boolean> {
    const review = withoutComparison(JSON.parse(await earlier.text()) as Review);
    return JSON.stringify(review) === JSON.stringify(this.#open.analysis?.review);
  }

  /** Goes on as the earlier review, now with its clear text. */
  async takeOver(earlier: Blob): Promise<void> {
    this.#show({ ...this.#open, review: JSON.parse(await earlier.text()) as Review });
  }

  stateFile(): NamedBlob | undefined {
    return this.#open.state;
  }

  summary(): Summary {
    const { shown, review, analysis } = this.#open;
    return summaryOf(shown, { hasClearText: analysis !== undefined, carriedMutes: review.mutes?.length ?? 0 });
  }

  list(query: ListQuery): Listing {
    return this.#open.list.list(query);
  }

  matchingIds(query: ListQuery): string[] {
    return this.#open.list.matchingIds(query);
  }

  detail(id: string): { detail: ChangeDetail; target: string } | undefined {
    const detail = detailOf(this.#open.shown, id);
    return detail && { detail, target: targetFlags([detail.change]) };
  }

  async unfoldAction(pattern: string, site: string): Promise<ReturnType<typeof unfoldAction>> {
    this.#catalogue ??= await loadCatalogue(tablesOf(site));
    return unfoldAction(pattern, this.#catalogue);
  }

  overview(): OverviewData {
    return overviewOf(this.#open.shown);
  }

  identities(): Identity[] {
    return this.#open.shown.identities;
  }

  targetFlags(ids: string[]): string {
    const wanted = new Set(ids);
    return targetFlags(this.#open.shown.changes.filter(({ id }) => wanted.has(id)));
  }

  setMutes(rules: MuteRule[]): void {
    this.#show(this.#open, rules);
  }

  /** What these rules would mute, beyond those in force. */
  previewMute(added: MuteRule[]): MutePreview {
    const { review, shown, rules } = this.#open;
    return previewOf(shown, withMutes(review, [...rules, ...added]));
  }

  muteFile(rules: MuteRule[]): string {
    return muteFileText(rules);
  }

  shareables(): Shareable[] {
    return shareables(this.#open.shown);
  }

  previewShare(request: ShareRequest, everyField: boolean): SharePreview {
    return previewShare(this.#open.shown, this.#notes, request, everyField);
  }

  sharedFile(options: ShareRequest['options'], template?: string): Promise<Blob> {
    return sharedFile(this.#open.shown, this.#notes, options, template);
  }

  reveal(changeId: string, trail: Trail): DiffNode | undefined {
    return this.#revealed(reveal(this.#analysis, changeId, trail));
  }

  #revealed(node: DiffNode | undefined): DiffNode | undefined {
    if (node) this.#notes.addRevealed(node);
    return node;
  }

  noteHoldsSecret(text: string): boolean {
    return this.#notes.redact(text) !== text;
  }

  source(changeId: string): ChangeSource | undefined {
    return sourceOfChange(this.#analysis, changeId);
  }

  /** The addresses in one state alone. Without its file, only they can be searched. */
  searchResources(text: string): string[] {
    const { analysis, shown } = this.#open;
    if (analysis) return searchResources(analysis, text);
    return (shown.resources ?? []).filter(addressFilter(text)).map(({ address }) => address);
  }

  /** Its values, redacted. */
  resource(address: string): DiffNode | undefined {
    return inspectResource(this.#analysis, address)?.redacted;
  }

  revealInResource(address: string, trail: Trail): DiffNode | undefined {
    return this.#revealed(nodeAt(inspectResource(this.#analysis, address)?.clear, trail));
  }

  migrationCandidates(): ReturnType<typeof migrationCandidates> {
    return migrationCandidates(this.#analysis);
  }

  writeMigration(options: Parameters<typeof writeMigration>[1]): ReturnType<typeof writeMigration> {
    return writeMigration(this.#analysis, options);
  }
}

/** The rules that a Review file came with stay in force. */
function withMutes(review: Review, rules: MuteRule[]): Review {
  return rules.length > 0 ? applyMutes(review, [...(review.mutes ?? []), ...rules]) : review;
}
