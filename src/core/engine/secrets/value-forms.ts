/** What a value's form says about it. Masking too much hides real changes, so a guess at a secret is checked against these. */
import { decodeBase64 } from './find/base64';

/** Shorter values turn up everywhere by chance, so their copies are not looked for. */
export const MIN_COPY_LENGTH = 8;

/** Identifiers and stock phrases are short. Longer values skip the tests below. */
const MAX_ORDINARY_LENGTH = 2048;

const VOCABULARY = new Set(
  `administrator application attachment available bootstrap certificate cloudfront cloudwatch clusterip configuration
  container containers credentials database databases deployment description destination development disabled dynamodb
  elasticsearch encrypted encryption endpoint environment external ifnotpresent infrastructure instance internal
  kubernetes kube-system loadbalancer localhost management metadata microsoft monitoring namespace nodeport opensearch
  opentofu optional parameter password permissions platform postgres postgresql principal production protocol rabbitmq
  readonly readwrite replicas repository required resource resources security securestring sensitive sqlserver standard
  statement terraform undefined username variable aurora-mysql aurora-postgresql awscurrent allow deny * 2012-10-17
  2008-10-17 0.0.0.0/0 127.0.0.1 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 #!/bin/bash #!/bin/sh #cloud-config`.split(
    /\s+/,
  ),
);

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})$`);

const COMMONPLACE = anyOf(
  /(?:[a-z]{2}(?:-gov)?|asia|europe|australia|(?:north|south)america)-(?:north|south|east|west|central){1,2}-?\d(?:-?[a-f])?/,
  /(?:north|south|east|west|central){1,2}(?:us|europe|asia)\d?/,
  /[a-z][a-z\d-]+:(?:\*|(?:Assume|Batch|Create|Decrypt|Delete|Describe|Get|List|Pass|Put|Send|Update)[A-Za-z]*\*?)/,
  /[a-z\d-]+\.amazonaws\.com/,
  /arn:aws[a-z-]*:iam::aws:policy\/[\w/-]+/,
  /(?:application|text)\/[a-z.+-]+/,
  /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)/,
  /\d{1,4}0{4,}/,
  /--[a-z-]+/,
  /(?:ForA[a-z]+Values?:)?(?:String|Numeric|Date|Arn|IpAddress|NotIpAddress)(?:Not|Equals|Like|Less|Greater|Than|IgnoreCase|IfExists)*/,
  /(?<only>.)\k<only>*/,
);

/** Words and values that any infrastructure is full of. Even when marked, they are hidden only where they are marked. */
export function isCommonplace(text: string): boolean {
  return text.length < 256 && (VOCABULARY.has(text.toLowerCase()) || COMMONPLACE.test(text));
}

const LOCATOR = anyOf(
  /arn:[a-z-]+:\S*/,
  /(?:projects|organizations|folders|alias|\/subscriptions|\/providers)\/\S+/,
  /(?:acl|ami|eipalloc|eni|fs|i|igw|lt|nat|pcx|pl|rtb|sg|snap|subnet|tgw|vol|vpc|vpce)-(?:[\da-f]{8}|[\da-f]{17})/,
  /(?:[~.]|\.\.)?(?:\/[a-z._-][a-z\d._-]*)+\/?/,
  /[a-z][a-z\d+.-]*:\/\/[\w.-]+(?::\d+)?(?:\/(?:v\d+|[a-z._-]+))*\/?/,
  /(?:[a-z\d-]+\.)+(?:com|net|org|io|dev|cloud|internal|local)(?::\d+)?(?:\/[\w./:@-]*)?/,
);

/** It says where something is: an ARN, a cloud resource's id, a path, a host, an image or a bare URL. */
export function isLocator(text: string): boolean {
  return text.length < MAX_ORDINARY_LENGTH && LOCATOR.test(text);
}

const VARIABLE = /^(?:\$\$?\{.*\}|\$\(.*|\{\{.*|`.*|<[\w -]+>|%\w+%|\$[A-Z_][A-Z\d_]*|\$[a-z_]+|\$\d|\$env:\w+)$/;
const REFERENCE = anyOf(
  /\((?:sensitive|known|write-only|secret|old secret|new secret).*|\*+/,
  /(?:var|local|data|module|each|self|os|env|process|secrets)\.[\w.]+(?:[[(].*)?|[a-z]+_\w+\.[\w-]+\.\w+/,
  /@Microsoft\.KeyVault\(.*|(?:vault|ssm|secretsmanager|sm|op|ref\+\w+):\S*\/\S*|!(?:Ref|Sub|GetAtt) .*/,
  /https:\/\/[\w-]+\.vault\.azure\.net\/\S*/,
);

/** It stands for a value that comes from elsewhere, as `${TOKEN}` does. */
export function isStandIn(text: string): boolean {
  return text.length < MAX_ORDINARY_LENGTH && (REFERENCE.test(text) || (VARIABLE.test(text) && !looksRandom(text)));
}

/** A lower bar, for what stands inside a known secret: a long word in mixed case with a digit, but for `s3` or `ec2`. */
export function mayBeRandom(text: string): boolean {
  return looksRandom(text) || (/^(?=[a-z]{4,}\d)[a-z\d]{12,256}$/i.test(text) && /[a-z\d][A-Z]/.test(text));
}

/** Letters and digits mixed as no name mixes them. `s3BucketName` and `k8s-ec2-role` are not random. */
export function looksRandom(text: string): boolean {
  if (text.length < MIN_COPY_LENGTH || /\s/.test(text)) return false;
  const sample = text.slice(0, 256);
  if (sample.split(/[-_./:]/).every((word) => /^(?:[a-z]+\d{0,4}|[a-z\d]{0,4})$/.test(word))) return false;
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const turns = count(/[a-z](?=\d)|\d(?=[a-z])/gi);
  if (turns >= 3 || (turns > 0 && /[!#%&*?^]/.test(sample))) return true;
  return count(/[A-Z]/g) >= sample.length / 3 && count(/[a-z][A-Z]/g) >= Math.max(3, sample.length / 8);
}

export const MIN_GENERATED_LENGTH = 20;
const MAX_GENERATED_LENGTH = 1024;
/** How a stack's or a role's generated name begins. */
const TWO_WORDS = /(?:^|-)(?:(?=[A-Z][a-z]{0,3}[aeiouy]|[AEIOU])[A-Z][a-z]{2,}){2}/;

/**
 * A higher bar, for values that no name points to: capitals and small letters are mixed throughout, and form few
 * words. Hashes, commits and UUIDs have letters of one case, so they do not pass.
 */
export function looksGenerated(text: string, minLength = MIN_GENERATED_LENGTH): boolean {
  if (text.length < minLength || text.length > MAX_GENERATED_LENGTH || !/[A-Z]/.test(text)) return false;
  if (/\s|:\/\/|":/.test(text) || TWO_WORDS.test(text)) return false;
  const characters = text.replace(/[^A-Za-z\d]/g, '');
  const share = (pattern: RegExp, of = characters): number =>
    (of.match(pattern)?.join('').length ?? 0) / characters.length;
  if (characters.length < text.length / 2 || share(/[A-Z]/g) < 0.1 || share(/[a-z]/g) < 0.1) return false;
  if (share(/(?=[a-z]{0,4}[aeiou])[a-z]{4,}/g, text) >= 0.4) return false;
  const turns = share(/[a-z](?=[A-Z\d])|[A-Z](?=[a-z\d])|\d(?=[A-Za-z])/g);
  return turns >= (/\d/.test(text) ? 0.36 : 0.45) && !isLocator(text) && !isEncodedText(text);
}

/** What it holds is searched in its place. */
function isEncodedText(text: string): boolean {
  const decoded = text.length % 4 === 0 && decodeBase64(text);
  return typeof decoded === 'string' && /^[\s -~]+$/.test(decoded);
}

/** One random word in mixed case, a UUID, or a long hexadecimal number, perhaps after a vendor's short prefix. */
export function looksLikeKey(text: string): boolean {
  if (/^[A-Za-z\d]{16,}$/.test(text) && /[a-z][A-Z]/.test(text) && !TWO_WORDS.test(text) && looksRandom(text))
    return true;
  return /^(?:[a-z]{1,6}[-_])?(?:[\da-f]{32,128}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i.test(text);
}
