/** Decides which deferred document an expression stands for. A wrong tie hides a real change, so any doubt is a no. */
import { maskAt } from '../../../base/json/mask';
import type { Path } from '../../../base/json/value';
import { listed } from '../../../base/listed';
import { argumentAt } from '../../../config/arguments';
import { configAddress } from '../../../config/module-instance';
import type { PlanIndex } from '../../../config/plan-index';
import { instanceOf, sourcesOf, type ResourceSource, type Source } from '../../../config/sources';
import { isDeferredRead } from '../../../model/change';
import type { InputChange } from '../../../model/input';
import { DOCUMENT_TYPE } from './deferred';

export type Tie = { document: InputChange } | { whyNot: string };

const DOCUMENT_PREFIX = `data.${DOCUMENT_TYPE}.`;
const RENDERED = new Set<unknown>([undefined, 'json', 'minified_json']);
/** How many resources a policy may be handed through. It also ends a cycle. */
const MAX_HANDOVERS = 5;

/** An expression's sources, by what they mean for a tie. */
interface Sorted {
  /** Deferred instances, in the order written. */
  documents: InputChange[];
  /** Documents with several instances, of which the plan does not say which is taken. */
  collections: ResourceSource[];
  /** Documents read while planning. */
  settled: Source[];
  others: Source[];
}

function sortSources(index: PlanIndex, sources: Source[]): Sorted {
  const sorted: Sorted = { documents: [], collections: [], settled: [], others: [] };
  for (const source of sources) {
    if (source.kind !== 'resource' || !source.group.name.startsWith(DOCUMENT_PREFIX)) {
      sorted.others.push(source);
      continue;
    }
    const { group, key, attribute } = source;
    const named = instanceOf(source);
    const read = named ? undefined : index.stored(group);
    const count = group.changes.size + (read?.size ?? 0);
    // With `count = 0` a document can only be the branch that is not taken.
    if (count === 0) continue;
    const instance = named ?? (key === undefined && count === 1 ? group.changes.values().next().value : undefined);
    if (!RENDERED.has(attribute[0])) sorted.others.push(source);
    else if (instance && isDeferredRead(instance)) sorted.documents.push(instance);
    else if (instance || !group.pending.length || read?.has(key)) sorted.settled.push(source);
    else sorted.collections.push(source);
  }
  return sorted;
}

/** Nothing where the configuration shows that no deferred document is involved. */
export function tieByReference(index: PlanIndex, change: InputChange, path: Path, handovers = 0): Tie | undefined {
  const block = index.blockOf(change);
  if (block === undefined) return { whyNot: 'The plan has no configuration for it, so its document cannot be found.' };
  const argument = argumentAt(change, block, path);
  if (argument === 'unset') return undefined;
  if (argument === 'unclear') {
    return { whyNot: 'The plan does not show which block sets it: the block is dynamic, or has no constant name.' };
  }

  const sources = sourcesOf(index, change, argument.expression, argument.rest);
  const { documents, collections, settled, others } = sortSources(index, sources);
  const [document] = documents;
  if (collections[0]) {
    const name = configAddress(collections[0].group);
    return { whyNot: `It looks up an instance of ${name} under a key that the plan does not give.` };
  }
  if (!document) return handedOver(index, sources, handovers) ?? behindLocal(index, change, others);
  if (settled.length || documents.some((each) => each !== document)) {
    const names = [...documents.map(({ address }) => address), ...settled.map(({ text }) => text)];
    return { whyNot: `It refers to ${listed(names)}, and the plan does not say which it takes.` };
  }
  if (documents.length > 1)
    return { whyNot: `It refers to ${document.address} more than once, so it may alter the policy.` };
  if (!others.length) return { document };
  const names = listed(others.map(({ text }) => text));
  return { whyNot: `Besides ${document.address} it refers to ${names}, which may alter the policy.` };
}

/** `aws_iam_policy.a.policy`, where that in turn is a document. */
function handedOver(index: PlanIndex, [source, second]: Source[], handovers: number): Tie | undefined {
  if (source?.kind !== 'resource' || second || !source.attribute.length || handovers >= MAX_HANDOVERS) return undefined;
  const holder = instanceOf(source);
  if (holder?.mode !== 'managed' || maskAt(holder.afterUnknown, source.attribute) !== true) return undefined;
  return tieByReference(index, holder, source.attribute, handovers + 1);
}

/** The state may name the document, but not what the local does to it, nor which attribute takes it. */
function behindLocal(index: PlanIndex, change: InputChange, others: Source[]): Tie | undefined {
  const hidden = others.find(({ kind }) => kind === 'hidden');
  if (!hidden) return undefined;
  const suspects = index
    .recordedDependencies(change)
    ?.filter((address) => index.pendingAt(address)[0]?.name.startsWith(DOCUMENT_PREFIX));
  if (suspects?.length === 0) return undefined;
  return { whyNot: `It comes through ${hidden.text}, whose definition plan JSON leaves out. The saved plan has it.` };
}

/** The deferred documents behind the unknown members of a document's list of sources or overrides, in order. */
export function tieListMembers(
  index: PlanIndex,
  document: InputChange,
  argument: string,
  unknowns: number,
): InputChange[] | undefined {
  const found = argumentAt(document, index.blockOf(document), [argument]);
  if (typeof found === 'string') return undefined;
  const { documents, collections, others } = sortSources(index, sourcesOf(index, document, found.expression));
  // The order of `a.b[*].json` is not shown, and matters only for overrides.
  const wholes = collections.filter(({ key }) => key === undefined && argument.startsWith('source'));
  const count = wholes.reduce((sum, { group }) => sum + group.pending.length, documents.length);
  if (others.length || wholes.length < collections.length || count !== unknowns) return undefined;
  return documents.concat(wholes.flatMap(({ group }) => group.pending));
}
