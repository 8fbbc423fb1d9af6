/** All the documents that an unknown policy may be made from, however the expression combines them. */
import { marksAnything, maskAt } from '../../../base/json/mask';
import { isText } from '../../../base/json/placeholder';
import { member, type Path } from '../../../base/json/value';
import { argumentAt } from '../../../config/arguments';
import type { PlanIndex } from '../../../config/plan-index';
import { instanceOf, sourcesOf, type ResourceSource } from '../../../config/sources';
import type { InputChange } from '../../../model/input';
import { DOCUMENT_TYPE, isDeferredDocument } from './deferred';
import { DOCUMENT_LISTS } from './predict';

/** Past this many, a policy's documents are not followed further. It also bounds a chain of handovers. */
const MOST_VISITS = 200;

export interface KnownDocument {
  name: string;
  text: string;
  sensitive: boolean;
}

export class Feeds {
  /** Deferred documents that the configuration names, with their sources and overrides. */
  readonly deferred = new Set<InputChange>();
  /** Policies that the plan holds: documents that were read while planning, and variables. */
  readonly known: KnownDocument[] = [];
  /** For each lookup under a key that the plan does not give: the instances that it may take. */
  readonly lookups: InputChange[][] = [];
  /** A local, a dynamic block or the lack of a configuration may hide any other document. */
  isOpen = false;
  #visits = 0;

  constructor(readonly index: PlanIndex) {}

  addArgument(change: InputChange, path: Path): this {
    const argument = argumentAt(change, this.index.blockOf(change), path);
    if (argument === 'unclear' || ++this.#visits > MOST_VISITS) this.isOpen = true;
    else if (argument !== 'unset') {
      for (const source of sourcesOf(this.index, change, argument.expression, argument.rest)) {
        if (source.kind === 'hidden') this.isOpen = true;
        else if (source.kind === 'resource') this.#addResource(source, isDeferredDocument(change));
        else if (isText(source.value) && source.value.includes('"Statement"'))
          this.known.push({ name: source.text, text: source.value, sensitive: false });
      }
    }
    return this;
  }

  addDocument(document: InputChange): this {
    if (this.deferred.has(document)) return this;
    this.deferred.add(document);
    for (const name of DOCUMENT_LISTS)
      if (marksAnything(member(document.afterUnknown, name))) this.addArgument(document, [name]);
    return this;
  }

  /** `takesAll` in a list of sources, where a block without a key stands for all its instances. */
  #addResource(source: ResourceSource, takesAll: boolean): void {
    const { group, key, attribute } = source;
    const named = instanceOf(source);
    if (!group.name.startsWith(`data.${DOCUMENT_TYPE}.`)) {
      const handsOver = named && /polic/.test(String(attribute[0])) && maskAt(named.afterUnknown, attribute) === true;
      if (handsOver) this.addArgument(named, attribute);
      return;
    }
    const read = this.index.stored(group)?.get(key);
    const json = member(read?.values, 'json');
    if (named) this.addDocument(named);
    else if (read && isText(json))
      this.known.push({ name: read.address, text: json, sensitive: marksAnything(read.sensitive) });
    else if (key === undefined && (takesAll || group.pending.length === 1))
      for (const document of group.pending.slice(0, MOST_VISITS)) this.addDocument(document);
    else if (key === undefined) this.lookups.push(group.pending);
  }
}
