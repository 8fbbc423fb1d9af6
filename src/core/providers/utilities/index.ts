/** The providers that manage nothing remote. `terraform` is the built-in one. */
import { equalValues, member } from '../../base/json/value';
import type { Provider } from '../../engine/provider';
import { gatherCopy } from '../../engine/secrets/gather/derived';

export const utilities: Provider = {
  typePrefixes: ['terraform', 'null', 'random', 'local', 'tls', 'cloudinit', 'template'],
  schemas: { terraform: 'terraform', random: 'random', local: 'local', tls: 'tls' },
  noise: {
    // `output` repeats `input`. Where that shows no difference, its type changed or plan text left it out.
    unknownMeansChange: (slot, { type, before }) =>
      type === 'terraform_data' && equalValues(member(before, 'input'), member(slot.parent?.after, 'input')),
  },
  dataSources: {
    neverNeedToWait: ['cloudinit_config', 'template_cloudinit_config', 'template_file', 'tls_public_key'],
    argumentDefaults: { gzip: true, base64_encode: true, boundary: 'MIMEBOUNDARY' },
  },
  secrets: {
    importedBySecret: ['random_password', 'random_bytes'],
    gather(resource, collector) {
      if (resource.type === 'terraform_data') gatherCopy(resource, 'input', 'output', collector);
      if (resource.type === 'null_data_source') gatherCopy(resource, 'inputs', 'outputs', collector);
    },
  },
};
