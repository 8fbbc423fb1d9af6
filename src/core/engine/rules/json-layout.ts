import { tells } from '../../model/capabilities';
import type { Slot } from '../diff/slot';
import { isKeptAsBytes, spellAlike } from './fields';
import type { Rule } from './rule';

const PARSED_BY_SERVICE =
  /json|definitions?$|policy|policies|pattern$|mappings$|schema$|settings$|document$|dashboard(_body)?$|properties$|configuration$/;
/** EventBridge fills these in before anything parses the text, so an escaped bracket is not a bracket. */
const TEMPLATE_PLACEHOLDER = /<[^<>\s"]+>/g;
const SCHEDULER_PLACEHOLDER = /<aws\.[\w.-]+>/g;

function keepsPlaceholders(slot: Slot): boolean {
  const placeholder = slot.name.includes('template') ? TEMPLATE_PLACEHOLDER : SCHEDULER_PLACEHOLDER;
  return spellAlike(slot, (text) => (text.match(placeholder) ?? []).sort().join());
}

export const jsonLayout: Rule = {
  id: 'json-layout',
  title: 'Same JSON, formatted differently',
  explanation: 'Both texts parse to the same JSON. Only white space, key order or escapes differ.',
  assumption:
    'Whatever reads the text parses it as JSON. Files, secrets, tags, variables, descriptions, arguments and scripts are never covered.',
  fix: 'Pass the text through jsonencode(jsondecode(…)), or build it with jsonencode.',
  ignoresLayout(slot, subject, language) {
    if (language !== 'json' || slot.secret || isKeptAsBytes(slot, subject)) return undefined;
    if (!keepsPlaceholders(slot)) return undefined;
    // Plan text prints what it parsed, so it cannot show a repeated key or a rounded number.
    const isProven =
      slot.facts && !slot.freeForm && tells(subject.input).values !== 'changed' && PARSED_BY_SERVICE.test(slot.name);
    return isProven ? 'noise' : 'likely-noise';
  },
};
