/** Credentials that are known by their own form, or by the syntax around them. */
import { isStandIn, looksRandom } from '../value-forms';
import { isCredential, suspicionOf } from '../names';
import type { Span } from '../types';
import { NAME_TRIGGER } from './assignments';
import { triggerFor, type Triggers } from './prefilter';

interface Shape {
  /** Every match has one of the trigger's fragments in it. */
  trigger: Triggers;
  /** Its last group is the secret. Without groups, all of it is. */
  pattern: RegExp;
  accepts?(secret: string, match: RegExpExecArray): boolean;
}

/** Each vendor's prefixes, and what follows them. */
const TOKENS: [prefixes: string, rest: RegExp][] = [
  ['AKIA ASIA', /[A-Z\d]{16}\b/], // AWS
  ['ghp_ gho_ ghu_ ghs_ ghr_ github_pat_', /\w{20,}/],
  ['glpat- glrt- gldt- glptt-', /[\w-]{20,}/], // GitLab
  ['xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xapp-', /\d[A-Za-z\d-]{10,}/], // Slack
  ['sk_live_ sk_test_ rk_live_ rk_test_ whsec_', /[A-Za-z\d]{10,}/], // Stripe
  ['AIza ya29. GOCSPX-', /[\w.-]{20,}/], // Google
  ['sk-ant- sk-proj- pypi-AgE dckr_pat_', /[\w-]{20,}/],
  ['sk- npm_ hf_ dop_v1_ shpat_ glsa_', /[A-Za-z\d]{30}\w*/],
  ['SG.', /[\w-]{16,64}\.[\w-]{16,}/], // SendGrid
  ['dapi', /[\da-f]{32}/], // Databricks
  ['hvs. hvb. hvr. atlasv1.', /[\w-]{24,}/], // Vault, HCP Terraform
  ['AGE-SECRET-KEY-1', /[A-Z\d]{50,}/],
  ['eyJ', /(?<![_-]eyJ)[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/], // JSON Web Token
];

const TOKEN = TOKENS.map(
  ([prefixes, rest]) => `(?:${prefixes.replaceAll('.', '\\.').replaceAll(' ', '|')})${rest.source}`,
);
const AT_TRIGGER = triggerFor('@');

const FLAG_P = triggerFor(' -p');
const STANDARD_INPUT = triggerFor('stdin', 'h-token');
const READS_CREDENTIAL = /--(?:(?:password-|token-)?stdin|with-token)\b/;
const ELEMENT = triggerFor('<');

/** One after the other, in a command that may go on over several lines. */
const inOneCommand = (first: RegExp, second: RegExp): RegExp =>
  new RegExp(String.raw`${first.source}(?:[^\n]|(?<=\\\r?)\n){0,400}?${second.source}`, 'dg');

const isLiteral = (secret: string): boolean => !isStandIn(secret);
const isNamed = (secret: string, [, name = '']: RegExpExecArray): boolean => isCredential(suspicionOf(name), secret);

const SHAPES: Shape[] = [
  {
    trigger: triggerFor(...TOKENS.flatMap(([prefixes]) => prefixes.split(' '))),
    pattern: new RegExp(`(?<![A-Za-z\\d])(?:${TOKEN.join('|')})`, 'dg'),
  },
  {
    // A private key that is cut short is hidden to the end of the text.
    trigger: triggerFor('-----'),
    pattern: /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^]*?(?:-----END [A-Z\d ]{1,40}-----|$)/dg,
  },
  { trigger: triggerFor('$'), pattern: /\$(?:2[abxy]\$\d\d|[156y]|apr1|argon2i?d?)\$[\w./$=,+]{20,}/dg },
  {
    trigger: AT_TRIGGER,
    pattern: /:\/\/[^\s:/"'[]{0,200}:(?!\d{1,5}[/?#,])([^\s/"']{1,500}|[^\s@"',]{1,100})@/dg,
    accepts: isLiteral,
  },
  { trigger: AT_TRIGGER, pattern: /:\/\/([\w-]{20,200})@/dg, accepts: looksRandom },
  { trigger: AT_TRIGGER, pattern: /:([^\s:"']{1,200})@tcp\(/dg, accepts: isLiteral },
  {
    trigger: triggerFor('hook'),
    pattern: /(?:hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks|\/webhookb2)\/([\w/@-]{20,})/dg,
  },
  { trigger: triggerFor('sig=', 'ure='), pattern: /[?&;](?:sig|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{16,})/dg },
  {
    trigger: triggerFor('bearer', 'basic', 'token'),
    pattern: /(?:\b[Bb]earer|\bBasic|(?<=^|[Aa]uthorization: )[Tt]oken) ([\w.~+/=-]{8,})/dg,
    accepts: (secret) => !/^[A-Z]?[a-z-]+\.?$/.test(secret),
  },
  {
    trigger: triggerFor("by '", "rd '"),
    pattern: /\b(?:identified by|password) '([^'\n]{1,500})'/dgi,
    accepts: isLiteral,
  },
  {
    trigger: triggerFor('curl'),
    pattern: inOneCommand(
      /\bcurl\b/,
      /\s(?:-[A-Za-z]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{1,100}:([^\s"']+)/,
    ),
    accepts: isLiteral,
  },
  { trigger: FLAG_P, pattern: inOneCommand(/\b(?:mysql|mariadb)\w{0,5}\b/, /\s-p["']?([^\s"']+)/), accepts: isLiteral },
  {
    trigger: FLAG_P,
    pattern: inOneCommand(/\b(?:login|sshpass|mongo\w{0,7})\b/, /\s-p ["']?([^\s"']+)/),
    accepts: isLiteral,
  },
  {
    trigger: triggerFor('-cli'),
    pattern: inOneCommand(/\b(?:redis|valkey)-cli\b/, /\s-a ["']?([^\s"']+)/),
    accepts: isLiteral,
  },
  {
    trigger: STANDARD_INPUT,
    pattern: inOneCommand(
      /\b(?:echo(?: -n)?|printf(?: ["']?%s(?:\\n)?["']?)?) ["']?([^\s"'|]{1,500})["']?[\s\\]{0,80}\|/,
      READS_CREDENTIAL,
    ),
    accepts: isLiteral,
  },
  { trigger: STANDARD_INPUT, pattern: inOneCommand(READS_CREDENTIAL, /<<< ?["']?([^\s"']+)/), accepts: isLiteral },
  { trigger: NAME_TRIGGER, pattern: /-pass(?:in|out|word)? ["']?pass:([^\s"']+)/dg, accepts: isLiteral },
  {
    trigger: triggerFor('chpasswd'),
    pattern: /\becho ["']?[\w-]{1,40}:([^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd/dg,
    accepts: isLiteral,
  },
  {
    trigger: triggerFor('To-Secure'),
    pattern: /ConvertTo-SecureString (?:-String )?["']([^"'\n]{1,200})/dgi,
    accepts: isLiteral,
  },
  {
    trigger: triggerFor('epass', 'rauth'),
    pattern: /(?<![\w])(?:requirepass|masterauth) "?([^\s"]+)/dg,
    accepts: isLiteral,
  },
  { trigger: triggerFor(' set '), pattern: /\bconfig(?:ure)? set ([\w./-]{1,60}) ["']?([^\s"']+)/dg, accepts: isNamed },
  {
    trigger: ELEMENT,
    pattern: /<([\w.-]{1,60})>(?:<!\[CDATA\[)?([^<]{1,4000}?)(?:\]\]>)?<\//dg,
    accepts: isNamed,
  },
  {
    trigger: ELEMENT,
    pattern: /<(?:name|key)>([\w.-]{1,100})<\/\w+>\s{0,200}<(?:value|string)>([^<]{1,4000})</dg,
    accepts: isNamed,
  },
];

export function findShapes(text: string, triggers: Triggers, found: Span[]): void {
  for (const { trigger, pattern, accepts } of SHAPES) {
    if (!(triggers & trigger)) continue;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = match.indices?.at(-1) as [number, number];
      if (accepts?.(text.slice(start, end), match) ?? true) found.push({ start, end });
    }
  }
}
