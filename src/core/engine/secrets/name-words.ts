/** What the words of an attribute's, variable's or setting's name say about its value. */

/**
 * Which values count as a credential under a name, from all to few:
 * - `password`: any value;
 * - `token`: any but a short one;
 * - `hint`, as in `STRIPE_SECRET_LIVE` or `secrets`: one that looks random;
 * - `key`, as in `maps_key` or `salt`: one that looks generated, or like a key;
 * - `generated`, as in `environment` or `SECRET_ID`: only one that looks generated.
 */
export const SUSPICIONS = ['password', 'token', 'hint', 'key', 'generated'] as const;
export type Suspicion = (typeof SUSPICIONS)[number] | undefined;

/** A text is searched for credentials' names if it has one of these in it. */
export const CREDENTIAL_WORDS = 'pass pwd pswd secret token tkn key cred psk auth salt pepper _pw pw" _pat'.split(' ');
export const CREDENTIAL_WORD = new RegExp(CREDENTIAL_WORDS.join('|'), 'i');

export const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** After a credential's name, these still mean the credential. */
const QUALIFIERS =
  words(`value wo base b64 pem raw plain plaintext str string text data json hash hashed sha md bcrypt openssh pkcs content old
  new current previous prod production staging dev test live v`);

/** A name that ends in one of these describes something, and does not hold it. */
const DESCRIPTIVE = words(`account action actions address age algorithm alias arn arns at bucket class cluster command
  count date days description digest dir domain driver duration enabled endpoint engine expiration expiry family field
  file filename fingerprint format from group host hostname id identifier ids image issuer kind label length location
  method mode name names namespace path period policy port prefix project protocol provider ref reference region
  repository resource role scope scopes service sid size source status suffix tag template thumbprint time timeout ttl
  type units uri url usage validity version versions zone`);

/** What stands under these looks generated, and is no secret. */
export const IDENTIFYING = words(`arn checksum commit digest etag fingerprint hash id identifier ids integrity kid md
  name nonce pub public publishable revision sha thumbprint uid verification version`);

const KINDS_OF_SECRET_KEY = words(`access account admin api app application auth authentication authorization client
  encryption hmac ingestion instrumentation integration jwt licence license mac master preshared private routing sas secret service session shared
  sign signing storage subscription webhook write`);
const KINDS_OF_PLAIN_KEY = words(`bucket cache config file foreign hash idempotency index label lookup object partition
  range row s site sort state tag topology`);
const KINDS_OF_PUBLIC_TOKEN = words(`cancellation change client continuation creation http idempotency lock next page
  pagination sync update verification version`);
const KINDS_OF_NAMED_SECRET = words('cert certificate credentials existing key password pull tls token');
const SWITCHES = words('allow create disable enable generate has is manage proxy require reset skip use');

const PASSWORD =
  /(?:pass(?:word|wd|phrase|code)s?|^(?:admin|auth|bind|db|key|require|root|ssh|store|user)?pass|pwd|ps?swd|^ps?w)$/;
const TOKEN = /(?:tokens?|^tkn|secrets?|^cred(?:ential)?s?|^psk)$/;
/** These say less than a password's or a token's name does. */
const HINTS = words('auth authorization pat');
const KEY_MATERIAL = words(
  'bearer cookie dsn hmac jwt licence license otp pepper priv salt sas seed sig signature signing sk totp webhook',
);
/** Places for whatever a program needs to start, to connect or to be let in. */
const FREE_FORM = words(`args arguments code community config configuration conn connection env environment header
  headers login metadata options parameter parameters properties set setting settings variable variables vars`);

export function wordsOf(name: string): string[] {
  const spaced = name.slice(-120).replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})/g, '$1$2 ');
  return spaced.toLowerCase().match(/b64|[a-z]+/g) ?? [];
}

export interface Meaning {
  suspicion: Suspicion;
  /** It describes something, as `secret_arn` does, so the names around it cast no suspicion on its value. */
  describes: boolean;
}

export function meaningOfName(name: string): Meaning {
  const all = wordsOf(name);
  const describes = DESCRIPTIVE.has(all.at(-1) ?? '');
  // IAM's actions and condition keys, such as `secretsmanager:SecretId`, begin with their service.
  if (/^[a-z\d.-]+:(?:[A-Z]|sub$|aud$)/.test(name)) return { suspicion: undefined, describes };
  if (all.some((word) => /^(?:public|publishable|kms)$/.test(word))) return { suspicion: undefined, describes: true };

  const parts = [...all];
  while (parts.length > 1 && QUALIFIERS.has(parts.at(-1) as string)) parts.pop();
  if (DESCRIPTIVE.has(parts.at(-1) ?? '')) return { suspicion: underDescriptiveName(parts), describes };
  if (parts.at(-1) === 'key' && KINDS_OF_PLAIN_KEY.has(parts.at(-2) ?? ''))
    return { suspicion: undefined, describes: true };
  const suspicion = byLastWord(parts, name) ?? byAnyWord(parts);
  if (suspicion) return { suspicion, describes };
  if (IDENTIFYING.has(all.at(-1) ?? '')) return { suspicion, describes: true };
  const isFreeForm = FREE_FORM.has(parts.at(-1) ?? '') || /^[A-Z][A-Z\d_]+$|^[Xx]-/.test(name);
  return { suspicion: isFreeForm ? 'generated' : undefined, describes };
}

function byLastWord(parts: string[], name: string): Suspicion {
  const [last = '', previous = ''] = parts.toReversed();
  if (PASSWORD.test(last)) return SWITCHES.has(parts[0] as string) ? 'hint' : 'password';
  if (/(?:tokens?|^tkn)$/.test(last)) return KINDS_OF_PUBLIC_TOKEN.has(previous) ? undefined : 'token';
  if (last.endsWith('secret')) return KINDS_OF_NAMED_SECRET.has(previous) ? 'hint' : 'token';
  if (/^(?:credentials?|psk)$/.test(last)) return 'token';
  if (/secret.?key.?base$|^(?:plaintext|secure)_value$|^secure_?json/i.test(name)) return 'token';
  if (!/keys?$/.test(last)) return HINTS.has(last) ? 'hint' : undefined;
  if (isCredentialWord(last, parts.length - 1, parts)) return 'token';
  return /^(?:primary|secondary)$/.test(previous) || /^(?!.*(?:S3|OBJECT|CACHE))[A-Z\d_]+_KEY$/.test(name)
    ? 'hint'
    : undefined;
}

function byAnyWord(parts: string[]): Suspicion {
  if (parts.some(isCredentialWord)) return 'hint';
  return parts.some((word) => /keys?$/.test(word) || KEY_MATERIAL.has(word)) ? 'key' : undefined;
}

/** `SECRET_ID` mostly names a stored secret, and sometimes is one. `token_client_id` is an id. */
function underDescriptiveName(parts: string[]): Suspicion {
  const at = parts.findLastIndex(isCredentialWord);
  if (at < 0 || (/^ids?$/.test(parts.at(-1) as string) && at !== parts.length - 2)) return undefined;
  // To log in with a role, a secrets manager hands out a UUID that it calls the secret id.
  return /(?:role|vault) secret id$/.test(parts.join(' ')) ? 'key' : 'generated';
}

function isCredentialWord(word: string, at: number, parts: string[]): boolean {
  const previous = parts[at - 1] ?? '';
  const kindOfKey = /^(.*)keys?$/.exec(word)?.[1];
  if (kindOfKey !== undefined) return KINDS_OF_SECRET_KEY.has(kindOfKey || previous);
  return PASSWORD.test(word) || (TOKEN.test(word) && !(word.includes('token') && KINDS_OF_PUBLIC_TOKEN.has(previous)));
}
