import type { Provider } from '../../engine/provider';
import { access } from './access';
import { dataStores } from './data-stores';
import { exposure } from './exposure';
import { noise } from './noise';
import { bigquerySchema } from './rules/bigquery-schema';
import { googleBindings } from './rules/google-bindings';
import { googleLink } from './rules/google-link';

export const google: Provider = {
  typePrefixes: ['google'],
  schemas: { google: 'google', 'google-beta': 'google' },
  rules: [bigquerySchema, googleBindings, googleLink],
  noise,
  dataSources: {
    neverNeedToWait: [
      'client_config',
      'client_openid_userinfo',
      'compute_regions',
      'compute_zones',
      'iam_policy',
      'netblock_ip_ranges',
    ].map((name) => `google_${name}`),
    writers: { google_project: /^google_(project|billing_project_info)$/ },
  },
  secrets: { freeFormAttributes: (type) => (type.endsWith('_url_map') ? ['exact_match'] : undefined) },
  access,
  dataStores,
  exposure,
};
