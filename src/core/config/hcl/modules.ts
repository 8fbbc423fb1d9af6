import { remember } from '../../base/collections';
import type { Instance } from '../../model/input';
import type { SavedModule, SavedPlan } from '../../model/saved-plan';
import type { Attribute, Block, Body, HclParser, ParsedFile } from './syntax/tree';

/** The kinds of top-level block, and how many labels each has. */
const LABELS = { resource: 2, data: 2, ephemeral: 2, action: 2, module: 1, variable: 1, output: 1, provider: 1 };

export type BlockKind = keyof typeof LABELS;

const SOURCE_FILE = /^(.*)\.(tf|tofu)(\.json)?$/;

/** The source of a saved plan's modules. A module is parsed when it is first asked for. */
export class ModuleSources {
  readonly parser: HclParser;
  readonly #saved: SavedPlan;
  readonly #modules = new Map<string, ModuleSource>();
  /** Calls of one local module share its folder, and so its trees. */
  readonly #byDirectory = new Map<string, ModuleSource>();

  readonly #keys = new Map<string, string>();

  constructor(saved: SavedPlan, parser: HclParser) {
    this.#saved = saved;
    this.parser = parser;
  }

  /** By key, such as `plant.job`. */
  module(key: string): ModuleSource | undefined {
    const saved = this.#saved.modules.get(key);
    return (
      saved &&
      remember(this.#modules, key, () =>
        remember(this.#byDirectory, saved.directory, () => new ModuleSource(saved, this.isOwn(key), this.parser)),
      )
    );
  }

  /** The block that declares a resource or an output. */
  blockOf({ module, mode, type, name }: Pick<Instance, 'module' | 'mode' | 'type' | 'name'>): Block | undefined {
    const source = this.module(remember(this.#keys, module, () => moduleKeyOf(module)));
    return mode === 'output'
      ? source?.block(mode, name)
      : source?.block(mode === 'managed' ? 'resource' : mode, type, name);
  }

  /** Whether a module is the user's own: the root, or reached from it by local paths alone. */
  isOwn(key: string): boolean {
    if (key === '') return true;
    const isLocal = /^\.\.?[/\\]/.test(this.#saved.modules.get(key)?.source ?? '');
    return isLocal && this.isOwn(key.slice(0, Math.max(0, key.lastIndexOf('.'))));
  }
}

/** `plant.job`, from `module.plant.module.job["a"]`. */
export function moduleKeyOf(moduleAddress: string): string {
  const steps = moduleAddress.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, '').split('.');
  return steps.filter((_, index) => index % 2 === 1).join('.');
}

/** One module's blocks, with its override files merged in. */
export class ModuleSource {
  /** Overrides come last. */
  readonly #files: ParsedFile[];
  readonly #blocks = new Map<BlockKind, Map<string, Block>>();
  readonly #unmerged = new Map<BlockKind, Block[]>();
  #locals: Map<string, Attribute> | undefined;
  /** An override that was not read in full could alter any block. */
  readonly #isReadable: boolean;

  constructor(saved: SavedModule, isOwn: boolean, parser: HclParser) {
    const texts = saved.files();
    const names = [...texts.keys()].filter((name) => SOURCE_FILE.test(name) && !isShadowed(name, texts)).sort();
    const folder = saved.directory === '.' || saved.directory === '' ? '' : `${saved.directory.replaceAll('\\', '/')}/`;
    const parse = (name: string): ParsedFile =>
      parser.parseFile({ isOwn, path: folder + name, text: texts.get(name) as string });
    const overrides = names.filter(isOverride).map(parse);
    this.#files = [...names.filter((name) => !isOverride(name)).map(parse), ...overrides];
    this.#isReadable = overrides.every(({ isComplete }) => isComplete);
  }

  block(kind: Exclude<BlockKind, 'provider'>, ...labels: string[]): Block | undefined {
    return this.blocks(kind).get(labels.join('.'));
  }

  /** By their labels, joined with a dot. */
  blocks(kind: Exclude<BlockKind, 'provider'>): ReadonlyMap<string, Block> {
    return remember(this.#blocks, kind, () => {
      const merged = new Map<string, Block>();
      for (const block of this.unmerged(kind)) {
        const name = block.labels.join('.');
        const base = merged.get(name);
        merged.set(name, base ? overridden(base, block) : block);
      }
      return merged;
    });
  }

  /** Overrides are among them. */
  unmerged(kind: BlockKind): Block[] {
    return remember(this.#unmerged, kind, () => {
      const blocks = this.#files.flatMap(({ body }) => body.blocks(kind, LABELS[kind]));
      return this.#isReadable ? blocks : blocks.map(({ labels, range }) => ({ labels, range, body: undefined }));
    });
  }

  /** False where a block may be missing. */
  get isComplete(): boolean {
    return this.#files.every(({ isComplete }) => isComplete);
  }

  local(name: string): Attribute | undefined {
    this.#locals ??= new Map(
      this.#files.flatMap(({ body }) => body.blocks('locals')).flatMap(({ body }) => [...(body?.attributes ?? [])]),
    );
    return this.#isReadable ? this.#locals.get(name) : undefined;
  }
}

function isOverride(name: string): boolean {
  return /(^|_)override$/.test(name.replace(SOURCE_FILE, '$1'));
}

/** OpenTofu reads `main.tofu` in place of `main.tf`. Terraform saves no `.tofu` file. */
function isShadowed(name: string, files: Map<string, string>): boolean {
  const twin = name.replace(SOURCE_FILE, '$1.tofu$3');
  return twin !== name && files.has(twin);
}

function overridden(base: Block, override: Block): Block {
  const body = base.body && override.body && overriddenBody(base.body, override.body);
  return { labels: base.labels, range: base.range, body };
}

/** An override's blocks of one type replace all of that type, dynamic ones too. Only `lifecycle` is merged. */
function overriddenBody(base: Body, override: Body): Body {
  const generated = override.blocks('dynamic', 1).map(({ labels }) => labels[0] as string);
  const replaced = new Set([...override.blockTypes, ...override.attributes.keys(), ...generated]);
  return {
    attributes: new Map([...[...base.attributes].filter(([name]) => !replaced.has(name)), ...override.attributes]),
    blockTypes: [...new Set([...base.blockTypes, ...override.blockTypes])],
    blocks(type, labels) {
      const [own, others] = [base.blocks(type, labels), override.blocks(type, labels)];
      if (type === 'dynamic') return [...own.filter((block) => !replaced.has(block.labels[0] as string)), ...others];
      if (type === 'lifecycle' && own[0] && others[0]) return [overridden(own[0], others[0])];
      return replaced.has(type) ? others : own;
    },
    isJson: base.isJson || override.isJson,
  };
}
