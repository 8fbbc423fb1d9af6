/** The least verdict of a change, which its action and its input set whatever its attributes say. */
import { sameMarks } from '../../base/json/mask';
import { tells } from '../../model/capabilities';
import type { Attribute, Change } from '../../model/review';
import type { Subject } from '../rules/rule';
import { MARK_RULING, type Rulings } from './rulings';

export function leastVerdictOf(change: Change, subject: Subject, rules: Rulings): Change['floor'] {
  const source = subject.change;
  const isAlwaysReal = source.deferred !== undefined || source.unparsed !== undefined || source.tainted !== undefined;
  if (isAlwaysReal || source.maskedByLog || change.triggersAction) return { verdict: 'real' };
  if (change.action === 'move' || change.action === 'import' || change.action === 'forget')
    return { verdict: 'state-only' };
  if (change.action === 'read') return rules.judgesAction(subject, change.attributes) ?? { verdict: 'real' };
  if (change.action !== 'update') return { verdict: 'real' };

  const least = leastVerdictOfUpdate(subject, change.attributes, rules);
  const changesState = source.importing !== undefined || source.previousAddress !== undefined;
  return changesState && least.verdict !== 'real' ? { verdict: 'state-only' } : least;
}

function leastVerdictOfUpdate(subject: Subject, attributes: Attribute[], rules: Rulings): Change['floor'] {
  const { change, input } = subject;
  if (attributes.length) return rules.judgesAction(subject, attributes) ?? { verdict: 'noise' };
  // An output's two masks are one flag, set if it was or will be sensitive.
  const isMarkedOutput = change.mode === 'output' && change.afterSensitive === true;
  if (tells(input).values === 'none' || (!isMarkedOutput && sameMarks(change.beforeSensitive, change.afterSensitive)))
    return { verdict: 'real' };
  return isMarkedOutput ? { ...MARK_RULING, verdict: 'likely-noise' } : MARK_RULING;
}
