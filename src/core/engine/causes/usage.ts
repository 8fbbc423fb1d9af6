/** Whether any other change takes a value. A value that changes by itself is noise only while none does. */
import { flatMapped, remember } from '../../base/collections';
import { marksAnything } from '../../base/json/mask';
import { isMap, valueAt, type Path, type Value } from '../../base/json/value';
import { itemAt, mayBeDynamicBlock } from '../../config/arguments';
import { configAddress, type BlockInstances } from '../../config/module-instance';
import { planIndex } from '../../config/plan-index';
import { sourcesOf } from '../../config/sources';
import { parseAddress, type Key } from '../../model/address';
import { tells } from '../../model/capabilities';
import { differingPaths, isPending } from '../../model/change';
import type { Input, InputChange } from '../../model/input';
import { NewValues } from './new-values';

/** One reference from a differing value of another change. */
interface Use {
  user: InputChange;
  attribute: Path;
  /** What the user makes of it, where that is known. */
  value?: Value;
}

interface Uses {
  byInstance: Map<BlockInstances, Map<Key | undefined, Use[]>>;
  /** What may be used through a local or a dynamic block, by address without keys. */
  hidden: Set<string>;
  /** The addresses of the changes that may use anything. */
  opaque: Set<string>;
}

/** Each key that may be missing doubles the look-ups. */
const MAX_KEYS = 8;

export class Usage {
  #relevant?: Map<string, Path[]>;
  #uses?: Uses;
  #newValues?: NewValues;
  #drift?: Set<InputChange>;
  #triggered?: Set<string>;

  constructor(readonly input: Input) {}

  isUsed(owner: InputChange, path: Path): boolean {
    const { input } = this;
    const isDrift = (this.#drift ??= new Set(input.drift)).has(owner);
    const { values, changes } = tells(input);
    if (values === 'none') return true;
    if (values === 'changed' || changes !== 'planned') {
      // A normal plan prints only the drift that Terraform found relevant to its changes.
      const plansChanges = input.changes.length + input.outputs.length > 0;
      if (values === 'changed' && isDrift && !input.listsAllDrift && plansChanges) return true;
      return (this.#newValues ??= new NewValues(input)).mayHold(owner, path);
    }
    // `replace_triggered_by` is in neither the configuration nor `relevant_attributes`.
    this.#triggered ??= new Set(
      input.changes.filter(({ reason }) => reason === 'replace_by_triggers').map(({ module }) => module),
    );
    if (!isDrift && this.#triggered.has(owner.module)) return true;
    if (listsRelevantAttributes(input)) {
      const attributes = this.#relevantAttributesOf(owner);
      if (attributes.some((attribute) => attribute.length && overlap(attribute, path))) return true;
      // An empty path is also what `a.b[each.key].name` gives, so the configuration has to tell.
      if (attributes.every((attribute) => attribute.length)) return false;
    }
    return this.#isReferredTo(owner, path);
  }

  /** An entry without some key stands for every instance at that level. */
  #relevantAttributesOf(owner: InputChange): Path[] {
    if (!this.#relevant) {
      this.#relevant = new Map();
      for (const { resource, attribute } of this.input.relevantAttributes ?? []) {
        const [exact = resource] = spellingsOf(resource, 0);
        remember(this.#relevant, exact, () => []).push(attribute);
      }
    }
    return spellingsOf(owner.address, MAX_KEYS).flatMap((spelling) => this.#relevant?.get(spelling) ?? []);
  }

  #isReferredTo(owner: InputChange, path: Path): boolean {
    const { byInstance, hidden, opaque } = (this.#uses ??= indexUses(this.input));
    const group = planIndex(this.input).instancesOf(owner);
    if (opaque.size > Number(opaque.has(owner.address)) || hidden.has(configAddress(group))) return true;
    const takes = ({ user, attribute, value }: Use): boolean => {
      if (user.address === owner.address) return false;
      return attribute.length ? overlap(attribute, path) : !isOtherAttribute(value, owner, path);
    };
    const uses = byInstance.get(group);
    return [owner.index, undefined].some((key) => uses?.get(key)?.some(takes));
  }
}

/** From 1.2 on, a plan without the key has no relevant attributes. */
function listsRelevantAttributes({ relevantAttributes, version = '', configuration }: Input): boolean {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return (
    relevantAttributes !== undefined || (configuration !== undefined && (major > 1 || (major === 1 && minor >= 2)))
  );
}

/** The address, and then its forms without any of its first few keys. */
function spellingsOf(address: string, optionalKeys: number): string[] {
  let spellings = [''];
  for (const { name, keys } of parseAddress(address) ?? [{ name: address, keys: [] }]) {
    const endings = keys.length ? [JSON.stringify(keys), ...(optionalKeys-- > 0 ? [''] : [])] : [''];
    spellings = flatMapped(spellings, (start) => endings.map((ending) => `${start}.${name}${ending}`));
  }
  return spellings;
}

/** Positions are not compared, since a set's members move. */
function overlap(a: Path, b: Path): boolean {
  const [first = [], second = []] = [a, b].map((path) => path.filter((step) => typeof step === 'string'));
  return first.every((step, at) => at >= second.length || step === second[at]);
}

/** Whether the value is just what another attribute of the owner holds, such as its name. */
function isOtherAttribute(value: Value | undefined, { after }: InputChange, path: Path): boolean {
  if (typeof value !== 'string' || !isMap(after) || value === valueAt(after, path)) return false;
  return Object.keys(after).some((name) => name !== path[0] && after[name] === value);
}

function indexUses(input: Input): Uses {
  const index = planIndex(input);
  const uses: Uses = { byInstance: new Map(), hidden: new Set(), opaque: new Set() };
  for (const user of input.changes.concat(input.outputs)) {
    if (!isPending(user) || (user.after === null && !marksAnything(user.afterUnknown))) continue;
    const block = index.blockOf(user);
    let hides = block === undefined;
    for (const path of differingPaths(user)) {
      const expression = itemAt(user, block, path[0]);
      hides ||= (expression === undefined || Array.isArray(expression)) && mayBeDynamicBlock(user, path);
      for (const source of sourcesOf(index, user, expression)) {
        hides ||= source.kind === 'hidden';
        if (source.kind !== 'resource') continue;
        const byKey = remember(uses.byInstance, source.group, () => new Map<Key | undefined, Use[]>());
        remember(byKey, source.key, () => []).push({
          user,
          attribute: source.attribute,
          value: valueAt(user.after, path),
        });
      }
    }
    if (!hides || uses.opaque.size > 1) continue;
    const recorded = index.recordedDependencies(user);
    if (!recorded) uses.opaque.add(user.address);
    else for (const address of recorded) uses.hidden.add(address);
  }
  return uses;
}
