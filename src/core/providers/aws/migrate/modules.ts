/** Which calls share a module's code. */
import { remember } from '../../../base/collections';
import { planIndex } from '../../../config/plan-index';
import type { Resource } from '../../../engine/access/resource';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { moduleCalls } from '../../../model/address';
import { isLocalSource } from '../../../model/configuration';
import { identitiesIn } from '../iam/identity/grantees';
import { Names } from './names';

export function sourceOf({ unit, instance }: Resource): string | undefined {
  return planIndex(unit.input).callAt(moduleCalls(instance.module))?.source;
}

/** Equal for two resources whose blocks are in one folder. Without a configuration, each call counts by itself. */
export function moduleIdentity({ unit, instance }: Resource): string {
  const calls = moduleCalls(instance.module);
  let folder: string[] = [];
  calls.forEach((call, depth) => {
    const block = planIndex(unit.input).callAt(calls.slice(0, depth + 1));
    const source = block?.source ?? `./${call}`;
    if (!isLocalSource(source)) folder = [`${source} ${block?.version}`];
    for (const step of isLocalSource(source) ? source.split('/') : []) {
      if (step === '..' && (folder.at(-1) ?? '..') !== '..') folder.pop();
      else if (step !== '.' && step !== '') folder.push(step);
    }
  });
  return folder.join('/');
}

/** The names in use in a resource's module. Without a configuration, any two modules may be one. */
export function namesByModule(unit: JudgedUnit): (resource: Resource) => Names {
  const byModule = new Map<string | undefined, Names>();
  const namesIn = (resource: Resource): Names => {
    const module = unit.input.configuration === undefined ? undefined : moduleIdentity(resource);
    return remember(byModule, module, () => new Names());
  };
  for (const resource of identitiesIn(unit).period.resources) {
    namesIn(resource).reserve(`${resource.instance.type}.`, resource.instance.name);
  }
  return namesIn;
}
