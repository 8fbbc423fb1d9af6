/** What an attribute's, variable's or setting's name says about its value. */
import { isLocator, isStandIn, looksRandom, MIN_COPY_LENGTH } from './value-forms';

/**
 * How sure a name is to hold a credential. Under `password` any value is one. Under `token` a short value is not.
 * Under `hint`, as in `STRIPE_SECRET_LIVE` or `secrets`, only a value that looks random is.
 */
export type Suspicion = 'password' | 'token' | 'hint' | undefined;

/** A text is searched for credentials' names if it has one of these in it. */
export const CREDENTIAL_WORDS = [
  'pass',
  'pwd',
  'secret',
  'token',
  'key',
  'credential',
  'psk',
  'auth',
  '_pw',
  'pw"',
  '_pat',
];

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** After a credential's name, these still mean the credential. */
const QUALIFIERS =
  words(`value wo base b64 pem raw plain plaintext string text data json hash hashed sha md bcrypt openssh pkcs content old
  new current previous prod production staging dev test live`);

/** A name that ends in one of these tells of something, and is not the thing. */
const DESCRIPTIVE = words(`account action actions address age algorithm alias arn arns at bucket class cluster command
  count date days description digest dir domain driver duration enabled endpoint engine expiration expiry family field
  file filename fingerprint format from group host hostname id identifier ids image issuer kind label length location
  method mode name names namespace path period policy port prefix project protocol provider ref reference region
  repository resource role scope scopes service sid size source status suffix tag template thumbprint time timeout ttl
  type units uri url usage validity version versions zone`);

const KINDS_OF_SECRET_KEY = words(`access account admin api app application auth authentication authorization client
  encryption hmac ingestion instrumentation integration jwt licence license mac master preshared private routing sas secret service session shared
  sign signing storage subscription webhook write`);
const KINDS_OF_PUBLIC_TOKEN = words(`cancellation change client continuation creation http idempotency lock next page
  pagination sync update verification version`);
const KINDS_OF_NAMED_SECRET = words('cert certificate credentials existing key password pull tls token');
const SWITCHES = words('allow create disable enable generate has is manage proxy require reset skip use');

const LABELS = ['name', 'key', 'Name', 'Key', 'ParameterKey', 'parameter_name', 'header_name', 'header', 'kind'];
const LABELLED = words(
  'value Value ParameterValue parameter_value header_value value_string insecure_value data stringData',
);

/** In `{ name: "DB_PASSWORD", value: … }`, the label names the value. So does Kubernetes' `kind: Secret` its `data`. */
export const isLabel = (key: string): boolean => LABELS.includes(key);
export const isLabelled = (key: string): boolean => LABELLED.has(key);

function wordsOf(name: string): string[] {
  const spaced = name.slice(-120).replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})/g, '$1$2 ');
  return spaced.toLowerCase().match(/b64|[a-z]+/g) ?? [];
}

/** A `telling` name describes something, as `secret_arn` and `name` do. */
type Meaning = NonNullable<Suspicion> | 'labelled' | 'telling' | 'plain';

const MAX_REMEMBERED = 20_000;
const remembered = new Map<string, Meaning>();

function meaningOf(name: string): Meaning {
  let meaning = remembered.get(name);
  if (meaning === undefined) {
    const isTelling = isLabel(name) || DESCRIPTIVE.has(wordsOf(name).at(-1) ?? '');
    meaning = isLabelled(name) ? 'labelled' : isTelling ? 'telling' : (judgeName(name) ?? 'plain');
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(name, meaning);
  }
  return meaning;
}

export function isDescriptive(name: string): boolean {
  return meaningOf(name) === 'telling' && !/^key$/i.test(name);
}

export function suspicionOf(name: string): Suspicion {
  const meaning = meaningOf(name);
  return meaning === 'labelled' || meaning === 'telling' || meaning === 'plain' ? undefined : meaning;
}

function judgeName(name: string): Suspicion {
  // IAM's actions and condition keys, such as `secretsmanager:SecretId`, begin with their service.
  if (/^[a-z\d.-]+:(?:[A-Z]|sub$|aud$)/.test(name)) return undefined;
  const parts = wordsOf(name);
  while (parts.length > 1 && QUALIFIERS.has(parts.at(-1) as string)) parts.pop();
  const [last = '', previous = ''] = parts.toReversed();
  if (DESCRIPTIVE.has(last) || parts.includes('public') || parts.includes('kms')) return undefined;
  if (/(?:pass(?:word|wd|phrase|code)s?|^(?:admin|db|root|user)?pass|pwd|^pw)$/.test(last)) {
    return SWITCHES.has(parts[0] as string) ? 'hint' : 'password';
  }
  if (/tokens?$/.test(last)) return KINDS_OF_PUBLIC_TOKEN.has(previous) ? undefined : 'token';
  if (last.endsWith('secret')) return KINDS_OF_NAMED_SECRET.has(previous) ? 'hint' : 'token';
  if (
    /^(?:credentials?|psk)$/.test(last) ||
    /secret.?key.?base$|^(?:plaintext|secure)_value$|^secure_?json/i.test(name)
  )
    return 'token';
  const kindOfKey = /^(.*)keys?$/.exec(last)?.[1];
  if (kindOfKey !== undefined) {
    if (KINDS_OF_SECRET_KEY.has(kindOfKey || previous)) return 'token';
    // `STRIPE_KEY` in an environment is a credential. In attributes, `s3_key` and `hash_key` are not.
    return /^(?:primary|secondary)$/.test(previous) || /^(?!.*(?:S3|OBJECT|CACHE))[A-Z\d_]+_KEY$/.test(name)
      ? 'hint'
      : undefined;
  }
  const isHinted =
    /^(?:auth|authorization|pat)$/.test(last) || parts.some((part) => /^(?:password|secrets?|token)$/.test(part));
  return isHinted ? 'hint' : undefined;
}

/** Where a value stands: under which name, and what that name and those around it suggest. */
export interface NamedPlace {
  name: string;
  suspicion: Suspicion;
}

export const UNNAMED: NamedPlace = { name: '', suspicion: undefined };

/** For the member `key` of a map. */
export function suspicionOfMember<Holder>(
  parent: NamedPlace,
  key: string,
  map: Holder,
  labelsOf: (map: Holder) => string[],
): Suspicion {
  const own = meaningOf(key);
  if (own === 'labelled') return labelsOf(map).map(suspicionOf).find(Boolean) ?? parent.suspicion;
  if (own === 'telling') return undefined;
  // In a block that refers to a stored secret, `secret` is that secret's name.
  if (own !== 'plain') return key === 'secret' && /ref$|^secret|volume/i.test(parent.name) ? 'hint' : own;
  return parent.suspicion && (/(?:password|token|key)s$|data$/i.test(parent.name) ? parent.suspicion : 'hint');
}

const SETTINGS = words('true false yes no on off null none nil auto enabled disabled required optional undefined');
/** The word before the credential in an `Authorization` header, whichever the vendor. */
const AUTH_SCHEME = /^[A-Za-z-]{3,20} (?=\S{16})/;

export function isCredential(suspicion: Suspicion, text: string): boolean {
  if (!suspicion || text.trim() === '' || SETTINGS.has(text.toLowerCase())) return false;
  if (isStandIn(text) || isLocator(text) || /^--[a-z-]+$/.test(text)) return false;
  if (suspicion === 'hint') return looksRandom(text.replace(AUTH_SCHEME, ''));
  return suspicion === 'password' || text.length >= MIN_COPY_LENGTH;
}

/** For a list's item. In `["--password", "…"]`, the item before names it. */
export function placeOfItem(list: NamedPlace, previous: unknown): NamedPlace {
  if (typeof previous !== 'string' || previous[0] !== '-' || !/^--?[a-z][\w-]*$/.test(previous)) return list;
  return { name: previous, suspicion: suspicionOf(previous) ?? list.suspicion };
}
