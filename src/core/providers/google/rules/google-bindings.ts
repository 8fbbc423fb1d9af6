import { isMap } from '../../../base/json/value';
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import { asciiLowerCase, spellAlike } from '../../../engine/rules/fields';
import { onlyRegroups, type Grouping } from '../../../engine/rules/regrouping';
import type { Rule, Subject } from '../../../engine/rules/rule';

/** E-mail addresses ignore case. Federated principals do not. */
function canonicalMember(text: string): string {
  return text.replace(/(?<=^(user|group|serviceAccount|domain):)[^[\]]*$/, asciiLowerCase);
}

const BINDINGS: Grouping = {
  granteeKeys: ['members'],
  granted({ condition, ...rest }) {
    const terms = isMap(condition) ? Object.entries(condition).filter(([, value]) => value) : [];
    return terms.length ? { ...rest, condition: Object.fromEntries(terms) } : rest;
  },
  grantee: (value) => (typeof value === 'string' ? canonicalMember(value) : value),
};

function isInPolicy({ document }: Slot, { change }: Subject): boolean {
  return document?.name === 'policy_data' && !document.freeForm && change.provider.startsWith('google');
}

export const googleBindings: Rule = {
  id: 'google-bindings',
  title: 'Same Google IAM bindings, grouped differently',
  explanation:
    'Each member holds the same role under the same condition. The bindings are only ordered, split or merged differently, or an e-mail address changes its case.',
  assumption: 'None.',
  fix: 'Build the policy with the google_iam_policy data source, with one binding for each role and condition, and addresses in lower case.',
  covers(slot, subject) {
    if (/^members?$/.test(slot.name) && /^google_\w+_iam_(binding|member)$/.test(subject.change.type))
      return spellAlike(slot, canonicalMember) ? 'noise' : undefined;
    if (!isInPolicy(slot, subject) || !/^bindings(\.|$)/.test(fieldOf(slot))) return undefined;
    let list = slot;
    while (list.parent && list.step !== 'bindings') list = list.parent;
    return onlyRegroups(list, slot, BINDINGS) ? 'noise' : undefined;
  },
  ignoresOrder: (slot, subject) => (isInPolicy(slot, subject) ? 'noise' : undefined),
};
