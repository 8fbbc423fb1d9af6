import type { Trail } from '../../model/diff-tree';
import type { Verdict } from '../../model/review';
import { isQuiet } from '../standing';
import type { Side } from './line';
import type { Syntax } from './syntax';

export interface Folding {
  /** The ids of the folds that the reader has opened. */
  opened?: ReadonlySet<string>;
  /** For reports: what is set aside folds too, and hardly any context stays. */
  brief?: boolean;
}

/** What holds for a whole drawing. */
export interface Manner {
  raw: boolean;
  lightsNoise: boolean;
  folding?: Folding;
  /** Nothing else differs, so what is set aside is worth seeing whole. */
  onlyNoise: boolean;
  /** A create or a delete, where nothing needs telling apart from a twin on the other side. */
  oneSided: boolean;
}

/** Where a node is drawn, and what it inherits there. */
export interface Place {
  manner: Manner;
  syntax: Syntax;
  trail: Trail;
  depth: number;
  /** What stands before the node's first line, and after its last. */
  lead: string;
  tail: string;
  verdict: Verdict;
  /** Set within one side's value, where nothing is compared any more. */
  value?: { side: Side; lit: boolean };
  /** Nothing below folds. */
  intact?: boolean;
  /** How far into a policy's statements this is. */
  policy?: 'document' | 'statements';
  /** Writes a string line by line, under this name. */
  heredoc?: string;
  /** The other side's string ends in a newline. */
  expectsNewline?: boolean;
}

export function isLit({ manner, verdict }: Place): boolean {
  return manner.lightsNoise || !isQuiet(verdict);
}

/** A resource's attributes stand bare, where any other root is written as `value = …`. */
export function isRootMap({ trail, lead }: Place): boolean {
  return trail.length === 0 && lead === '';
}
