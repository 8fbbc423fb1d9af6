/** Reads the values of a resource so that what the input does not show is never taken for "not set". */
import { marksAnything, maskBelow } from '../../../base/json/mask';
import { holdsUnknown, isPlaceholder, isText, OMITTED_KEY, readable, UNKNOWN } from '../../../base/json/placeholder';
import { fingerprint, isMap, member, type Value } from '../../../base/json/value';
import { otherSide, SIDES, type Inventory, type Resource, type Side } from './inventory';

/** A value that cannot be read. Two with one key are the same value. */
export interface Unread {
  key: string;
  label: string;
  /** `unknown` until apply; or `hidden`: it has a value, which the input leaves out or which is not understood. */
  kind: 'unknown' | 'hidden';
}

let unknowns = 0;

/** One side of a resource, or of a block in it. Where a value is not shown, each method yields a placeholder. */
export class Fields {
  constructor(
    readonly inventory: Inventory,
    readonly resource: Resource,
    readonly side: Side,
    readonly values: Value = resource[side],
    /** The resource's attribute that a block lies in. */
    private readonly within?: string,
  ) {}

  get(name: string): Value {
    const { values, resource, within = name } = this;
    if (resource.masks.length > 0 && resource.masks.some((mask) => marksAnything(maskBelow(mask, within))))
      resource.isSensitive = true;
    if (resource.source?.computed?.attributes.get(within)?.lookups.length) resource.isAssumed = true;
    return isPlaceholder(values) ? values : (member(values, name) ?? this.#omitted() ?? null);
  }

  /** Nothing where it is null or empty. */
  text(name: string): string | undefined {
    return this.texts(name)[0];
  }

  /** As `text`, but nothing for a placeholder either. */
  known(name: string): string | undefined {
    const text = this.text(name);
    return isText(text) ? text : undefined;
  }

  /** The scalars in these attributes, each of which may hold one or a list. Empty strings count only in a list. */
  texts(...names: string[]): string[] {
    const texts: string[] = [];
    for (const name of names) {
      const value = this.get(name);
      if (value === '' || value === null) continue;
      // Providers store an empty string in a list as null.
      for (const item of Array.isArray(value) ? value : [value])
        if (item === null || typeof item !== 'object') texts.push(String(item ?? ''));
    }
    return texts;
  }

  /** Whether the provider will fill it in, because the configuration leaves it out. */
  isComputed(name: string): boolean {
    return this.get(name) === UNKNOWN && !this.inventory.isConfigured(this.resource, this.within ?? name);
  }

  /** As `texts`, for an attribute that the provider computes where it is left out. */
  configured(name: string): string[] {
    return this.isComputed(name) ? [] : this.texts(name);
  }

  blocks(name: string): Fields[] {
    const value = this.get(name);
    // Plan text counts hidden blocks without naming their type.
    const hidden = Array.isArray(value) ? this.#omitted() : undefined;
    return [value, hidden ?? null].flat().flatMap((item) => (item === null ? [] : this.nested(name, item)));
  }

  /** A block that occurs at most once. */
  block(name: string): Fields {
    return this.nested(name, [this.get(name)].flat()[0] ?? null);
  }

  /** For a value that was taken from this attribute, as a parsed document is. */
  nested(name: string, values: Value): Fields {
    return new Fields(this.inventory, this.resource, this.side, values, this.within ?? name);
  }

  /** The resource that an unknown attribute is taken from. */
  referent(name: string): Resource | undefined {
    return holdsUnknown(this.get(name)) ? this.inventory.referent(this.resource, this.within ?? name) : undefined;
  }

  /** Names a value that cannot be read. An unknown one equals no other, and any other equals itself in this resource. */
  unread(value: Value = this.values): Unread {
    const label = typeof value === 'string' ? readable(value) : '(not shown)';
    if (holdsUnknown(value)) return { key: `unknown ${unknowns++}`, label: readable(UNKNOWN), kind: 'unknown' };
    return { key: `${this.resource.instance.address} ${fingerprint(value)}`, label, kind: 'hidden' };
  }

  /** Plan text also hides the empty attributes of what it adds or removes. Only a gap on both sides holds anything. */
  #omitted(): Value | undefined {
    const gap = member(this.values, OMITTED_KEY);
    return gap !== undefined && holdsGap(this.resource[otherSide(this.side)], gap) ? gap : undefined;
  }
}

function holdsGap(value: Value, gap: Value): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsGap(item, gap));
  return isMap(value) ? Object.values(value).some((item) => holdsGap(item, gap)) : value === gap;
}

/** The sides on which the resource exists. */
export function sidesOf(inventory: Inventory, resource: Resource): Fields[] {
  return SIDES.filter((side) => resource[side] !== null).map((side) => new Fields(inventory, resource, side));
}
