/** The plan's `configuration`: one entry for each block, whatever its instances. Indexed as it is visited. */
import { isMap, listAt, member, stringAt, valueAt, type Value } from '../../base/json/value';
import { referencesIn, type Reference } from './reference';

export class ModuleConfig {
  /** What addresses in this module begin with, without keys: `module.a.module.b.` */
  readonly prefix: string;
  #blocks?: Map<string, Value>;
  readonly #children = new Map<string, ModuleConfig>();

  constructor(
    readonly body: Value | undefined,
    readonly parent?: ModuleConfig,
    readonly name = '',
    /** The `module` block in the parent. */
    readonly call?: Value,
  ) {
    this.prefix = parent ? `${parent.prefix}module.${name}.` : '';
  }

  get blocks(): Map<string, Value> {
    return (this.#blocks ??= new Map(listAt(this.body, 'resources').map((block) => [nameOfBlock(block), block])));
  }

  child(name: string): ModuleConfig {
    let child = this.#children.get(name);
    if (!child) {
      const call = valueAt(this.body, ['module_calls', name]);
      this.#children.set(name, (child = new ModuleConfig(member(call, 'module'), this, name, call)));
    }
    return child;
  }

  namesOf(section: 'outputs' | 'module_calls'): string[] {
    const entries = member(this.body, section);
    return isMap(entries) ? Object.keys(entries) : [];
  }

  output(name: string): Value | undefined {
    return valueAt(this.body, ['outputs', name]);
  }

  /** The expression that the call passes for a variable. */
  argument(name: string): Value | undefined {
    return valueAt(this.call, ['expressions', name]);
  }
}

function nameOfBlock(block: Value): string {
  const field = (name: string): string => stringAt(block, name) ?? '';
  return blockName({ mode: field('mode'), type: field('type'), name: field('name') });
}

/** A block's address in its module: `data.aws_region.here`. */
export function blockName({ mode, type, name }: { mode?: string; type?: string; name?: string }): string {
  return mode === 'managed' ? `${type}.${name}` : `${mode}.${type}.${name}`;
}

/** What the `count` or `for_each` of a resource or a module call refers to. */
export function repetitionReferences(block: Value | undefined): Reference[] {
  return referencesIn(member(block, 'for_each_expression') ?? member(block, 'count_expression'));
}

/** All that a resource refers to, but for `depends_on`. */
export function blockReferences(block: Value | undefined): Reference[] {
  return referencesIn(member(block, 'expressions')).concat(repetitionReferences(block));
}
