/** Where there are no references, as in states and plan text, a use shows only as a copy in another change. */
import { remember } from '../../base/collections';
import { marksAnything, maskAt } from '../../base/json/mask';
import { isPlaceholder, readable } from '../../base/json/placeholder';
import { equalValues, isMap, member, valueAt, type Path, type Value } from '../../base/json/value';
import { differingPaths, isPending, markedPaths } from '../../model/change';
import type { Input, InputChange } from '../../model/input';

/** A text that one attribute of one type newly holds. `address` is missing where several resources do. */
interface NewText {
  type: string;
  attribute: string;
  text: string;
  address?: string;
}

const OUTPUT_TYPE = '';

export class NewValues {
  readonly #planned: Map<string, NewText>;
  readonly #drifted: Map<string, NewText>;
  readonly #byWord = new Map<string, NewText[]>();
  /** The attributes that turn unknown, by type. */
  readonly #unknown = new Map<string, Set<string>>();

  constructor(input: Input) {
    const changes = input.changes.concat(input.outputs).filter(isPending);
    this.#planned = newTextsOf(changes);
    this.#drifted = newTextsOf(input.drift);
    for (const entry of this.#planned.values()) {
      for (const word of wordsOf(entry.text)) remember(this.#byWord, word, () => []).push(entry);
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
      const id = textId(owner.type, String(path[0]), text);
      const isShared = [this.#planned.get(id), this.#drifted.get(id)].some(
        (like) => like && like.address === undefined,
      );
      const lists = wordsOf(text).map((word) => this.#byWord.get(word) ?? []);
      const [rarest = []] = lists.sort((a, b) => a.length - b.length);
      return rarest.some(({ type, attribute, address, text: held }) => {
        const isOwn = type === owner.type && (attribute === path[0] || address === owner.address);
        return !isOwn && !(isShared && type === OUTPUT_TYPE) && held.includes(text);
      });
    });
  }
}

function textId(type: string, attribute: string, text: string): string {
  return `${type} ${attribute} ${text}`;
}

function newTextsOf(changes: InputChange[]): Map<string, NewText> {
  const texts = new Map<string, NewText>();
  for (const change of changes) {
    const { type, address } = change;
    for (const path of differingPaths(change)) {
      const attribute = String(path[0] ?? '');
      for (const text of newTexts(valueAt(change.before, path), valueAt(change.after, path))) {
        const entry = remember(texts, textId(type, attribute, text), (): NewText => ({
          type,
          attribute,
          text,
          address,
        }));
        if (entry.address !== address) entry.address = undefined;
      }
    }
  }
  return texts;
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
