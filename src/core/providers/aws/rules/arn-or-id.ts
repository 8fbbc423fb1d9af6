import { stringAt } from '../../../base/json/value';
import { planIndex } from '../../../config/plan-index';
import { isFreeText, textsOf } from '../../../engine/rules/fields';
import type { Rule } from '../../../engine/rules/rule';
import { constantOf } from '../../../model/configuration';

const KEY_FIELD = /(^|_)(kms_\w*key\w*|key_id|key_arn|encryption_key)$/;
/** Fields that take an ARN or the last part of it, and what comes before that part. */
const TAKES_EITHER: [RegExp, string, string][] = [
  [KEY_FIELD, 'kms', 'key/'],
  // The short form of an alias keeps its `alias/`.
  [KEY_FIELD, 'kms', ''],
  [/^cluster$/, 'ecs', 'cluster/'],
  [/^task_definition$/, 'ecs', 'task-definition/'],
  [/^replicate_source_db$/, 'rds', 'db:'],
  [/^function_name$/, 'lambda', 'function:'],
  [/^event_bus_name$/, 'events', 'event-bus/'],
];
const ARN = /^arn:[\w-]+:([\w-]+):([\w-]*):(\d*):(.+)$/;

export const arnOrId: Rule = {
  id: 'arn-or-id',
  title: 'ARN instead of the id that it ends in',
  explanation: "One side is an ARN in the resource's own region, and the other is the id or name at its end.",
  assumption: "The bare id means the object in the resource's own account, and the ARN is in that account.",
  fix: 'Use the form that the provider stores, which is nearly always the ARN.',
  covers(slot, { change, input }) {
    const texts = change.provider === 'aws' ? textsOf(slot) : undefined;
    if (!texts) return undefined;
    const [long, short] = texts[0].startsWith('arn:') ? texts : texts.toReversed();
    const [, service, region, account, resource] = ARN.exec(long ?? '') ?? [];
    const isShortForm = TAKES_EITHER.some(
      ([field, owner, lead]) => service === owner && resource === lead + short && field.test(slot.name),
    );
    if (!isShortForm || isFreeText(slot)) return undefined;

    const [, , ownRegion, ownAccount = stringAt(change.before, 'owner_id')] =
      ARN.exec(stringAt(change.before, 'arn') ?? '') ?? [];
    const home =
      stringAt(change.after, 'region') || ownRegion || constantOf(planIndex(input).providerOf(change)?.get('region'));
    return region === home && (!ownAccount || ownAccount === account) ? 'likely-noise' : undefined;
  },
};
