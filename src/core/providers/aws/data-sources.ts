import type { DataSourceKnowledge } from '../../engine/causes/types';
import { DOCUMENT_TYPE, isDeferredDocument } from './documents/deferred';
import { predictorOf } from './documents/predict';

export const dataSources: DataSourceKnowledge = {
  neverNeedToWait: [DOCUMENT_TYPE, 'aws_caller_identity', 'aws_partition', 'aws_region'],
  alternativeTo(read, name) {
    if (!isDeferredDocument(read)) return undefined;
    return {
      text: `Write the policy with jsonencode({ Version = "2012-10-17", Statement = [...] }) in place of ${name}. A function is never put off.`,
    };
  },
  readBehind: (change, input) => predictorOf(input).documentInText(change),
};
