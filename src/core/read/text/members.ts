import { OMITTED_KEY, UNKNOWN } from '../../base/json/placeholder';
import { isMap, member, put, type Value, type ValueMap } from '../../base/json/value';
import { Unparsable } from './lines';
import type { Sides } from './sides';

const SIDES = ['before', 'after'] as const;

/** Gathers a map's attributes and nested blocks, on both sides. */
export class Members {
  readonly before: ValueMap = {};
  readonly after: ValueMap = {};

  /** An attribute whose type changes may be printed twice, as removed and as added. Any other repeat is refused. */
  addAttribute(name: string, { before, after }: Sides): void {
    if (before !== undefined) putOnce(this.before, name, before);
    if (after !== undefined) putOnce(this.after, name, after);
  }

  /** Blocks of one name make a list, or a map if they have labels. */
  addBlock(name: string, label: string | undefined, sides: Sides): void {
    for (const side of SIDES) {
      const value = sides[side];
      const blocks = member(this[side], name) ?? put(this[side], name, label === undefined ? [] : {});
      if (value === undefined || blocks === UNKNOWN) continue;
      if (value === UNKNOWN && label === undefined) put(this[side], name, UNKNOWN);
      else if (label === undefined && Array.isArray(blocks)) blocks.push(value);
      else if (label !== undefined && isMap(blocks)) put(blocks, label, value);
      else throw new Unparsable();
    }
  }

  /** Where the next block of this name will stand. */
  nextIndex(name: string, side: keyof Sides): number {
    const blocks = member(this[side], name);
    return Array.isArray(blocks) ? blocks.length : 0;
  }

  addGap(gap: Value): void {
    this.before[OMITTED_KEY] = this.after[OMITTED_KEY] = gap;
  }
}

function putOnce(map: ValueMap, name: string, value: Value): void {
  if (Object.hasOwn(map, name)) throw new Unparsable();
  put(map, name, value);
}
