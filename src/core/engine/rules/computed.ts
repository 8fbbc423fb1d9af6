import type { Rule } from './rule';

const FIX =
  'Stop the read from being deferred: drop the depends_on of its module, or take the reference through a local.';

/** These are applied to the finished tree: see `judge/computed.ts`. */
export const computedSame: Rule = {
  id: 'computed-same',
  title: 'Unknown in the plan, but comes out the same',
  explanation:
    'The value is "known after apply" in the plan. Computed from the source in the saved plan, and from known values alone, it is what it was. What the provider sets stays too, if no argument changes.',
  assumption: 'The saved plan is applied as it is.',
  fix: FIX,
};

export const assumedSame: Rule = {
  id: 'assumed-same',
  title: 'Unknown in the plan, but the same if data sources answer as before',
  explanation:
    'The value is "known after apply" because a data source is read during apply. Computed from the source in the saved plan and the last answer of that data source, it is what it was, and nothing in the plan could alter that answer.',
  assumption:
    'The data source answers as it did last time: with the same credentials, and nothing changed outside this plan.',
  fix: FIX,
};
