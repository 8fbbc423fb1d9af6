import { toBase64 } from '@exodus/bytes/base64.js';
import { fromHex, toHex } from '@exodus/bytes/hex.js';
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { utf16fromString, utf16toString } from '@exodus/bytes/utf16.js';
import { utf8fromString, utf8fromStringLoose, utf8toString } from '@exodus/bytes/utf8.js';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { csvParseRows } from 'd3-dsv';
import { v5 as uuidV5 } from 'uuid';
import { openJsonAt } from '../../../base/json/parse';
import { skipSpace } from '../../../base/json/scan';
import { fromJson, toJsonText } from '../values/json';
import { typeOf } from '../values/types';
import { fail, list, object, STRING, string, unknown, type HclValue } from '../values/value';
import { nullable, reading, text, writing, type Functions, type HclFunction } from './define';

interface Charset {
  encode(value: string): Uint8Array;
  decode(bytes: Uint8Array): string;
}

const utf16 = (order: 'uint8-le' | 'uint8-be'): Charset => ({
  encode: (value) => utf16fromString(value, order) as Uint8Array,
  decode: (bytes) => utf16toString(bytes, order),
});

const CHARSETS = new Map<string, Charset>([
  ['UTF-8', { encode: utf8fromString, decode: utf8toString }],
  ['UTF-16LE', utf16('uint8-le')],
  ['UTF-16BE', utf16('uint8-be')],
  ['ISO-8859-1', { encode: latin1fromString, decode: latin1toString }],
]);

const UUID_NAMESPACES = new Map([
  ['dns', uuidV5.DNS],
  ['url', uuidV5.URL],
  ['oid', '6ba7b812-9dad-11d1-80b4-00c04fd430c8'],
  ['x500', '6ba7b814-9dad-11d1-80b4-00c04fd430c8'],
]);

/** For a library call that throws on the input that Terraform refuses. */
function orFail<T>(reason: string, run: () => T): T {
  try {
    return run();
  } catch {
    return fail(reason);
  }
}

/** Go skips line breaks, and is lenient about the unused bits of the last group. */
function bytesOf(base64: string): Uint8Array {
  const joined = base64.replace(/[\r\n]/g, '');
  if (joined.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(joined)) fail('the text is not base64');
  return latin1fromString(atob(joined));
}

function inCharset(run: (value: string, charset: Charset) => string): HclFunction {
  return reading(
    [text, text],
    (value, name) => {
      const charset = CHARSETS.get(name.toUpperCase());
      return charset
        ? orFail('the text does not fit the encoding', () => run(value, charset))
        : unknown('it uses a text encoding that Plansift lacks', STRING);
    },
    STRING,
  );
}

function hashing(hash: (bytes: Uint8Array) => Uint8Array, spell: (bytes: Uint8Array) => string): HclFunction {
  return reading([text], (value) => spell(hash(utf8fromStringLoose(value))), STRING);
}

function decodeJson(value: string): HclValue {
  const bytes = utf8fromStringLoose(value);
  const json = openJsonAt(bytes, skipSpace(bytes, 0));
  return 'faultAt' in json || skipSpace(bytes, json.end) < bytes.length
    ? fail('the text is not JSON')
    : fromJson(json.whole());
}

function decodeCsv(value: string): HclValue {
  const [header, ...rows] = csvParseRows(value.replaceAll('\r\n', '\n')).filter(
    (row) => row.length > 1 || row[0] !== '',
  );
  if (!header || new Set(header).size < header.length) fail('the header is not valid');
  if (rows.some(({ length }) => length !== header.length)) fail('a row has the wrong number of fields');
  const record = (row: string[]): HclValue => object(header.map((name, at) => [name, string(row[at] as string)]));
  return list(rows.map(record), typeOf(record(header)));
}

export const ENCODING_FUNCTIONS: Functions = {
  base64decode: reading(
    [text],
    (value) => orFail('the text is not base64 of UTF-8', () => utf8toString(bytesOf(value))),
    STRING,
  ),
  base64encode: reading([text], (value) => toBase64(utf8fromStringLoose(value)), STRING),
  base64sha256: hashing(sha256, toBase64),
  base64sha512: hashing(sha512, toBase64),
  csvdecode: reading([text], decodeCsv),
  jsondecode: reading([text], decodeJson),
  jsonencode: writing([nullable], toJsonText),
  md5: hashing(md5, toHex),
  sha1: hashing(sha1, toHex),
  sha256: hashing(sha256, toHex),
  sha512: hashing(sha512, toHex),
  textdecodebase64: inCharset((value, { decode }) => decode(bytesOf(value))),
  textencodebase64: inCharset((value, { encode }) => toBase64(encode(value))),
  urldecode: reading(
    [text],
    (value) => orFail('an escape is not valid', () => decodeURIComponent(value.replaceAll('+', ' '))),
    STRING,
  ),
  urlencode: reading(
    [text],
    (value) =>
      encodeURIComponent(utf8toString(utf8fromStringLoose(value)))
        .replace(/[!'()*]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`)
        .replaceAll('%20', '+'),
    STRING,
  ),
  uuidv5: reading(
    [text, text],
    (namespace, name) => {
      const hex = (UUID_NAMESPACES.get(namespace) ?? namespace).replace(/^urn:uuid:|[-{}]/gi, '');
      return orFail('the namespace is not a UUID', () => uuidV5(name, fromHex(hex)));
    },
    STRING,
  ),
};
