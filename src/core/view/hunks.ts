/** The semantic diff as short unified lines, for the text and Markdown reports. */
import type { Change } from '../model/review';
import { INDENT, lineText, type Hint, type Line } from './draw/line';
import { drawTree } from './draw/tree';
import { differs, hasHighlight } from './highlight';

export interface DiffLine {
  /** `…` stands for context that is left out, and its text says how much. */
  mark: ' ' | '+' | '-' | '…';
  /** One line, with no control character but the tab. */
  text: string;
}

const MARKS = { both: ' ', before: '-', after: '+' } as const;
const REMARKS: Partial<Record<Hint['kind'], string>> = {
  'forces-replacement': 'forces replacement',
  predicted: 'predicted',
  noise: 'noise',
  'likely-noise': 'likely noise',
  muted: 'muted',
};

export function diffLines(change: Pick<Change, 'tree' | 'action'>, { showNoise = false } = {}): DiffLine[] {
  if (!(showNoise ? differs : hasHighlight)(change.tree)) return [];
  return drawTree(change, { view: 'semantic', showNoise, folding: { brief: true } }).map(toDiffLine);
}

function toDiffLine(line: Line): DiffLine {
  if (line.role === 'gap' && (line.on === 'both' || line.depth === 0))
    return { mark: '…', text: INDENT.repeat(line.depth) + line.text };
  const remarks = line.hints?.flatMap((hint) => REMARKS[hint.kind] ?? []).join(', ');
  return { mark: MARKS[line.on], text: lineText(line) + (remarks ? ` # ${remarks}` : '') };
}
