/** A saved plan's variables and source carry no marks: the declarations say what is sensitive. */
import { oncePer, remember } from '../../../base/collections';
import { member, type Value } from '../../../base/json/value';
import { blocksIn, constantsOfFile } from '../../../config/source/constants';
import type { SavedPlan } from '../../../model/saved-plan';
import { suspicionOf } from '../names';
import { gatherUnmarked } from './values';
import type { SecretCollector } from './collector';

/** Blocks whose arguments are found nowhere else in the plan, with their number of labels. */
const ONLY_IN_SOURCE = { provider: 1, locals: 0, terraform: 0, ephemeral: 2 };

/** The constants of each module's files, by module key. Files with one text share them. */
const constantsOf = oncePer(({ modules }: SavedPlan): Map<string, Value[]> => {
  const byText = new Map<string, Value>();
  const read = ([name, text]: [string, string]): Value => remember(byText, text, () => constantsOfFile(name, text));
  return new Map([...modules].map(([key, module]) => [key, [...module.files()].map(read)]));
});

/** Looks at every module, since an unchanged one may hand its secret to another. */
export function gatherSavedPlan(saved: SavedPlan, collector: SecretCollector): void {
  const modules = constantsOf(saved);
  const filesOf = (key: string): Value[] => modules.get(key) ?? [];
  for (const file of new Set([...modules.values()].flat())) gatherFile(file, collector);

  const keepGiven = (key: string, given: Iterable<[string, Value]>): void => {
    // An override file may declare a variable sensitive whose default stands in another file.
    const declarations = filesOf(key).flatMap((file) => blocksIn(file, 'variable', 1));
    const secret = new Set(declarations.filter(([, body]) => isDeclaredSecret(body)).map(([name]) => name));
    for (const [name, body] of declarations) if (secret.has(name)) collector.keep(member(body, 'default'));
    for (const [name, value] of given) {
      if (secret.has(name)) collector.keep(value);
      else keepByName(name, value, collector);
    }
  };

  keepGiven('', saved.variables);
  for (const key of modules.keys()) {
    for (const [name, call] of filesOf(key).flatMap((file) => blocksIn(file, 'module', 1)))
      keepGiven(key ? `${key}.${name}` : name, Object.entries(call));
  }
}

/** Keeps the secrets that a file shows by itself. */
function gatherFile(file: Value, collector: SecretCollector): void {
  for (const [name, body] of blocksIn(file, 'variable', 1)) keepByName(name, member(body, 'default'), collector);
  for (const [, body] of blocksIn(file, 'output', 1)) if (isDeclaredSecret(body)) collector.keep(member(body, 'value'));
  for (const [type, labels] of Object.entries(ONLY_IN_SOURCE))
    for (const [, body] of blocksIn(file, type, labels)) gatherUnmarked(body, collector);
  for (const [, body] of blocksIn(file, 'resource', 2)) {
    // A write-only argument is null everywhere else in the plan, so no mark leads to its value.
    for (const [name, value] of Object.entries(body)) if (name.endsWith('_wo')) collector.keep(value);
    gatherUnmarked(member(body, 'connection'), collector);
    gatherUnmarked(member(body, 'provisioner'), collector);
  }
}

function keepByName(name: string, value: Value | undefined, collector: SecretCollector): void {
  gatherUnmarked(value, collector, { name, suspicion: suspicionOf(name) });
}

/** Also where an expression decides it. */
function isDeclaredSecret(declaration: Value): boolean {
  const flags = [member(declaration, 'sensitive'), member(declaration, 'ephemeral')];
  return flags.some((flag) => flag !== undefined && String(flag) !== 'false');
}
