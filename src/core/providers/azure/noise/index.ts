import { unorderedLists } from '../../../engine/rules/list-order';
import type { NoiseKnowledge } from '../../../engine/rules/rule';
import { touchesTemplate } from '../../../engine/rules/update-acts';
import { defaultOf, isServiceDefault } from './defaults';
import { nonZeroDefaults } from './non-zero-defaults';
import { changesByItself } from './self-changing';

export const noise: NoiseKnowledge = {
  changesByItself,
  defaultOf,
  nonZeroDefaults,
  isServiceDefault,
  absoluteDnsNames: true,
  ignoresOrder: unorderedLists([
    [/^azurerm_firewall/, /(^|\.)(source|destination)_(addresses|ip_groups|ports|fqdns)$/],
    [/^azurerm_storage_management_policy$/, /^rule$/],
    [/^azuread_application$/, /^required_resource_access(\.resource_access)?$/],
  ]),
  actsOnUpdate: ({ type }, sent) =>
    /^azurerm_(storage_blob|\w+_template_deployment)$/.test(type) ||
    (type.startsWith('azurerm_container_app') && touchesTemplate(sent)),
};
