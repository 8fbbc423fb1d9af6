/** A saved plan's variables and source carry no marks: the declarations say what is sensitive. */
import { remember } from '../../../base/collections';
import { member, type Value } from '../../../base/json/value';
import { blocksIn, constantsOfFile } from '../../../config/source/constants';
import type { SavedPlan } from '../../../model/saved-plan';
import { suspicionOf } from '../names';
import { gatherUnmarked } from './values';
import type { SecretCollector } from './collector';

/** Blocks whose arguments are found nowhere else in the plan, with their number of labels. */
const ONLY_IN_SOURCE = { provider: 1, locals: 0, terraform: 0, ephemeral: 2 };

/** Looks at every module, since an unchanged one may hand its secret to another. */
export function gatherSavedPlan({ modules, variables }: SavedPlan, collector: SecretCollector): void {
  const scanned = new Map<string, Value>();
  const filesByKey = new Map<string, Value[]>();
  const filesOf = (key: string): Value[] =>
    remember(filesByKey, key, () =>
      [...(modules.get(key)?.files() ?? [])].map(([name, text]) =>
        remember(scanned, text, () => scan(name, text, collector)),
      ),
    );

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

  keepGiven('', variables);
  for (const key of modules.keys()) {
    for (const [name, call] of filesOf(key).flatMap((file) => blocksIn(file, 'module', 1)))
      keepGiven(key ? `${key}.${name}` : name, Object.entries(call));
  }
}

/** Keeps the secrets that a file shows by itself. */
function scan(fileName: string, text: string, collector: SecretCollector): Value {
  const file = constantsOfFile(fileName, text);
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
  return file;
}

function keepByName(name: string, value: Value | undefined, collector: SecretCollector): void {
  gatherUnmarked(value, collector, { name, suspicion: suspicionOf(name) });
}

/** Also where an expression decides it. */
function isDeclaredSecret(declaration: Value): boolean {
  const flags = [member(declaration, 'sensitive'), member(declaration, 'ephemeral')];
  return flags.some((flag) => flag !== undefined && String(flag) !== 'false');
}
