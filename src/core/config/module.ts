/** One call of a module in the configuration, with the way up to its callers. Indexed as it is visited. */
import { remember } from '../base/collections';
import {
  isLocalSource,
  type BodyItem,
  type Module,
  type ModuleCall,
  type OutputBlock,
  type ResourceBlock,
} from '../model/configuration';
import { withLocation } from '../model/location';

export class CalledModule {
  /** What addresses in this module begin with, without keys: `module.a.module.b.` */
  readonly prefix: string;
  #call?: ModuleCall;
  readonly #children = new Map<string, CalledModule>();

  constructor(
    private readonly root: Module | undefined,
    readonly parent?: CalledModule,
    readonly name = '',
  ) {
    this.prefix = parent ? `${parent.prefix}module.${name}.` : '';
  }

  /** The `module` block in the parent. Asked for late, since that parses the parent's source. */
  get call(): ModuleCall | undefined {
    return this.parent && (this.#call ??= this.parent.module?.calls.get(this.name));
  }

  /** Missing where the input has no configuration for it. */
  get module(): Module | undefined {
    return this.parent ? this.call?.module : this.root;
  }

  /** For a module that is not the user's to edit: the one above it whose call, in the user's own code, downloads it. */
  get downloadedBy(): CalledModule | undefined {
    return this.parent?.downloadedBy ?? (isLocalSource(this.call?.source ?? './') ? undefined : this);
  }

  child(name: string): CalledModule {
    return remember(this.#children, name, () => new CalledModule(this.root, this, name));
  }

  resource(name: string): ResourceBlock | undefined {
    return this.module?.resources.get(name);
  }

  output(name: string): OutputBlock | undefined {
    return this.module?.outputs.get(name);
  }

  namesOf(section: 'resources' | 'outputs' | 'calls'): string[] {
    return [...(this.module?.[section].keys() ?? [])];
  }

  /** The expression that the call passes for a variable. */
  argument(name: string): BodyItem | undefined {
    return this.call?.body.get(name);
  }
}

/** `module.a.module.b (main.tf:8)` */
export function describeCall({ prefix, call }: CalledModule): string {
  return withLocation(prefix.slice(0, -1), call?.range);
}
