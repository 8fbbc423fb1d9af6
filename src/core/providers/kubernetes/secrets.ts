import { marksAnything, maskBelow } from '../../base/json/mask';
import { isText, isWithheld } from '../../base/json/placeholder';
import { member, stringAt } from '../../base/json/value';
import { holds, textsIn, type Holder } from '../../engine/secrets/gather/derived';
import type { Vault } from '../../engine/secrets/gather/vault';
import type { SecretKnowledge } from '../../engine/secrets/knowledge';

export const secrets: SecretKnowledge = {
  gather(holder, vault) {
    if (holder.type === 'helm_release') gatherHelmMetadata(holder, vault);
  },
};

const HELM_INPUTS = ['values', 'set', 'set_list', 'set_sensitive'];

/** A release's `metadata` merges all inputs into one document, so it goes whole: a short or ordinary secret would not be found in it. */
function gatherHelmMetadata({ values, masks }: Holder, vault: Vault): void {
  const echo = stringAt(values, 'metadata', 'values') ?? stringAt(values, 'metadata', 0, 'values');
  const isSecret = (name: string): boolean =>
    textsIn(member(values, name)).length > 0 && masks.some((mask) => marksAnything(maskBelow(mask, name)));
  if (holds(member(values, 'values'), isWithheld)) vault.keep(echo);
  else if (isText(echo) && HELM_INPUTS.some(isSecret)) vault.finder.add(echo);
}
