/** Checks that a stranger's document has the shape of a Review, and a size that the views can draw. */
import * as v from 'valibot';
import { childrenOf, type DiffNode } from '../model/diff-tree';
import { isMap } from '../base/json/value';
import { Refusal } from '../base/refusal';
import { NODE_SCHEMAS, REVIEW_SCHEMA, UNKNOWN_NODE_SCHEMA } from './schema';
import type { Review } from '../model/review';

/** Room for a value at its nesting limit, with documents at theirs inside it. */
export const MAX_TREE_DEPTH = 640;
/** A tree's level is a node and its list of children. */
const MAX_NESTING = 2 * MAX_TREE_DEPTH + 8;
/** Each difference gets a path as long as it is deep, so a small document could otherwise fill the memory. */
const MAX_PATH_STEPS = 20_000_000;

const ASK_AGAIN = 'Ask the sender for it again, or open the plan itself.';

export function newerFormat(what: string): Refusal {
  return new Refusal(
    `This ${what} has a newer format than this Plansift reads (format 1). Update Plansift to open it.`,
  );
}

export function tooDeep(): Refusal {
  return new Refusal(`This review is nested too deeply: the limit is ${MAX_TREE_DEPTH} levels. ${ASK_AGAIN}`);
}

function damaged(cause: string): Refusal {
  return new Refusal(`This review is damaged or was edited: ${cause}. ${ASK_AGAIN}`);
}

/** Gives back the document itself, so that no field is lost. */
export function validateReview(document: unknown): Review {
  if (!isMap(document)) throw damaged('it is not a JSON object');
  if (typeof document.format === 'number' && document.format > 1) throw newerFormat('review');
  refuseDeepNesting(document);
  check(REVIEW_SCHEMA, document, () => '');
  const review = document as unknown as Review;
  checkTrees(review);
  return review;
}

function refuseDeepNesting(document: object): void {
  let level = [document];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_NESTING) throw tooDeep();
    level = level.flatMap((each) => Object.values(each).filter((value) => typeof value === 'object' && value !== null));
  }
}

/** The message names the place by the schema's own keys, and never the value. */
function check(schema: v.GenericSchema, value: unknown, within: () => string): void {
  const [issue] = v.safeParse(schema, value, { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const steps = (issue.path ?? []).filter(
    ({ origin, input, key }) => origin === 'value' || !Object.hasOwn(Object(input), String(key)),
  );
  const place = steps.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  throw damaged(`${place.slice(1)}${within()} is ${issue.input === undefined ? 'missing' : 'not valid'}`);
}

function checkTrees({ changes, rules, mutes = [] }: Review): void {
  let pathSteps = 0;
  changes.forEach(({ tree, floor }, index) => {
    const within = (): string => ` in the tree of changes[${index}]`;
    const checkRule = (rule: string | undefined): void => {
      if (rule !== undefined && !Object.hasOwn(rules, rule))
        throw damaged(`changes[${index}] names a rule that it does not explain`);
    };
    checkRule(floor.rule);
    let level: DiffNode[] = [tree];
    for (let depth = 0; level.length > 0; depth++) {
      if (depth > MAX_TREE_DEPTH) throw tooDeep();
      for (const node of level) {
        check(NODE_SCHEMAS.get(node.kind) ?? UNKNOWN_NODE_SCHEMA, node, within);
        checkRule(node.rule);
        if (node.muted !== undefined && node.muted >= mutes.length)
          throw damaged(`a node${within()} is muted by no rule`);
        if (node.verdict || node.status !== 'same') pathSteps += depth;
      }
      if (pathSteps > MAX_PATH_STEPS) throw new Refusal(`This review has too many differences to show. ${ASK_AGAIN}`);
      level = level.flatMap(childrenOf);
    }
  });
}
