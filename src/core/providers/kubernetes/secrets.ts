import { marksAnything, maskBelow } from '../../base/json/mask';
import { isText, isWithheld } from '../../base/json/placeholder';
import { member, stringAt } from '../../base/json/value';
import { holds, textsIn, type ResourceValues } from '../../engine/secrets/gather/derived';
import type { SecretCollector } from '../../engine/secrets/gather/collector';
import type { SecretKnowledge } from '../../engine/secrets/knowledge';

export const secrets: SecretKnowledge = {
  gather(resource, collector) {
    if (resource.type === 'helm_release') gatherHelmMetadata(resource, collector);
  },
};

const HELM_INPUTS = ['values', 'set', 'set_list', 'set_sensitive'];

/** A release's `metadata` merges all inputs into one document, so it goes whole: a short or ordinary secret would not be found in it. */
function gatherHelmMetadata({ values, masks }: ResourceValues, collector: SecretCollector): void {
  const echo = stringAt(values, 'metadata', 'values') ?? stringAt(values, 'metadata', 0, 'values');
  const isSecret = (name: string): boolean =>
    textsIn(member(values, name)).length > 0 && masks.some((mask) => marksAnything(maskBelow(mask, name)));
  if (holds(member(values, 'values'), isWithheld)) collector.keep(echo);
  else if (isText(echo) && HELM_INPUTS.some(isSecret)) collector.finder.add(echo);
}
