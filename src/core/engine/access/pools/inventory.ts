/** What a domain that pools resources is given: all of them, changed or not, at the start and the end of a period. */
import { remember } from '../../../base/collections';
import { isText } from '../../../base/json/placeholder';
import { equalValues, isMap, member } from '../../../base/json/value';
import { declarationOf } from '../../../config/module-instance';
import { planIndex, type PlanIndex } from '../../../config/plan-index';
import { constantBehind, instanceOf, mayBeUnknown, sourcesOf, type Source } from '../../../config/sources';
import { tells } from '../../../model/capabilities';
import { constantOf } from '../../../model/configuration';
import type { Instance } from '../../../model/input';
import type { JudgedUnit } from '../../judge/unit';
import { driftPeriod, plannedPeriod, resourceOf, type Resource as AnyResource, type Side } from '../resource';

export type { Side };
export const SIDES = ['before', 'after'] as const;

export interface Resource extends AnyResource {
  /** Set once an attribute with a sensitive mark has been read. */
  isSensitive?: true;
  /** Set once an attribute has been read that was computed from a deferred lookup's last answer. */
  isAssumed?: true;
}

export class Inventory {
  /** From now to after the apply, from the stored state to now, or from one state to the next. */
  readonly period: 'plan' | 'drift' | 'states';
  /** False for plan text, which leaves out what does not change. */
  readonly isComplete: boolean;
  readonly #index: PlanIndex;
  readonly #byInstance = new Map<Instance, Resource>();
  readonly #hasSeveralProviders = new Map<string, boolean>();

  constructor(
    private readonly unit: JudgedUnit,
    section: 'plan' | 'drift',
  ) {
    this.period = section === 'plan' && tells(unit.input).changes === 'observed' ? 'states' : section;
    this.isComplete = tells(unit.input).values === 'all';
    this.#index = planIndex(unit.input);
  }

  /** Data sources too. An instance is the same Resource each time that it is asked for. */
  resourcesOf(types: RegExp): Resource[] {
    const hasType = (type: string): boolean => types.test(type);
    const planned = plannedPeriod(this.unit, hasType);
    const { resources } = this.period === 'drift' ? driftPeriod(this.unit, hasType, planned) : planned;
    return resources.map((resource) => remember(this.#byInstance, resource.instance, () => resource));
  }

  managed(types: RegExp): Resource[] {
    return this.resourcesOf(types).filter(({ instance }) => instance.mode === 'managed');
  }

  /** Whether the configuration is known to set this attribute from something that may be unknown. */
  isConfigured(resource: Resource, attribute: string): boolean {
    const { change, source } = resource;
    // What the provider computes keeps its value in an update, and forces no replacement.
    if (change?.action === 'update' || source?.replacePaths?.some(([name]) => name === attribute)) return true;
    // A saved plan's expression may come out as null, which leaves the attribute to the provider.
    if (source?.computed?.attributes.get(attribute)?.value === null) return false;
    return this.#unknownSources(resource, attribute).length > 0;
  }

  /** The one resource that an unknown attribute takes its value from, if it can be no other. */
  referent(resource: Resource, attribute: string): Resource | undefined {
    const instances = this.#unknownSources(resource, attribute).map((source) => {
      if (source.kind !== 'resource') return undefined;
      return source.group.changes.size === 1 ? [...source.group.changes.values()][0] : instanceOf(source);
    });
    const [only] = instances;
    if (!only || instances.some((instance) => instance !== only)) return undefined;
    return remember(this.#byInstance, only, () => resourceOf(this.unit, only));
  }

  #unknownSources({ instance, source }: Resource, attribute: string): Source[] {
    const expression = source && this.#index.blockOf(instance)?.body.get(attribute);
    return expression ? sourcesOf(this.#index, source, expression).filter(mayBeUnknown) : [];
  }

  /** Equal for resources that are known to use one configuration of their provider. Empty where there is only one. */
  providerOf({ instance }: Resource): string {
    const isOneOfSeveral = remember(this.#hasSeveralProviders, instance.provider, () => {
      const entries = this.#index.entries.filter(({ provider }) => provider === instance.provider);
      const aliases = [...(this.unit.input.configuration?.providers ?? [])].filter(
        ([key, { name }]) => name === instance.provider && key.includes(`${name}.`),
      );
      return (
        new Set([...entries.flatMap((each) => this.#providerKey(each) ?? []), ...aliases.map(([key]) => key)]).size > 1
      );
    });
    // A resource that is deleted has no block to say.
    return isOneOfSeveral ? (this.#providerKey(instance) ?? `the provider of ${instance.address}`) : '';
  }

  #providerKey(instance: Instance): string | undefined {
    const { configuration } = this.unit.input;
    if (!configuration) return instance.providerConfig;
    const key = declarationOf(this.#index.instancesOf(instance))?.providerKey;
    // Before 1.2 a module's resources name an inherited provider `module:NAME`, a key that has no entry.
    return key === undefined || configuration.providers.has(key) ? key : key.slice(key.lastIndexOf(':') + 1);
  }

  providerSetting({ instance, source }: Resource, name: string): string | undefined {
    const expression = this.#index.providerOf(instance)?.get(name);
    // A provider block refers to the root's variables, as an output does.
    const value =
      constantOf(expression) ?? (source && constantBehind(this.#index, { ...source, mode: 'output' }, expression));
    return isText(value) ? value : undefined;
  }
}

export function otherSide(side: Side): Side {
  return side === 'before' ? 'after' : 'before';
}

/** Whether the provider creates, updates or deletes it. A move or an import alone does none of those. */
export function isApplied({ change }: Pick<Resource, 'change'>): boolean {
  return ['create', 'update', 'replace', 'delete', 'other'].includes(change?.action ?? '');
}

const LABELS = /^(tags|tags_all|\w*labels|timeouts)$/;

function editsMoreThanLabels(resource: Resource): boolean {
  const { before, after } = resource;
  if (resource.change?.action !== 'update' || !isMap(before) || !isMap(after)) return isApplied(resource);
  const differs = (name: string): boolean =>
    !LABELS.test(name) && !equalValues(member(before, name), member(after, name));
  return Object.keys({ ...before, ...after }).some(differs);
}

/** A value that was computed may be unchanged only by assumption. */
export function mayAlterAccess(resource: Resource): boolean {
  return editsMoreThanLabels(resource) || (isApplied(resource) && resource.source?.computed !== undefined);
}
