import { member } from '../../base/json/value';
import type { Rule } from './rule';
import { sensitivityOnly } from './sensitivity-only';

const ACTS_ON_ANY_UPDATE =
  /^(helm_release|aws_s3_(bucket_)?object|google_storage_bucket_object|azurerm_storage_blob|aws_launch_template|aws_cloudformation_stack(_set)?|azurerm_\w+_template_deployment|google_cloudfunctions2?_function)$/;
const ASKS_FOR_MORE = ['publish', 'force_new_deployment'];

export const updateActs: Rule = {
  id: 'update-acts',
  title: 'The update itself does something',
  explanation:
    'Nothing that matters differs, but applying still acts: Helm runs its hooks, a new pod template restarts pods, or a new version is stored or published.',
  assumption: 'That side effect is harmless here.',
  fix: 'Remove the difference that causes the update.',
  judgesAction({ change, observed }, attributes) {
    // For a new mark alone, Terraform does not call the provider.
    const sent = attributes.filter(({ rule }) => rule !== sensitivityOnly.id);
    if (observed || change.actions.join() !== 'update' || !sent.length) return undefined;
    const rollsOut =
      /^(kubernetes|google_cloud_run|azurerm_container_app)/.test(change.type) &&
      sent.some(({ path }) => path.includes('template'));
    return rollsOut ||
      ACTS_ON_ANY_UPDATE.test(change.type) ||
      ASKS_FOR_MORE.some((flag) => member(change.after, flag) === true)
      ? 'likely-noise'
      : undefined;
  },
};
