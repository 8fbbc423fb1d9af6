/** The two texts that the editor compares. */
import type { Change } from '../model/review';
import { isOn, lineText, type Hint, type Line, type Side } from './draw/line';
import { drawTree, type DrawOptions } from './draw/tree';

export type { Hint, Side };

export interface Annotation {
  side: Side;
  /** Counted from 1. */
  line: number;
  hint: Hint;
}

export interface Sides {
  before: string;
  after: string;
  annotations: Annotation[];
}

export function renderSides(change: Pick<Change, 'tree' | 'action'>, options: DrawOptions): Sides {
  const lines = drawTree(change, options);
  const before = lines.filter((each) => isOn(each, 'before'));
  const after = lines.filter((each) => isOn(each, 'after'));
  return {
    before: before.map(lineText).join('\n'),
    after: after.map(lineText).join('\n'),
    annotations: [...annotate(before, 'before'), ...annotate(after, 'after')],
  };
}

/** A common line has its hints once, on the new side. A fold opens from either. */
function annotate(lines: Line[], side: Side): Annotation[] {
  return lines.flatMap(({ on, hints = [] }, index) =>
    hints
      .filter((hint) => side === 'after' || on === 'before' || hint.kind === 'fold')
      .map((hint) => ({ side, line: index + 1, hint })),
  );
}
