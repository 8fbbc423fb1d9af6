import { fromBase64 } from '@exodus/bytes/base64.js';
import { gunzip, isGzip } from '../../../base/inflate';
import { MAX_DOCUMENT_LENGTH, type Format } from './format';

const ENCODED_FIELD = /base64|b64|user_?data|custom_data/i;
/** Elsewhere a short word may be valid base64 by chance. */
const MIN_LENGTH_BY_SHAPE = 48;
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Text behind base64, or behind gzip and base64. */
export const encoded: Format = {
  language: 'text',
  read(text, name) {
    if (text.length % 4 !== 0 || text.length > 2 * MAX_DOCUMENT_LENGTH) return undefined;
    if (text.length < MIN_LENGTH_BY_SHAPE && (text.length < 8 || !ENCODED_FIELD.test(name))) return undefined;
    if (/[^A-Za-z0-9+/=]/.test(text)) return undefined;
    try {
      const bytes = fromBase64(text);
      const plain = isGzip(bytes) ? gunzip(bytes, MAX_DOCUMENT_LENGTH) : bytes;
      if (!plain) return undefined;
      const value = utf8.decode(plain);
      return /[^\P{Cc}\t\r\n]/u.test(value) ? undefined : { value, encoding: isGzip(bytes) ? 'gzip+base64' : 'base64' };
    } catch {
      return undefined;
    }
  },
};
