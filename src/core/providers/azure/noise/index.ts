import { unorderedLists } from '../../../engine/rules/list-order';
import type { NoiseKnowledge } from '../../../engine/rules/rule';
import { touchesTemplate } from '../../../engine/rules/update-acts';
import { defaultOf } from './defaults';
import { changesByItself } from './self-changing';

export const noise: NoiseKnowledge = {
  changesByItself,
  defaultOf,
  absoluteDnsNames: true,
  ignoresOrder: unorderedLists([
    [/^azurerm_firewall/, /(^|\.)(source|destination)_(addresses|ip_groups|ports|fqdns)$/],
    [/^azurerm_storage_management_policy$/, /^rule$/],
  ]),
  actsOnUpdate: ({ type }, sent) =>
    /^azurerm_(storage_blob|\w+_template_deployment)$/.test(type) ||
    (type.startsWith('azurerm_container_app') && touchesTemplate(sent)),
};
