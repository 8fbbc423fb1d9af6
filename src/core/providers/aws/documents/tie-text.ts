/** Plan text has no references. A document is tied to a policy only where a module instance holds one of each. */
import { remember } from '../../../base/collections';
import { marksAnything } from '../../../base/json/mask';
import { holdsPlaceholder } from '../../../base/json/placeholder';
import type { Path } from '../../../base/json/value';
import { markedPaths } from '../../../model/change';
import type { Input, InputChange } from '../../../model/input';
import { FRAGMENT } from '../../../read/notices';
import { holdsPolicy, isDeferredDocument } from './deferred';
import type { Tie } from './tie';

interface Tally {
  documents: InputChange[];
  policies: number;
  unparsed: boolean;
}

const USE_JSON = 'The saved plan (plan -out) has what is missing.';

export class TextTies {
  readonly #modules = new Map<string, Tally>();
  readonly #partial: boolean;

  constructor(input: Input) {
    // A pasted fragment with one document is taken at its word, which the rule states as its assumption.
    const gaps = input.notices.filter(({ id }) => id === 'incomplete' || id === 'errored');
    const hasOneDocument = input.changes.filter(isDeferredDocument).length === 1;
    this.#partial = gaps.some((notice) => notice !== FRAGMENT || !hasOneDocument);
    for (const change of input.changes) {
      const tally = remember(this.#modules, change.module, () => ({ documents: [], policies: 0, unparsed: false }));
      if (change.unparsed !== undefined) tally.unparsed = true;
      else if (isDeferredDocument(change)) tally.documents.push(change);
      else if (change.mode === 'managed') {
        tally.policies += markedPaths(change.afterUnknown).filter((path) => holdsPolicy(change, path)).length;
      }
    }
  }

  tie(change: InputChange, path: Path): Tie | undefined {
    const tally = this.#modules.get(change.module);
    const [document, second] = tally?.documents ?? [];
    if (change.mode !== 'managed' || !holdsPolicy(change, path)) return undefined;
    if (!document || second || tally?.policies !== 1) {
      return { whyNot: `Plan text has no references, so it does not say which document this takes. ${USE_JSON}` };
    }
    if (this.#partial || tally.unparsed) {
      return { whyNot: 'Part of this plan is missing, so it may have other documents than the one shown.' };
    }
    // Terraform 1.5 prints nothing at all for an unknown block, so such a document looks complete.
    if (document.reason !== 'read_because_dependency_pending') {
      return { whyNot: `${document.address} has unknown parts, which plan text may leave out. ${USE_JSON}` };
    }
    if (marksAnything(document.afterSensitive) || holdsPlaceholder(JSON.stringify(document.after))) {
      return { whyNot: `Plan text withholds parts of ${document.address}. ${USE_JSON}` };
    }
    return { document };
  }
}
