/** Credentials that are known by their own form, or by the syntax around them. */
import { isStandIn, looksRandom } from '../looks';
import { isCredential, suspicionOf } from '../names';
import type { Span } from '../types';

interface Shape {
  /** Its last group is the secret. Without groups, all of it is. */
  pattern: RegExp;
  accepts?(secret: string, match: RegExpExecArray): boolean;
}

const TOKENS = [
  /A[KS]IA[A-Z\d]{16}\b/, // AWS
  /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}/,
  /gl(?:pat|rt|dt|ptt)-[\w-]{20,}/, // GitLab
  /xox[abeprs]-[A-Za-z\d-]{10,}|xapp-\d-[A-Za-z\d-]{10,}/, // Slack
  /[sr]k_(?:live|test)_[A-Za-z\d]{10,}|whsec_[A-Za-z\d+/]{20,}/, // Stripe
  /AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /sk-(?:ant-|proj-)[\w-]{20,}|sk-[A-Za-z\d]{32,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}/, // SendGrid
  /(?:npm|hf|dop_v1|shpat|glsa|dckr_pat)_[A-Za-z\d]{26}\w*|pypi-AgE[\w-]{30,}|dapi[\da-f]{32}/,
  /hv[sbr]\.[\w-]{24,}|[A-Za-z\d]{14}\.atlasv1\.[\w-]{30,}/, // Vault, HCP Terraform
  /AGE-SECRET-KEY-1[A-Z\d]{50,}/,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/, // JSON Web Token
];

const isLiteral = (secret: string): boolean => !isStandIn(secret);
const isNamed = (secret: string, [, name = '']: RegExpExecArray): boolean => isCredential(suspicionOf(name), secret);

/** A text in which this finds nothing has none of the shapes, which spares nearly all texts the full list. */
export const SHAPE_SIGN =
  /[@<]|--[a-zA-Z-]|\$(?:2[abxy]|[156y]|apr1|argon2)|hooks|sig=|Signature=|[Bb]earer |Basic |[Bb][Yy] '|(?:WORD|word) '| -[up]|A[KS]IA|gh[pousr]_|_pat_|gl(?:pat|rt|dt|ptt)-|xox|xapp-|k_(?:live|test)_|whsec_|AIza|ya29\.|GOCSPX|\bsk-|SG\.|(?:npm|hf|dop_v1|shpat|glsa)_|pypi-|dapi|hv[sbr]\.|atlasv1|AGE-SEC|eyJ/;

const SHAPES: Shape[] = [
  { pattern: new RegExp(`(?<![A-Za-z\\d])(?:${TOKENS.map(({ source }) => source).join('|')})`, 'dg') },
  // A private key that is cut short is hidden to the end of the text.
  { pattern: /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^]*?(?:-----END [A-Z\d ]{1,40}-----|$)/dg },
  { pattern: /\$(?:2[abxy]\$\d\d|[156y]|apr1|argon2i?d?)\$[\w./$=,+]{20,}/dg },
  { pattern: /:\/\/[^\s:/"']{0,200}:([^\s/"']{1,500})@/dg, accepts: isLiteral },
  { pattern: /:\/\/([\w-]{20,200})@/dg, accepts: looksRandom },
  { pattern: /:([^\s:"']{1,200})@tcp\(/dg, accepts: isLiteral },
  { pattern: /(?:hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks|\/webhookb2)\/([\w/@-]{20,})/dg },
  { pattern: /[?&;](?:sig|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{16,})/dg },
  { pattern: /\b(?:[Bb]earer|Basic) ([\w.~+/=-]{8,})/dg, accepts: (secret) => !/^[A-Z]?[a-z-]+\.?$/.test(secret) },
  { pattern: /\b(?:identified by|password) '([^'\n]{1,500})'/dgi, accepts: isLiteral },
  { pattern: /\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:"']{1,100}:([^\s"']+)/dg, accepts: isLiteral },
  {
    pattern: /\b(?:mysql\w{0,5}\b[^\n]{0,200}? -p|(?:login\b[^\n]{0,200}?|sshpass) -p )["']?([^\s"']+)/dg,
    accepts: isLiteral,
  },
  { pattern: /(?<![\w-])--([a-z][\w-]{1,60}) +["']?([^\s"'\\|<>;&-][^\s"']{0,4000})/dg, accepts: isNamed },
  { pattern: /<([\w.-]{1,60})>(?:<!\[CDATA\[)?([^<]{1,4000}?)(?:\]\]>)?<\//dg, accepts: isNamed },
];

export function findShapes(text: string, found: Span[]): void {
  if (!SHAPE_SIGN.test(text)) return;
  for (const { pattern, accepts } of SHAPES) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = match.indices?.at(-1) as [number, number];
      if (accepts?.(text.slice(start, end), match) ?? true) found.push({ start, end });
    }
  }
}
