/** HCP Terraform and Terraform Enterprise. */
import { fieldOf } from '../../engine/diff/slot';
import type { Provider } from '../../engine/provider';
import { fieldsOnTypes } from '../../engine/rules/self-changing';

const isListed = fieldsOnTypes({
  last_used_at: 'tfe_scim_token',
  resource_count: 'tfe_workspace',
  updated_at: 'tfe_registry_gpg_key tfe_registry_provider tfe_stack',
});

export const tfe: Provider = {
  typePrefixes: ['tfe'],
  noise: { changesByItself: (slot, { type }) => (isListed(fieldOf(slot), type) ? 'noise' : undefined) },
};
