/** The providers that manage nothing remote. `terraform` is the built-in one. */
import { equalValues, member } from '../../base/json/value';
import type { Provider } from '../../engine/provider';
import { gatherCopy } from '../../engine/secrets/gather/derived';

export const utilities: Provider = {
  typePrefixes: ['terraform', 'null', 'random', 'local', 'tls'],
  schemas: { terraform: 'terraform', random: 'random', local: 'local', tls: 'tls' },
  noise: {
    // `output` repeats `input`. Where that shows no difference, its type changed or plan text left it out.
    unknownMeansChange: (slot, { type, before }) =>
      type === 'terraform_data' && equalValues(member(before, 'input'), member(slot.parent?.after, 'input')),
  },
  secrets: {
    importedBySecret: ['random_password', 'random_bytes'],
    gather(holder, vault) {
      if (holder.type === 'terraform_data') gatherCopy(holder, 'input', 'output', vault);
      if (holder.type === 'null_data_source') gatherCopy(holder, 'inputs', 'outputs', vault);
    },
  },
};
