/**
 * The documents that an unknown policy probably takes, where no tie proves it. This only points at what to look at:
 * a wrong guess must never make a change look harmless.
 */
import { append, groupBy, oncePer, remember } from '../../../base/collections';
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { UNKNOWN } from '../../../base/json/placeholder';
import { isMap, member, valueAt, type Path, type Value } from '../../../base/json/value';
import { configAddress } from '../../../config/module-instance';
import { planIndex, type PlanIndex } from '../../../config/plan-index';
import { tells } from '../../../model/capabilities';
import { markedPaths } from '../../../model/change';
import type { Input, InputChange } from '../../../model/input';
import { policyKindAt } from '../policy-attributes';
import { DOCUMENT_TYPE, holdsPolicy, isDeferredDocument } from './deferred';
import { Feeds, type KnownDocument } from './feeds';
import { predictorOf } from './predict';

export interface LikelyPolicy {
  /** The statements of all the documents, as one policy. Unknown parts are `UNKNOWN`. */
  text: string;
  documents: string[];
  sensitive: boolean;
}

/** An unknown policy. */
interface Consumer {
  change: InputChange;
  path: Path;
  feeds: Feeds;
  likely?: { policy?: LikelyPolicy };
}

/** Weighing each document against each policy would take their product. */
const MOST_CANDIDATES = 30;

/** Nothing where a prediction has all of its statements, or no document is in sight. */
export function likelyPolicy(input: Input, change: InputChange, path: Path): LikelyPolicy | undefined {
  const prediction = predictorOf(input).predict(change, path);
  if (!prediction || ('text' in prediction && !hidesStatements(prediction.text))) return undefined;
  const consumer = consumersIn(input)
    .get(change)
    ?.find((each) => each.path.join() === path.join());
  if (!consumer) return undefined;
  const { deferred, known } = consumer.feeds;
  if ('text' in prediction && deferred.size + known.length === 1) return undefined;
  return (consumer.likely ??= { policy: merged(documentsOf(consumer.feeds, input)) }).policy;
}

function statementsIn(text: string): Value[] {
  return [member(parseEmbeddedJson(text)?.value, 'Statement') ?? []].flat();
}

function hidesStatements(text: string): boolean {
  return text.includes(UNKNOWN) && statementsIn(text).includes(UNKNOWN);
}

function rendered(document: InputChange, input: Input): KnownDocument | undefined {
  // Terraform 1.5 prints nothing for an unknown block, so in plan text a statement may seem to have no condition.
  if (tells(input).values === 'changed' && document.reason !== 'read_because_dependency_pending') return undefined;
  const prediction = predictorOf(input).render(document);
  return 'text' in prediction ? { ...prediction, name: document.address } : undefined;
}

function documentsOf({ deferred, known }: Feeds, input: Input): KnownDocument[] {
  return [...[...deferred].flatMap((document) => rendered(document, input) ?? []), ...known];
}

function merged(documents: KnownDocument[]): LikelyPolicy | undefined {
  if (documents.length === 0) return undefined;
  const statements = documents.flatMap(({ text }) => statementsIn(text)).map(withTemplatesUnknown);
  const Statement = [...new Map(statements.map((each) => [JSON.stringify(each), each])).values()];
  // One that only merges others, or only denies, is no place to look for a gain.
  const allowing = documents.filter(({ text }) => text.includes('"Allow"'));
  return {
    text: JSON.stringify({ Version: '2012-10-17', Statement }),
    documents: (allowing.length > 0 ? allowing : documents).map(({ name }) => name),
    sensitive: documents.some(({ sensitive }) => sensitive),
  };
}

/** AWS would refuse a resource that is no ARN, so it is a template that a function fills in on the way. */
function withTemplatesUnknown(statement: Value): Value {
  if (!isMap(statement) || statement.Resource === undefined) return statement;
  const Resource = [statement.Resource]
    .flat()
    .map((each) => (/^(arn:|\*|execute-api:)/.test(String(each)) ? each : UNKNOWN));
  return { ...statement, Resource };
}

/** Each document that no policy names goes to the likeliest of those that may take it. */
const consumersIn = oncePer((input: Input): Map<InputChange, Consumer[]> => {
  const index = planIndex(input);
  const consumers = input.changes.flatMap((change) =>
    (change.mode === 'managed' ? markedPaths(change.afterUnknown) : [])
      .filter((path) => holdsPolicy(change, path))
      .map((path): Consumer => ({ change, path, feeds: new Feeds(index).addArgument(change, path) })),
  );
  const documents = input.changes.filter(isDeferredDocument);
  const parts = documents.flatMap((document) => [...new Feeds(index).addDocument(document).deferred].slice(1));
  const taken = new Set([...parts, ...consumers.flatMap(({ feeds }) => [...feeds.deferred])]);
  const matcher = new Matcher(index, consumers);
  for (const document of documents.filter((each) => !taken.has(each)))
    for (const { feeds } of matcher.consumersOf(document)) feeds.addDocument(document);
  for (const consumer of consumers.filter(({ feeds }) => feeds.deferred.size === 0))
    for (const document of matcher.documentsOf(consumer)) consumer.feeds.addDocument(document);
  return groupBy(consumers, ({ change }) => change);
});

class Matcher {
  /** By the instances that they look up, by what the state says they depend on, or else by module instance. */
  readonly #candidates = new Map<InputChange[] | string, Consumer[]>();
  readonly #words = new Map<string, Set<string>>();

  constructor(
    readonly index: PlanIndex,
    consumers: Consumer[],
  ) {
    for (const consumer of consumers) {
      const { change, feeds } = consumer;
      const places = feeds.isOpen ? (index.recordedDependencies(change) ?? [`in ${change.module}`, 'anywhere']) : [];
      for (const place of [...feeds.lookups, ...places]) append(this.#candidates, place, consumer);
    }
  }

  consumersOf(document: InputChange): Consumer[] {
    const block = this.index.instancesOf(document);
    const at = (...places: (InputChange[] | string)[]): Consumer[] =>
      places.flatMap((place) => this.#candidates.get(place) ?? []);
    const near = at(block.pending, configAddress(block), `in ${document.module}`);
    const score = (consumer: Consumer): number => this.#score(consumer, document);
    const found = best(
      nearest(near, document, ({ change }) => change),
      score,
    );
    return found.length > 0
      ? found
      : best(
          nearest(at('anywhere'), document, ({ change }) => change),
          score,
        );
  }

  /** For a policy that shares its document with another. */
  documentsOf(consumer: Consumer): InputChange[] {
    const { change, feeds } = consumer;
    const recorded = (feeds.isOpen ? (this.index.recordedDependencies(change) ?? []) : [])
      .filter((address) => address.includes(`data.${DOCUMENT_TYPE}.`))
      .flatMap((address) => this.index.pendingNear(this.index.moduleAt(change.module), address, MOST_CANDIDATES));
    const documents = [...feeds.lookups, ...recorded.map(({ pending }) => pending)].flat();
    return best(
      nearest(documents, change, (each) => each),
      (document) => this.#score(consumer, document),
    );
  }

  /** Zero where the document is of another kind than the policy. */
  #score({ change, path }: Consumer, document: InputChange): number {
    const text = rendered(document, this.index.input)?.text;
    if (text === undefined || !fitsKind(text, policyKindAt(change.type, path, change.after))) return 0;
    const [old, words] = [this.#wordsOf(String(valueAt(change.before, path))), this.#wordsOf(text)];
    const shared = [...words].filter((word) => old.has(word)).length;
    const matches = [change.module === document.module, change.index === document.index, change.name === document.name];
    return 1 + matches.filter(Boolean).length + (2 * shared) / (old.size + words.size - shared);
  }

  #wordsOf(text: string): Set<string> {
    return remember(this.#words, text, () => new Set(text.match(/[^\s"{}[\],]{2,}/g)));
  }
}

/** Of very many, those in the same module instance and under the same key. */
function nearest<T>(items: T[], to: InputChange, changeOf: (item: T) => InputChange): T[] {
  const tests = [(each: T) => changeOf(each).module === to.module, (each: T) => changeOf(each).index === to.index];
  const few = tests.reduce((left, test) => {
    const fewer = left.length > MOST_CANDIDATES ? left.filter(test) : left;
    return fewer.length > 0 ? fewer : left;
  }, items);
  return few.slice(0, MOST_CANDIDATES);
}

function best<T>(items: T[], scoreOf: (item: T) => number): T[] {
  const scores = items.map(scoreOf);
  const highest = Math.max(...scores);
  return highest > 0 ? items.filter((_, at) => scores[at] === highest) : [];
}

function fitsKind(text: string, kind: string | undefined): boolean {
  const [namesPrincipals, assumesRole] = [/"(Not)?Principal":/.test(text), /"sts:AssumeRole/i.test(text)];
  if (!text.includes('"Effect"')) return true;
  if (kind === 'identity') return !namesPrincipals;
  if (kind === 'trust') return namesPrincipals && !/"(Not)?Resource":/.test(text);
  return kind !== 'resource' || (namesPrincipals && !assumesRole);
}
