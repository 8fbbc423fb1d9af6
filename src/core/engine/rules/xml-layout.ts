import { isKeptAsBytes } from './fields';
import type { Rule } from './rule';

export const xmlLayout: Rule = {
  id: 'xml-layout',
  title: 'Same XML, indented differently',
  explanation: 'The two documents differ only in line ends and in the white space between elements.',
  assumption: 'Whatever reads the document ignores that white space, and the document is not signed.',
  fix: 'Indent the document as the service returns it.',
  ignoresLayout(slot, subject, language) {
    if (language !== 'xml' || slot.secret) return undefined;
    // A fragment keeps its policy in `value`, a name that elsewhere stands for bytes.
    if (!subject.change.type.endsWith('_policy_fragment') && isKeptAsBytes(slot, subject)) return undefined;
    if (/<(\w+:)?Signature[\s>]/.test(String(slot.after))) return undefined;
    return !slot.freeForm && slot.name.includes('xml') ? 'noise' : 'likely-noise';
  },
};
