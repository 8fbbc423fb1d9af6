import type { InputChange } from '../../model/input';
import type { Change } from '../../model/review';
import { pathText } from '../../base/words';
import { needlessReplacement, remarksOnComputed } from './computed';

const REASONS = new Map([
  ['replace_because_tainted', 'It is replaced because it is tainted.'],
  ['replace_by_request', 'It is replaced because -replace asks for it.'],
  ['replace_by_triggers', 'It is replaced because of its replace_triggered_by.'],
  ['delete_because_no_resource_config', 'It is no longer in the configuration.'],
  ['delete_because_no_module', 'Its module instance is no longer in the configuration.'],
  ['delete_because_wrong_repetition', 'Its block now uses count or for_each differently.'],
  ['delete_because_count_index', 'Its index is past the new count.'],
  ['delete_because_each_key', 'Its key is no longer in for_each.'],
  ['delete_because_no_move_target', 'It is moved to an address that the configuration does not have.'],
  ['delete_because_enabled_false', 'Its block is no longer enabled.'],
  ['read_because_check_nested', 'It belongs to a check block, so it is read again on every apply.'],
]);

/** What the diff alone does not say about a change. */
export function remarksOn(source: InputChange, change: Change, hasValues: boolean): string[] {
  const { action, attributes, section } = change;
  const remarks = [
    source.unparsed !== undefined && 'This block could not be parsed, so its text is shown as it is.',
    source.maskedByLog &&
      !attributes.some(({ verdict }) => verdict === 'real') &&
      'The log masks parts of these values, so what reads alike may differ.',
    source.deferred !== undefined && 'It is put off to a later plan.',
    action === 'forget' ? 'It is dropped from the state, and not destroyed.' : REASONS.get(source.reason ?? ''),
    action === 'replace' && (needlessReplacement(source, change) ?? forcedBy(source, change)),
    source.actions.join() === 'create,delete' && 'The new object is created before the old one is destroyed.',
    action === 'replace' &&
      source.actions.includes('forget') &&
      'The old object is dropped from the state, and not destroyed.',
    source.deposed !== undefined && 'This is a deposed object, left over from a replacement that did not finish.',
    source.tainted !== undefined && (source.tainted ? 'It is now tainted.' : 'It is no longer tainted.'),
    source.triggeredBy !== undefined && `It runs when ${source.triggeredBy} changes.`,
    change.triggersAction && 'This change runs an action.',
    action === 'read' &&
      change.verdict === 'real' &&
      source.deferred === undefined &&
      'Reading it runs a program or calls an endpoint.',
    section === 'drift' && action === 'delete' && 'It was deleted outside Terraform.',
    action === 'update' &&
      !attributes.length &&
      change.verdict === 'real' &&
      source.tainted === undefined &&
      noDifference(hasValues),
  ];
  return remarks.filter((remark) => typeof remark === 'string').concat(remarksOnComputed(source, change));
}

function noDifference(hasValues: boolean): string {
  if (!hasValues) return 'The input does not give its values.';
  return 'No value differs in the input. A type may have changed, or a write-only argument.';
}

function forcedBy({ replacePaths = [] }: InputChange, { attributes }: Change): string | undefined {
  // Deeper steps can be the keys of a sensitive map.
  const names = [...new Set(replacePaths.map((path) => path[0]))].filter((name) => name !== undefined);
  if (!names.length) return undefined;
  const verdicts = attributes.filter(({ path }) => names.includes(path[0] ?? '')).map(({ verdict }) => verdict);
  const isSpelling = verdicts.length > 0 && !verdicts.includes('real');
  const sentence = `${names.map((name) => pathText([name])).join(', ')} ${names.length > 1 ? 'force' : 'forces'} the replacement`;
  return isSpelling ? `${sentence}, although only the spelling differs.` : `${sentence}.`;
}
