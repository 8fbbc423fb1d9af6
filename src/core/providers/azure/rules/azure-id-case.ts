import { fieldOf } from '../../../engine/diff/slot';
import { asciiLowerCase, isFreeText, spellAlike } from '../../../engine/rules/fields';
import type { Rule } from '../../../engine/rules/rule';

const RESOURCE_ID = /^\/(subscriptions\/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|providers\/Microsoft\.\w+)(\/|$)/i;
/** A request body has no schema, but Resource Manager's own properties are in camel case and end in their kind. */
const ID_IN_BODY = /^body\.properties\.(?!.*(tags|[sS]ettings|[pP]arameters)\.)(\w+\.)*(id|[a-z]\w*Ids?)$/;

export const azureIdCase: Rule = {
  id: 'azure-id-case',
  title: 'Same Azure id, in other letter case',
  explanation: 'The two Resource Manager ids differ only in letter case, which Azure ignores.',
  assumption: 'The service that uses the id ignores case too. A few integrations do not.',
  fix: 'Spell the id, and the resource group in it, as Azure returns it; or refer to the resource and not to a literal id.',
  covers(slot, { change }) {
    const isAzure = change.provider.startsWith('az');
    const isGroupName = isAzure && slot.name === 'resource_group_name';
    const canonical = (text: string): string | undefined =>
      isGroupName || RESOURCE_ID.test(text) ? asciiLowerCase(text) : undefined;
    if (!spellAlike(slot, canonical)) return undefined;
    if (change.provider === 'azapi' && ID_IN_BODY.test(fieldOf(slot))) return 'likely-noise';
    if (isFreeText(slot)) return undefined;
    if (isAzure) return isGroupName ? 'likely-noise' : 'noise';
    // Another service may hand the id to Azure, or compare it.
    return /_ids?$/.test(slot.name) ? 'likely-noise' : undefined;
  },
};
