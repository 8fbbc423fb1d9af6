import { isKeptAsBytes } from './fields';
import type { Rule } from './rule';

export const yamlLayout: Rule = {
  id: 'yaml-layout',
  title: 'Same YAML, formatted differently',
  explanation:
    'Both texts parse to the same data, as YAML 1.1 and as 1.2. Only comments, quoting, indentation or key order differ.',
  assumption: 'Whatever reads the text parses it as YAML, and nothing takes a checksum of it.',
  fix: 'Pass the text through yamlencode(yamldecode(…)), or build it with yamlencode.',
  ignoresLayout(slot, subject, language) {
    return language === 'yaml' && !slot.secret && !isKeptAsBytes(slot, subject) ? 'likely-noise' : undefined;
  },
};
