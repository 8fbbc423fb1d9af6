import { member } from '../../base/json/value';
import type { Provider } from '../../engine/provider';
import { dataSources } from './data-sources';
import { dataStores } from './data-stores';
import { exposure } from './exposure';
import { findings } from './findings';
import { uncertainties } from './findings/uncertainties';
import { grantsOf } from './grants';
import { CATALOGUE } from './iam/catalogue';
import { iamIdentities } from './iam/identity';
import { judgePolicy } from './iam/judge';
import { AWS_POLICIES } from './iam/managed-policies';
import { network } from './network';
import { noise } from './noise';
import { arnOrId } from './rules/arn-or-id';
import { containerDefaults } from './rules/container-defaults';
import { emptyLifecycleFilter } from './rules/empty-lifecycle-filter';
import { eventPattern } from './rules/event-pattern';
import { firewallRules } from './rules/firewall-rules';
import { predictedInFragment, predictedSame, sameAccess } from './rules/same-access';

export const aws: Provider = {
  typePrefixes: ['aws'],
  schemas: { aws: 'aws' },
  tables: [CATALOGUE, AWS_POLICIES],
  rules: [
    sameAccess,
    predictedSame,
    predictedInFragment,
    containerDefaults,
    eventPattern,
    arnOrId,
    firewallRules,
    emptyLifecycleFilter,
  ],
  noise,
  dataSources,
  secrets: {
    freeFormAttributes: (type) => (type.startsWith('aws_waf') ? ['search_string', 'target_string'] : undefined),
    // The provider calls every parameter's value sensitive, though a plain one mostly holds the id of an image or a network.
    overMarked: ({ type, values }) =>
      type === 'aws_ssm_parameter' && /^String/.test(String(member(values, 'type'))) ? 'value' : undefined,
  },
  judgePolicy,
  grants: grantsOf,
  access: [iamIdentities, network],
  dataStores,
  exposure,
  findings,
  uncertainties,
};
