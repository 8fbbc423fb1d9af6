import { parseEmbeddedJson } from '../../../base/json/embedded';
import type { Format } from './format';

export const json: Format = {
  language: 'json',
  read(text) {
    const parsed = parseEmbeddedJson(text);
    return parsed && !parsed.repeatsKey ? { value: parsed.value } : undefined;
  },
};
