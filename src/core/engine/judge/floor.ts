/** The least verdict of a change, which its action and its input set whatever its attributes say. */
import { sameMarks } from '../../base/json/mask';
import type { Attribute, Change } from '../../model/review';
import type { Subject } from '../rules/rule';
import { MARK_RULING, ruleOnAction } from './rulings';

export function floorOf(change: Change, subject: Subject): Change['floor'] {
  const source = subject.change;
  const isAlwaysReal = source.deferred !== undefined || source.unparsed !== undefined || source.tainted !== undefined;
  if (isAlwaysReal || source.maskedByLog || change.triggersAction) return { verdict: 'real' };
  if (change.action === 'move' || change.action === 'import' || change.action === 'forget')
    return { verdict: 'state-only' };
  if (change.action === 'read') return ruleOnAction(subject, change.attributes) ?? { verdict: 'real' };
  if (change.action !== 'update') return { verdict: 'real' };

  const floor = updateFloor(subject, change.attributes);
  const changesState = source.importing !== undefined || source.previousAddress !== undefined;
  return changesState && floor.verdict !== 'real' ? { verdict: 'state-only' } : floor;
}

function updateFloor(subject: Subject, attributes: Attribute[]): Change['floor'] {
  const { change, input } = subject;
  if (attributes.length) return ruleOnAction(subject, attributes) ?? { verdict: 'noise' };
  // An output's two masks are one flag, set if it was or will be sensitive.
  const isMarkedOutput = change.mode === 'output' && change.afterSensitive === true;
  if (input.kind === 'stream' || (!isMarkedOutput && sameMarks(change.beforeSensitive, change.afterSensitive)))
    return { verdict: 'real' };
  return isMarkedOutput ? { ...MARK_RULING, verdict: 'likely-noise' } : MARK_RULING;
}
