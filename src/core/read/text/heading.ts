/** The comments above a block: `# ADDRESS will be …`, and the reasons in brackets below it. */
import { blankChange } from '../change';
import type { InputChange } from '../../model/input';
import { leadingAddress } from './address';

export interface Heading {
  /** Its `actions` are empty where the words are new to us, or leave them to the block's mark. */
  change: InputChange;
  isDrift?: boolean;
}

type Meaning = Pick<Heading, 'isDrift'> & Partial<InputChange>;

const REPLACE = ['delete', 'create'];
const MOVE: Meaning = { actions: ['no-op'] };

const PHRASES: [RegExp, Meaning][] = [
  [/^will be created/, { actions: ['create'] }],
  [/^will be updated/, { actions: ['update'] }],
  [/^will be destroyed/, { actions: ['delete'] }],
  [/^will be read/, { actions: ['read'] }],
  [/^will be opened/, { actions: ['open'] }],
  [/^will be invoked/, { actions: ['invoke'] }],
  [/^will be imported/, { actions: ['no-op'], importing: {} }],
  [/^will (?:no longer be managed|be removed from)/, { actions: ['forget'] }],
  [/^is tainted, so (?:it )?must be replaced/, { actions: REPLACE, reason: 'replace_because_tainted' }],
  [/^will be replaced, as requested/, { actions: REPLACE, reason: 'replace_by_request' }],
  [/^will be replaced due to changes in/, { actions: REPLACE, reason: 'replace_by_triggers' }],
  [/^(?:must|will) be replaced/, { actions: REPLACE }],
  [/^has (?:been )?changed/, { actions: ['update'], isDrift: true }],
  [/^has been deleted/, { actions: ['delete'], isDrift: true }],
  [/^was deferred/, { deferred: 'unknown' }],
];

const REASONS: [RegExp, string][] = [
  [/^config refers to values not yet known/, 'read_because_config_unknown'],
  [/^depends on a resource or a module/, 'read_because_dependency_pending'],
  [/^config will be reloaded/, 'read_because_check_nested'],
  [/^because resource (?:uses|does not use)/, 'delete_because_wrong_repetition'],
  [/^because index /, 'delete_because_count_index'],
  [/^because key /, 'delete_because_each_key'],
  [/^because enabled is false/, 'delete_because_enabled_false'],
  [/, which is not in configuration$/, 'delete_because_no_move_target'],
  [/^because module\..* is not in configuration$/, 'delete_because_no_module'],
  [/ is not in configuration$/, 'delete_because_no_resource_config'],
];

const DEPOSED = /^ \(deposed object (\w+)\)/;
const MOVED_TO = ' has moved to ';

export function headingOf(comment: string): Heading | undefined {
  const text = comment.slice(1).trimStart();
  const instance = leadingAddress(text);
  if (!instance) return undefined;
  const rest = text.slice(instance.address.length);
  const [deposedWords = '', deposed] = DEPOSED.exec(rest) ?? [];
  const words = rest.slice(deposedWords.length);
  if (!words.startsWith(' ')) return undefined;

  const target = words.startsWith(MOVED_TO) ? leadingAddress(words.slice(MOVED_TO.length)) : undefined;
  const phrase = words.trimStart();
  const meaning = target ? MOVE : (PHRASES.find(([pattern]) => pattern.test(phrase))?.[1] ?? {});
  const change = blankChange(target ?? instance, meaning.actions ?? []);
  change.deposed = deposed;
  change.reason = meaning.reason;
  change.importing = meaning.importing;
  if (target) change.previousAddress = instance.address;
  if (meaning.deferred) change.deferred = meaning.deferred;
  return { change, isDrift: meaning.isDrift };
}

/** Adds what a comment such as `# (moved from …)` says. */
export function annotate({ change }: Heading, comment: string): void {
  const remark = /^#\s+\((.*)\)$/.exec(comment)?.[1];
  if (!remark) return;
  if (remark.startsWith('moved from ')) change.previousAddress = remark.slice('moved from '.length);
  else if (remark.startsWith('imported from "')) change.importing = { id: remark.slice('imported from "'.length, -1) };
  else if (/^(?:imported|will be imported)/.test(remark)) change.importing = {};
  else change.reason ??= REASONS.find(([pattern]) => pattern.test(remark))?.[1];
}
