/** The words and signs that the page and the reports share. */
import { pathText } from '../base/words';
import type { ActionEntry, Decision, Permission, PolicyChange, Witness } from '../model/access';
import type { Action, Change, Verdict } from '../model/review';
import { itemsIn, type Column } from './permission-columns';

export { counted, pathText } from '../base/words';

/** Most to least important. */
export const VERDICTS = ['real', 'state-only', 'likely-noise', 'muted', 'noise'] as const satisfies Verdict[];

const SYMBOLS: Record<Action, string> = {
  create: '+',
  update: '~',
  delete: '-',
  replace: '±',
  read: '≤',
  forget: '.',
  move: '→',
  import: '←',
  invoke: '!',
  other: '?',
};

export function actionSymbol(change: Pick<Change, 'action'>): string {
  return SYMBOLS[change.action];
}

export function verdictLabel(verdict: Verdict): string {
  return verdict === 'likely-noise' ? 'likely noise' : verdict;
}

/** `s3:DeleteObject (write)`, or `s3:Get* (60 read, 1 list)`. */
function actionEntryText({ pattern, level, covers }: ActionEntry): string {
  const levels = covers ? Object.entries(covers.counts).map(([name, count]) => `${count} ${name}`) : [];
  const note = levels.join(', ') || level;
  return note ? `${pattern} (${note})` : pattern;
}

/** `Allow gained`, `Deny lifted`. An effect that a later version adds is shown as it is. */
export function effectText({ effect }: Pick<Permission, 'effect'>, isGain: boolean): string {
  if (effect === 'Deny') return isGain ? 'Deny lifted' : 'Deny added';
  return `${effect} ${isGain ? 'gained' : 'lost'}`;
}

/** Empty where the row has no such element. */
export function permissionCell(permission: Permission, name: Column['name']): string {
  const items = name === 'actions' ? permission.actions.map(actionEntryText) : itemsIn(permission, name);
  const lead = permission.except?.some((each) => each === name)
    ? 'all except '
    : name === 'actions' && permission.traffic
      ? `${permission.traffic} `
      : '';
  return lead + items.join(name === 'conditions' ? ' and ' : ', ');
}

const DECISIONS: Record<Decision, string> = { allow: 'allowed', none: 'not allowed', deny: 'denied' };

export function witnessSentence({
  action,
  resource,
  principal,
  context,
  before,
  after,
  futureAction,
  sentence,
}: Witness): string {
  if (sentence !== undefined) return sentence;
  const keys = context.map(({ key, values }) => (values.length ? `${key} = ${values.join(', ')}` : `no ${key}`));
  const request = [
    futureAction ? `${action} (an action that AWS may add)` : action,
    resource && `on ${resource}`,
    principal && `by ${principal}`,
    keys.length > 0 && `with ${keys.join(' and ')}`,
  ];
  return `${request.filter(Boolean).join(' ')} was ${DECISIONS[before] ?? before}, and is now ${DECISIONS[after] ?? after}.`;
}

export const FATE_SENTENCES: Record<NonNullable<Change['fate']>['outcome'], string> = {
  reverted: 'Applying this plan reverts it.',
  'partly-reverted': 'Applying this plan reverts only a part of it.',
  overwritten: 'Applying this plan overwrites it with something else.',
  left: 'This plan leaves it as it is.',
};

export const NO_MARKS_WARNING =
  'This review was made from plan text, which does not mark what is sensitive. Values that look like credentials are hidden, but read it for other secrets before you share it.';

/** `module.app[*].TYPE.web[*]`: what all instances of a block have in common. */
export function withoutKeys(address: string): string {
  return address.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, '[*]');
}

/** A policy goes by its attribute, unless it is the resource as a whole. */
export function policyTitle({ kind, path }: PolicyChange): string {
  if (path.length > 0) return pathText(path);
  return kind === 'firewall' ? 'What it admits' : 'What it grants';
}
