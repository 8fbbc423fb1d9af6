/** What the page asks of the list, and the flat rows that it gets. */
import type { Change, Verdict } from '../../core/model/review';

export type Grouping = 'danger' | 'module' | 'type' | 'cause';

/** One filter besides the text. All of a query's facets must hold. */
export type Facet =
  | { kind: 'verdict'; value: Verdict }
  | { kind: 'tally'; value: 'add' | 'change' | 'destroy' | 'import' | 'forget' | 'invoke' }
  | { kind: 'revision'; value: 'new' | 'different' | 'new or different' | 'unchanged' | 'gone' }
  | { kind: 'unit'; value: string }
  /** A count in the headline, by its name. */
  | { kind: 'headline'; value: string }
  /** What a noise rule set aside, by the rule's title. */
  | { kind: 'rule'; value: string }
  | { kind: 'annotation'; value: 'not viewed' | 'with notes' }
  /** These changes. `value` says what they have in common. */
  | { kind: 'changes'; value: string; ids: string[] };

export interface ListQuery {
  text: string;
  facets: Facet[];
  grouping: Grouping;
  /** Whether the groups of noise, likely noise and muted changes start open. */
  showNoise: boolean;
  /** The groups and folds that the user opened or closed, by key. A key never starts with text from the plan. */
  expanded: Record<string, boolean>;
  /** The id of a change whose groups must be open. */
  uncover?: string;
  /** The marks, and the text of the notes by change, where the filter needs them. Only the page has them. */
  annotations?: { viewed: string[]; notes: [id: string, text: string][] };
}

interface RowBase {
  key: string;
  depth: number;
}

export interface GroupRow extends RowBase {
  kind: 'group';
  title: string;
  /** The title is an address or a type. */
  code: boolean;
  count: number;
  expanded: boolean;
}

type Look = Pick<Change, 'section' | 'action' | 'verdict' | 'access'>;

/** Its key is the change's id. */
export interface ChangeRow extends RowBase, Look, Pick<Change, 'address' | 'module' | 'unit' | 'deposed' | 'revised'> {
  kind: 'change';
  /** What differs, or why it does not matter, in a few words. */
  hint: string;
  findings: number;
}

/** Identical changes. */
export interface FoldRow extends RowBase, Look {
  kind: 'fold';
  title: string;
  hint: string;
  ids: string[];
  expanded: boolean;
}

/** A change that only the earlier revision had. */
export interface GoneRow extends RowBase, Pick<Change, 'address' | 'action' | 'unit'> {
  kind: 'gone';
}

export type Row = GroupRow | ChangeRow | FoldRow | GoneRow;

export interface Listing {
  rows: Row[];
  /** How many changes pass the filter, those in closed groups too. */
  matches: number;
  /** The groups that were opened for `uncover`. */
  opened: string[];
}
