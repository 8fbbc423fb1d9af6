/** Words the hints of a drawing, and says what clicking one does. */
import type { Trail } from '../../core/model/diff-tree';
import type { Annotation, Hint } from '../../core/view/sides';
import { verdictLabel } from '../../core/view/wording';
import type { Mark } from './monaco/diff-editor';

interface Actions {
  unfold(id: string): void;
  reveal(trail: Trail): void;
}

export function marksOf(annotations: Annotation[], actions: Actions): Mark[] {
  return annotations.map(({ side, line, hint }) => ({ side, line, ...markOf(hint, actions) }));
}

function markOf(hint: Hint, { unfold, reveal }: Actions): Omit<Mark, 'side' | 'line'> {
  const label = (text: string): Pick<Mark, 'label'> => ({ label: { text, className: hint.kind } });
  switch (hint.kind) {
    case 'fold':
      return { lineClassName: 'fold', activate: () => unfold(hint.id) };
    case 'secret':
      return { ...label('reveal'), activate: () => reveal(hint.trail) };
    case 'predicted':
      return label('predicted');
    case 'forces-replacement':
      return label('forces replacement');
    default:
      return label(verdictLabel(hint.kind) + (hint.undrawn ? `: ${hint.undrawn}` : ''));
  }
}
