import type { Trail } from '../../model/diff-tree';
import type { Verdict } from '../../model/review';
import { isQuiet } from '../highlight';
import type { Side } from './line';
import type { Syntax } from './syntax';

export interface Folding {
  /** The ids of the folds that the reader has opened. */
  opened?: ReadonlySet<string>;
  /** For reports: what is set aside folds too, and hardly any context stays. */
  brief?: boolean;
}

/** The settings of one whole drawing. */
export interface DrawSettings {
  raw: boolean;
  highlightsNoise: boolean;
  folding?: Folding;
  /** Only noise differs, so the noise is drawn in full. */
  onlyNoise: boolean;
  /** A create, a delete or a read: there is only one side to draw. */
  isOneSided: boolean;
  /** The attributes that merely become unknown go behind one line. */
  foldsUnknowns: boolean;
}

/** Where a node is drawn, and what it inherits there. */
export interface DrawContext {
  settings: DrawSettings;
  syntax: Syntax;
  trail: Trail;
  depth: number;
  /** What stands before the node's first line, and after its last. */
  lead: string;
  tail: string;
  verdict: Verdict;
  /** Set within one side's value, where nothing is compared any more. */
  value?: { side: Side; highlighted: boolean };
  /** Nothing below this node is folded. */
  intact?: boolean;
  /** How far into a policy's statements this is. */
  policy?: 'document' | 'statements';
  /** Writes a string line by line, under this name. */
  heredoc?: string;
  /** The other side's string ends in a newline. */
  expectsNewline?: boolean;
}

export function isHighlighted({ settings, verdict }: DrawContext): boolean {
  return settings.highlightsNoise || !isQuiet(verdict);
}

/** A resource's attributes stand bare, where any other root is written as `value = …`. */
export function isRootMap({ trail, lead }: DrawContext): boolean {
  return trail.length === 0 && lead === '';
}
