import { isKeptAsBytes } from './fields';
import type { Rule } from './rule';

const PROSE = /description|comment|message|notes?$|command/;

export const yamlLayout: Rule = {
  id: 'yaml-layout',
  title: 'Layout of YAML',
  explanation:
    'Both texts parse to the same data, as YAML 1.1 and as 1.2. Only comments, quoting, indentation or key order differ.',
  assumption: 'Whatever reads the text parses it as YAML, and nothing takes a checksum of it.',
  fix: 'Pass the text through yamlencode(yamldecode(…)), or build it with yamlencode.',
  ignoresLayout(slot, subject, language) {
    const isData = language === 'yaml' && !slot.secret && !PROSE.test(slot.name) && !isKeptAsBytes(slot, subject);
    return isData ? 'likely-noise' : undefined;
  },
};
