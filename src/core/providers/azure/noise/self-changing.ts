/** Read-only fields that move with time, with use or with every write. */
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import type { NoiseVerdict } from '../../../engine/rules/rule';
import { fieldsOnTypes } from '../../../engine/rules/self-changing';
import type { InputChange } from '../../../model/input';

const isListed = fieldsOnTypes({
  gateway_manager_etag: 'azurerm_express_route_circuit_peering',
  last_output_time: 'azurerm_stream_analytics_job_schedule',
  last_seen_date_time: 'azurerm_automation_hybrid_runbook_worker',
  last_updated_time_utc: 'azurerm_sentinel_threat_intelligence_indicator',
  next_execution_time: 'azurerm_mssql_managed_instance_start_stop_schedule',
  next_run_action: 'azurerm_mssql_managed_instance_start_stop_schedule',
  number_of_record_sets: 'azurerm_dns_zone azurerm_private_dns_zone',
  time_modified: 'azurerm_application_insights_analytics_item',
  total_core_count: 'azurerm_arc_kubernetes_cluster azurerm_arc_kubernetes_provisioned_cluster',
  total_node_count: 'azurerm_arc_kubernetes_cluster azurerm_arc_kubernetes_provisioned_cluster',
});

export function changesByItself(slot: Slot, { type }: InputChange): NoiseVerdict | undefined {
  return isListed(fieldOf(slot), type) ? 'noise' : undefined;
}
