/** Where there are no references, as in states and plan text, a use shows only as a copy in another change. */
import { remember } from '../../base/collections';
import { marksAnything, maskAt } from '../../base/json/mask';
import { isPlaceholder, readable } from '../../base/json/placeholder';
import { equalValues, isMap, member, valueAt, type Path, type Value } from '../../base/json/value';
import type { Input, InputChange } from '../../model/input';
import { differingPaths, isPending, markedPaths } from './change';

/** A text that one attribute of one type newly holds. `holder` is missing where several resources do. */
interface Holding {
  type: string;
  attribute: string;
  text: string;
  holder?: string;
}

const OUTPUT_TYPE = '';

export class NewValues {
  readonly #planned: Map<string, Holding>;
  readonly #drifted: Map<string, Holding>;
  readonly #byWord = new Map<string, Holding[]>();
  /** The attributes that turn unknown, by type. */
  readonly #unknown = new Map<string, Set<string>>();

  constructor(input: Input) {
    const changes = input.changes.concat(input.outputs).filter(isPending);
    this.#planned = holdingsOf(changes);
    this.#drifted = holdingsOf(input.drift);
    for (const holding of this.#planned.values()) {
      for (const word of wordsOf(holding.text)) remember(this.#byWord, word, () => []).push(holding);
    }
    for (const { type, afterUnknown } of changes) {
      for (const [name = ''] of markedPaths(afterUnknown))
        remember(this.#unknown, type, () => new Set()).add(String(name));
    }
  }

  /** The same attribute of a like resource does not count: it changes by itself too. */
  mayHold(owner: InputChange, path: Path): boolean {
    if (marksAnything(maskAt(owner.afterUnknown, path))) {
      const own = (attribute: string): boolean => marksAnything(member(owner.afterUnknown, attribute));
      for (const [type, attributes] of this.#unknown)
        if (type !== owner.type || ![...attributes].every(own)) return true;
      return false;
    }
    return newTexts(valueAt(owner.before, path), valueAt(owner.after, path)).some((text) => {
      // Where like resources moved to the same value, an output's copy does not say whose it is.
      const id = holdingId(owner.type, String(path[0]), text);
      const isShared = [this.#planned.get(id), this.#drifted.get(id)].some((like) => like && like.holder === undefined);
      const lists = wordsOf(text).map((word) => this.#byWord.get(word) ?? []);
      const [rarest = []] = lists.sort((a, b) => a.length - b.length);
      return rarest.some(({ type, attribute, holder, text: held }) => {
        const isOwn = type === owner.type && (attribute === path[0] || holder === owner.address);
        return !isOwn && !(isShared && type === OUTPUT_TYPE) && held.includes(text);
      });
    });
  }
}

function holdingId(type: string, attribute: string, text: string): string {
  return `${type} ${attribute} ${text}`;
}

function holdingsOf(changes: InputChange[]): Map<string, Holding> {
  const holdings = new Map<string, Holding>();
  for (const change of changes) {
    const { type, address: holder } = change;
    for (const path of differingPaths(change)) {
      const attribute = String(path[0] ?? '');
      for (const text of newTexts(valueAt(change.before, path), valueAt(change.after, path))) {
        const holding = remember(holdings, holdingId(type, attribute, text), (): Holding => ({
          type,
          attribute,
          text,
          holder,
        }));
        if (holding.holder !== holder) holding.holder = undefined;
      }
    }
  }
  return holdings;
}

function newTexts(before: Value | undefined, after: Value | undefined): string[] {
  if (after == null || equalValues(before, after)) return [];
  if (Array.isArray(after)) return after.flatMap((item, index) => newTexts(member(before, index), item));
  if (isMap(after)) return Object.keys(after).flatMap((key) => newTexts(member(before, key), after[key]));
  const text = readable(String(after));
  return isPlaceholder(after) && !/^[-\d]/.test(text) ? [] : [text];
}

function wordsOf(text: string): string[] {
  return [...new Set(text.match(/[\p{L}\p{N}]+/gu))];
}
