/** Today's actions and their access levels. The catalogue only labels and orders the rows of an answer. No answer rests on it. */
import type { LoadTable, OptionalTable } from '../../../base/tables';
import { matchesWildcard } from '../../../base/wildcard';
import { actionOf } from '../../../engine/judge/action';
import type { AccessLevel } from '../../../model/access';
import type { Input } from '../../../model/input';

export interface CatalogueAction {
  name: string;
  level: AccessLevel;
}

/** The most powerful first. The table gives a level as its position here. */
export const LEVELS: AccessLevel[] = ['permissions management', 'write', 'tagging', 'read', 'list'];

/** For each service, groups like `Object:Get3,Put1` with spaces between: a noun, then its verbs and their levels. */
export interface CatalogueTable {
  services: Record<string, string>;
}

export interface Catalogue {
  packed: Map<string, string>;
  /** The services unpacked so far, each by its actions' names in lower case. */
  unpacked: Map<string, Map<string, CatalogueAction>>;
  unfolded: Map<string, CatalogueAction[]>;
}

export async function loadCatalogue(loadTable: LoadTable): Promise<Catalogue> {
  const { services } = (await loadTable('actions')) as CatalogueTable;
  return { packed: new Map(Object.entries(services)), unpacked: new Map(), unfolded: new Map() };
}

/** The actions that a name or a wildcard covers today, the most powerful first. Do not change the list. */
export function unfoldAction(pattern: string, catalogue: Catalogue): CatalogueAction[] {
  const folded = pattern.toLowerCase();
  let actions = catalogue.unfolded.get(folded);
  if (!actions) catalogue.unfolded.set(folded, (actions = unfold(folded, catalogue)));
  return actions;
}

function unfold(pattern: string, catalogue: Catalogue): CatalogueAction[] {
  const [prefix = ''] = pattern.split(':', 1);
  if (!/[*?]/.test(pattern)) {
    const action = actionsOf(prefix, catalogue).get(pattern);
    return action ? [action] : [];
  }
  const found: CatalogueAction[] = [];
  for (const service of /[*?]/.test(prefix) ? catalogue.packed.keys() : [prefix]) {
    for (const [name, action] of actionsOf(service, catalogue)) if (matchesWildcard(pattern, name)) found.push(action);
  }
  // Of all services, IAM's actions say most about what a broad wildcard means.
  const rank = ({ name, level }: CatalogueAction): number => LEVELS.indexOf(level) * 2 + +!name.startsWith('iam:');
  return found.sort((a, b) => rank(a) - rank(b));
}

function actionsOf(service: string, { packed, unpacked }: Catalogue): Map<string, CatalogueAction> {
  let actions = unpacked.get(service);
  if (actions) return actions;
  unpacked.set(service, (actions = new Map()));
  for (const group of packed.get(service)?.split(' ') ?? []) {
    const [noun = '', verbs = ''] = group.split(':');
    for (const verb of verbs.split(',')) {
      const name = `${service}:${verb.slice(0, -1)}${noun}`;
      actions.set(name.toLowerCase(), { name, level: LEVELS[Number(verb.at(-1))] ?? 'write' });
    }
  }
  return actions;
}

export const CATALOGUE: OptionalTable<Input, Catalogue> = {
  load: loadCatalogue,
  isNeededFor: ({ changes, drift, outputs }) =>
    changes.concat(drift).some((change) => change.provider === 'aws' && actionOf(change)) ||
    outputs.some((output) => actionOf(output) && JSON.stringify(output.after ?? output.before).includes('Statement')),
};
