import { isKeptAsBytes } from './fields';
import type { Rule } from './rule';

export const pemLayout: Rule = {
  id: 'pem-layout',
  title: 'Same certificate or key, wrapped differently',
  explanation: 'The same certificates or keys, in the same order. Only line ends, wrapping or a final newline differ.',
  assumption: 'Whatever reads the text decodes it as PEM.',
  fix: 'Keep the file with LF line ends, and trim or add the final newline as the service does, with chomp or trimspace.',
  ignoresLayout(slot, subject, language) {
    if (language !== 'pem' || slot.secret || isKeptAsBytes(slot, subject)) return undefined;
    return slot.freeForm ? 'likely-noise' : 'noise';
  },
};
