import { anyAncestor } from '../diff/slot';
import { isUserData, spellAlike } from './fields';
import type { Rule } from './rule';

/** Text that people read, or that a service parses as a language in which a final newline means nothing. */
const TRIMMED =
  /(^|_)(description|comment|message|notes?|summary|documentation|query|expression|statement|condition|rule|sql|css|public_key)$/;

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  return text.slice(0, end);
}

export const finalNewline: Rule = {
  id: 'final-newline',
  title: 'Only a final newline differs',
  explanation: 'A heredoc or a file ends in a newline, and the service trims it from a description, a query or a rule.',
  assumption: 'Nothing takes the text byte for byte. Secrets, files, scripts, variables and tags are never covered.',
  fix: 'Wrap the text in chomp(…).',
  covers(slot) {
    if (slot.freeForm || slot.secret || !TRIMMED.test(slot.name) || isUserData(slot)) return undefined;
    // Without a schema, only a block tells an argument from a key of a map.
    const mayBeInMap =
      !slot.facts && anyAncestor(slot, ({ step, after }) => typeof step === 'string' && !Array.isArray(after));
    return !mayBeInMap && spellAlike(slot, withoutFinalNewlines) ? 'likely-noise' : undefined;
  },
};
