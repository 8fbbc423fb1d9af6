import { isMap, listAt, member, stringAt, type Value } from '../../json/value';
import type { Input } from '../../read/input';

/** Up to here the prior state is read in any case, since that takes no time to speak of. */
const SMALL_PLAN = 2000;
const INSTANCE_KEY = /\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g;

/**
 * Data sources that were read while planning, and resources that a targeted plan skips, are only in the prior state.
 * Parsing that adds a quarter to reading a plan, so a large plan whose changes cover its configuration goes without.
 */
export function stateMayHoldMore({ changes, configuration, notices }: Input): boolean {
  const root = member(configuration, 'root_module');
  if (changes.length <= SMALL_PLAN || !root) return true;
  if (notices.some(({ id }) => id === 'incomplete' || id === 'errored')) return true;
  const planned = new Map<string, Set<string>>();
  for (const { module, type, name } of changes) {
    const path = module.includes('[') ? module.replace(INSTANCE_KEY, '') : module;
    planned.set(path, (planned.get(path) ?? new Set<string>()).add(`${type}.${name}`));
  }
  return !isCovered(root, '', planned);
}

function isCovered(module: Value | undefined, path: string, planned: Map<string, Set<string>>): boolean {
  const isPlanned = (resource: Value): boolean =>
    stringAt(resource, 'mode') === 'managed' && planned.get(path)?.has(stringAt(resource, 'address') ?? '') === true;
  const calls = member(module, 'module_calls');
  return (
    listAt(module, 'resources').every(isPlanned) &&
    Object.entries(isMap(calls) ? calls : {}).every(([name, call]) =>
      isCovered(member(call, 'module'), `${path && `${path}.`}module.${name}`, planned),
    )
  );
}
