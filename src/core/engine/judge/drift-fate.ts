import { readable } from '../../base/json/placeholder';
import { fingerprint, member } from '../../base/json/value';
import type { InputChange } from '../../model/input';
import type { Change } from '../../model/review';
import { differencesOf } from '../../model/verdict';
import { judgeValues } from './change';
import { subjectOf, type JudgeContext } from './context';

type Fate = NonNullable<Change['fate']>;
type Judged = [InputChange, Change];

/** What the plan does about a real drift. `planned` is its change to the same object. */
export function fateOf([stored, drift]: Judged, planned: Judged | undefined, context: JudgeContext): Fate {
  if (!planned) return { outcome: 'left' };
  const [source, change] = planned;
  const linked = (outcome: Fate['outcome']): Fate => ({ outcome, changeId: change.id });
  if (drift.action === 'delete') return linked(change.action === 'create' ? 'reverted' : 'left');
  if (change.action === 'delete' || change.action === 'replace') return linked('overwritten');

  const [drifted, edited] = [realAttributes(drift), realAttributes(change)];
  const touched = [...drifted].filter((name) => edited.has(name));
  if (!touched.length) return linked('left');
  const restored = restoredAttributes(stored, source, touched, context);
  if (!restored.length) return linked('overwritten');
  return linked(restored.length === drifted.size ? 'reverted' : 'partly-reverted');
}

function realAttributes({ attributes }: Change): Set<string | number> {
  return new Set(attributes.filter(({ verdict }) => verdict === 'real').map(({ path }) => path[0] ?? ''));
}

/** Those whose planned value is the stored one again, noise aside. */
function restoredAttributes(
  stored: InputChange,
  planned: InputChange,
  names: (string | number)[],
  context: JudgeContext,
): (string | number)[] {
  // Plan text numbers its gaps anew in each block.
  const spelled = (values: InputChange['after'], name: string | number): string =>
    readable(fingerprint(member(values, name)));
  const doubtful = names.filter((name) => spelled(stored.before, name) !== spelled(planned.after, name));
  if (!doubtful.length) return names;
  const change = { ...planned, before: stored.before, beforeSensitive: stored.beforeSensitive };
  const { tree } = judgeValues(subjectOf(change, false, context), 'update', context);
  const differing = new Set(differencesOf(tree).flatMap(({ path, verdict }) => (verdict === 'real' ? [path[0]] : [])));
  return names.filter((name) => !doubtful.includes(name) || !differing.has(name));
}
