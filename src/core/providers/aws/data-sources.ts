import type { DataSourceKnowledge } from '../../engine/causes/types';
import { isDeferredDocument } from './documents/deferred';
import { predictorOf } from './documents/predict';
import { reads } from './reads';

export const dataSources: DataSourceKnowledge = {
  ...reads,
  alternativeTo(read, name) {
    if (!isDeferredDocument(read)) return undefined;
    return {
      text: `Write the policy with \`jsonencode({ Version = "2012-10-17", Statement = [...] })\` in place of ${name}. A function is never put off.`,
    };
  },
  readBehind: (change, input) => predictorOf(input).documentInText(change),
};
