/** How to stop a read from being put off. test/terraform/advice.ts tries each kind with the real tool. */
import { remember } from '../../base/collections';
import { listed } from '../../base/listed';
import type { CalledModule } from '../../config/module';
import { configAddress, declarationOf, type BlockInstances } from '../../config/module-instance';
import type { ByResourceType } from '../../model/by-resource-type';
import type { Cause, Fix } from '../../model/cause';
import { isCreated, isDeferredRead } from '../../model/change';
import { withLocation } from '../../model/location';
import type { InputChange } from '../../model/input';
import { parseReference } from '../../model/reference';
import { onlyEchoes, type Causes } from './causes';
import type { Wait } from './deferral';
import { ifOwnCode } from './own-code';
import type { DataSourceKnowledge } from './types';

/** Advice with more steps than this helps nobody. Each read still has its own. */
const MAX_STEPS = 4;
const MAX_UPSTREAM = 48;
const WAIT_IT_OUT = 'leave it: the noise goes with this apply';

export class Fixes {
  readonly #ofBlock = new Map<BlockInstances, Fix[]>();

  constructor(
    readonly causes: Causes,
    readonly dataSources: ByResourceType<DataSourceKnowledge>,
  ) {}

  fixesOf(change: InputChange): Fix[] {
    const reads = this.#readsBehind(change);
    if (reads.length === 1) return this.#ofRead(reads[0] as InputChange);
    // All of several reads have to be freed, so only each one's best fix is an option.
    const steps = new Map(reads.flatMap((read) => this.#ofRead(read).slice(0, 1)).map((fix) => [fix.text, fix]));
    return steps.size > 0 && steps.size <= MAX_STEPS ? [combined([...steps.values()])] : [];
  }

  /** Where the nearest read behind the change is made to wait. */
  placeOfWait(change: InputChange): Pick<Cause, 'dependsOn' | 'downloadedModule'> {
    const queue = new Set([change]);
    for (const each of queue) {
      const { waits = [], suppliers = [] } = this.causes.originOf(each) ?? {};
      if (waits.length > 0) return placeOf(this.causes.index.instancesOf(each), waits);
      if (queue.size < MAX_UPSTREAM) for (const supplier of suppliers) queue.add(supplier);
    }
    return {};
  }

  /** The reads whose waiting is all that keeps the change unknown. None if any value is truly not known yet. */
  #readsBehind(change: InputChange): InputChange[] {
    const waiting: InputChange[] = [];
    const queue = new Set([change]);
    for (const each of queue) {
      const origin = this.causes.originOf(each);
      if (!origin || queue.size > MAX_UPSTREAM) return [];
      if (origin.suppliers.some(isCreated)) return [];
      for (const supplier of origin.suppliers) queue.add(supplier);
      if (!isDeferredRead(each) || !origin.waits.length) continue;
      if (!this.#ofRead(each).length) return [];
      // Unknown arguments with no supplier in sight: only under a module's depends_on may they be other reads' results.
      const unexplained = each.reason === 'read_because_config_unknown' && !origin.suppliers.length;
      if (unexplained && !origin.waits.every(({ module }) => module)) return [];
      waiting.push(each);
    }
    return waiting;
  }

  #ofRead(read: InputChange): Fix[] {
    const group = this.causes.index.instancesOf(read);
    const fixes = remember(this.#ofBlock, group, () => {
      const waits = this.causes.originOf(read)?.waits ?? [];
      const knowledge = this.dataSources.of(read.type);
      if (!knowledge?.neverNeedToWait?.includes(read.type) && !waits.every(({ module }) => module)) return [];
      // What changes only because of a `depends_on` stops changing with it, so waiting for that needs no edit.
      const lasting = waits.filter(
        (wait) => wait.module || !waits.some(({ module }) => module) || !onlyAwaitsEchoes(wait),
      );
      const places = lasting.map((wait) => moduleToEdit(group, wait));
      if (places.some(({ downloadedBy }) => downloadedBy)) return [];
      const freeing = combined([...dropDependsOn(group, lasting), ...routeThroughLocals(group, lasting)]);
      const own = group.module.config;
      const alternative = !own.downloadedBy && knowledge?.alternativeTo?.(read, describeBlock(group));
      return [
        ifOwnCode(freeing, places, WAIT_IT_OUT),
        ...(alternative ? [ifOwnCode(alternative, [own], WAIT_IT_OUT)] : []),
      ];
    });
    // With an unknown argument, the alternative would be unknown too.
    return read.reason === 'read_because_config_unknown' ? fixes.slice(0, 1) : fixes;
  }
}

/** The module in whose code the wait is written. */
function moduleToEdit(group: BlockInstances, { module }: Wait): CalledModule {
  return module?.parent ?? group.module.config;
}

function onlyAwaitsEchoes({ groups }: Wait): boolean {
  return groups.every(({ pending }) => pending.every(onlyEchoes));
}

function placeOf(group: BlockInstances, waits: Wait[]): Pick<Cause, 'dependsOn' | 'downloadedModule'> {
  const written = waits.findLast(({ through }) => through === 'module' || through === 'depends_on');
  const downloaded = waits.map((wait) => moduleToEdit(group, wait).downloadedBy).find(Boolean);
  return {
    ...(written && {
      dependsOn: { holder: written.module?.prefix.slice(0, -1) ?? configAddress(group), target: written.target },
    }),
    ...(downloaded && { downloadedModule: downloaded.prefix.slice(0, -1) }),
  };
}

function combined(steps: Fix[]): Fix {
  const code = [...new Set(steps.flatMap((step) => step.code ?? []))].join('\n\n');
  return { text: steps.map(({ text }) => text).join(' '), ...(code && { code }) };
}

function describeBlock(group: BlockInstances): string {
  return withLocation(configAddress(group), declarationOf(group)?.range);
}

function dropDependsOn(group: BlockInstances, waits: Wait[]): Fix[] {
  const read = withLocation(configAddress(group), declarationOf(group)?.dependsOnRange);
  const targets = new Map<string, string[]>();
  for (const { through, module, target } of waits) {
    if (through !== 'module' && through !== 'depends_on') continue;
    const holder = module ? withLocation(module.prefix.slice(0, -1), module.call?.dependsOnRange) : read;
    remember(targets, holder, () => []).push(target);
  }
  return [...targets].map(([holder, names]) => {
    const instead = holder === read ? '' : ' Where a resource in it has to wait, pass it a value to wait for.';
    return { text: `Remove ${listed(names)} from the depends_on of ${holder}.${instead}` };
  });
}

function routeThroughLocals(group: BlockInstances, waits: Wait[]): Fix[] {
  const { prefix } = group.module.config;
  const targets = waits.flatMap(({ through, target }) => {
    if (through === 'reference') return [target];
    const name = through === 'recorded' && target.startsWith(prefix) ? target.slice(prefix.length) : '';
    return parseReference(name).name === name && group.module.config.resource(name) ? [name] : [];
  });
  if (!targets.length) return [];
  const localOf = (target: string): string => target.replace('.', '_');
  const swaps = listed(targets.map((target) => `local.${localOf(target)} for ${target}`));
  return [
    {
      text: `In ${describeBlock(group)}, write ${swaps}. A value that comes through a local does not put off the read.`,
      code: ['locals {', ...targets.map((target) => `  ${localOf(target)} = ${target}`), '}'].join('\n'),
    },
  ];
}
