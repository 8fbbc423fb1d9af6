/** Says what an unknown policy will be, by rebuilding the deferred document that it is tied to. */
import { oncePer } from '../../../base/collections';
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { marksAnything, maskAt, withUnknowns } from '../../../base/json/mask';
import { UNKNOWN } from '../../../base/json/placeholder';
import { isMap, listAt, member, type Path, type Value } from '../../../base/json/value';
import { planIndex } from '../../../config/plan-index';
import { tells } from '../../../model/capabilities';
import { markedPaths } from '../../../model/change';
import { knownPartsAt } from '../../../model/computed';
import type { Input, InputChange } from '../../../model/input';
import { holdsPolicy, isDeferredDocument } from './deferred';
import { renderDocument } from './render';
import { tieByReference, tieListMembers, type Tie } from './tie';
import { TextTies } from './tie-text';

/** What an unknown value will be, or why nobody can say. */
export type Prediction =
  | {
      /** The policy's JSON. Unknown parts are `UNKNOWN` placeholders; an unknown statement is one in the list. */
      text: string;
      /** The address of the deferred read that it was rebuilt from. */
      document: string;
      /** The document has sensitive marks, which the prediction inherits. */
      sensitive: boolean;
    }
  | { whyNot: string };

export const DOCUMENT_LISTS = ['source_policy_documents', 'override_policy_documents'];
const RESULTS = new Set(['id', 'json', 'minified_json']);
/** Past these a source stays unknown, since a chain of documents can double in size at each link. */
export const MAX_LINKS = 12;
export const MAX_SOURCE_LENGTH = 200_000;

interface Rebuilt {
  prediction: Prediction;
  /** The length of the longest chain of deferred documents that ends here. */
  links: number;
}

export const predictorOf = oncePer((input: Input) => new Predictor(input));

class Predictor {
  readonly #hasDocuments: boolean;
  readonly #rebuilt = new Map<InputChange, Rebuilt>();
  /** The documents being rebuilt, which a cycle would meet again. */
  readonly #open = new Set<InputChange>();
  #textTies?: TextTies;

  constructor(readonly input: Input) {
    this.#hasDocuments = tells(input).values !== 'none' && input.changes.some(isDeferredDocument);
  }

  /** For an unknown value at `path`. Nothing where no policy document can be involved. */
  predict(change: InputChange, path: Path): Prediction | undefined {
    if (change.computed) return knownPartsOf(change, path);
    const tie = this.#tie(change, path);
    return tie && 'document' in tie ? this.#rebuild(tie.document).prediction : tie;
  }

  /** What a deferred document will render. */
  render(document: InputChange): Prediction {
    return this.#rebuild(document).prediction;
  }

  /** The document that plan text ties one of the change's policies to. */
  documentInText(change: InputChange): InputChange | undefined {
    const ties = markedPaths(change.afterUnknown).map((path) => this.#tie(change, path));
    return ties.find((tie) => tie !== undefined && 'document' in tie)?.document;
  }

  #tie(change: InputChange, path: Path): Tie | undefined {
    if (!this.#hasDocuments || change.mode === 'data') return undefined;
    if (tells(this.input).values === 'changed') return (this.#textTies ??= new TextTies(this.input)).tie(change, path);
    if (holdsPolicy(change, path)) return tieByReference(planIndex(this.input), change, path);
    // Nothing says that a new output is a policy, so it gets a prediction but never an apology for having none.
    if (change.mode !== 'output' || change.before !== null || path.length) return undefined;
    const tie = tieByReference(planIndex(this.input), change, path);
    return tie && 'document' in tie ? tie : undefined;
  }

  #rebuild(read: InputChange): Rebuilt {
    let rebuilt = this.#rebuilt.get(read);
    if (rebuilt) return rebuilt;
    this.#open.add(read);
    const { args, parts } = this.#argumentsOf(read);
    this.#open.delete(read);
    const rendered = renderDocument(args);
    const sensitive =
      marksAnything(read.afterSensitive) ||
      parts.some(({ prediction }) => 'text' in prediction && prediction.sensitive);
    rebuilt = {
      prediction:
        'fault' in rendered
          ? { whyNot: `${read.address} cannot be rebuilt: ${rendered.fault}.` }
          : { text: JSON.stringify(rendered.policy), document: read.address, sensitive },
      links: parts.reduce((longest, { links }) => Math.max(longest, links + 1), 1),
    };
    this.#rebuilt.set(read, rebuilt);
    return rebuilt;
  }

  /** The read's arguments, with each source or override that is deferred too rebuilt in its place. */
  #argumentsOf(read: InputChange): { args: Value | undefined; parts: Rebuilt[] } {
    const parts: Rebuilt[] = [];
    if (!hasUnknownArguments(read)) return { args: read.after, parts };
    const args = withUnknowns(read.after, read.afterUnknown);
    for (const name of DOCUMENT_LISTS) {
      const members = listAt(args, name);
      const unknowns = members.filter((text) => text === UNKNOWN).length;
      if (!isMap(args) || !unknowns || this.#open.size >= MAX_LINKS) continue;
      const documents = tieListMembers(planIndex(this.input), read, name, unknowns)?.values();
      // `withUnknowns` made `args` a copy, since it has unknown members.
      args[name] = members.map((text) => {
        const document = text === UNKNOWN ? documents?.next().value : undefined;
        if (!document || this.#open.has(document)) return text;
        const part = this.#rebuild(document);
        const { prediction } = part;
        if (!('text' in prediction) || part.links >= MAX_LINKS || prediction.text.length > MAX_SOURCE_LENGTH)
          return text;
        parts.push(part);
        return prediction.text;
      });
    }
    return { args, parts };
  }
}

/** Where the source was evaluated there is nothing to guess: a policy is what could be computed of it. */
function knownPartsOf(change: InputChange, path: Path): Prediction | undefined {
  const text = knownPartsAt(change, path);
  if (typeof text !== 'string' || member(parseEmbeddedJson(text)?.value, 'Statement') === undefined) return undefined;
  return { text, document: change.address, sensitive: maskAt(change.afterSensitive, path) === true };
}

function hasUnknownArguments({ afterUnknown }: InputChange): boolean {
  if (!isMap(afterUnknown)) return marksAnything(afterUnknown);
  return Object.keys(afterUnknown).some((name) => !RESULTS.has(name) && marksAnything(afterUnknown[name]));
}
