import { isText } from '../../base/json/placeholder';
import { asciiLowerCase, isFreeText, spellAlike } from './fields';
import type { Rule } from './rule';

/** Longer than any host name or id, so that documents are not searched. */
const MAX_LENGTH = 320;
const WORD = /^[A-Za-z][\w-]{0,39}$/;
const HOST = String.raw`[\w*-]+(\.[\w-]+)+`;
/** Fields whose values ignore case, each with the form of such a value. */
const CASELESS: [field: RegExp, form: RegExp][] = [
  [
    /(^|_)(protocols?|type|mode|action|direction|tier|sku|level|severity|state|status|effect|format|algorithm|day|days|day_of_week|frequency|unit|location|region)$/,
    WORD,
  ],
  [/(^|_)(policy|access)$/, /^(allow|deny|permit|accept|drop|reject)$/i],
  [/(^|_)(host_?names?|hosts?|domains?|domain_names?|fqdns?)$/, new RegExp(`^${HOST}$`)],
  [/(^|_)(emails?|email_address(es)?)$/, new RegExp(`^[\\w.+-]+@${HOST}$`)],
  [/(^|_)(mac|mac_address(es)?|colou?r|thumbprints?(_list)?)$/, /^#?[\da-f:-]+$/i],
  [/(^|_)(ids?|guid|uuid)$/, /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i],
];
/** These hold a word of the user's own, or one that is compared with other text. */
const COMPARED =
  /(^|_)(event|detail|source|entity|resource|object|log|document|secret|custom|rpc|client|external|audience)_/;

export const letterCase: Rule = {
  id: 'letter-case',
  title: 'Only upper and lower case differ',
  explanation:
    'The value is a keyword such as TCP, a host name, an e-mail address or a hexadecimal id, and the service returns it in its own case.',
  assumption: 'The service ignores case here. Names, paths, keys and free text are never covered.',
  fix: 'Write the value as the service returns it.',
  covers(slot, { change, provider }) {
    const { before, after } = slot;
    if (!isText(before) || !isText(after) || before.length !== after.length || after.length > MAX_LENGTH)
      return undefined;
    if (!spellAlike(slot, asciiLowerCase) || isFreeText(slot)) return undefined;
    if (provider.ignoresCase?.(slot, change)) return 'likely-noise';
    const isCaseless = CASELESS.some(([field, form]) => field.test(slot.name) && form.test(String(slot.after)));
    return isCaseless && !COMPARED.test(slot.name) ? 'likely-noise' : undefined;
  },
};
