/**
 * Who can present a token of an OIDC issuer. A shared issuer gives one to any of its customers, who choose their own
 * branches, environments, workspaces and mostly the audience. Only a claim that names the customer keeps others out.
 */
import { isUnseen } from '../../iam/policy';
import type { ConditionTest } from '../statements';
import { callerKeys, isFixed, keepsStrangersOut, type Confines, type FixesOwner, type OwnerKeys } from './strangers';

/**
 * AWS's list of shared issuers and its built-in ones, each with the claim that names the customer:
 * https://docs.aws.amazon.com/IAM/latest/UserGuide/id_roles_providers_oidc_secure-by-default.html
 */
const SHARED_ISSUERS: [issuer: RegExp, claim: string][] = [
  [/^(token\.actions|vstoken\.actions|oidc-configuration\.audit-log)\.githubusercontent\.com$/, 'sub'],
  [/^(gitlab\.com|agent\.buildkite\.com|app\.(eu\.)?terraform\.io|oidc\.codefresh\.io|scalr\.io)$/, 'sub'],
  [/^(studio\.datachain\.ai\/api|tokens\.cloud\.shisho\.dev|proidc\.upbound\.io)$/, 'sub'],
  [/^(api\.pulumi\.com\/oidc|sandboxes\.cloud|oidc\.vercel\.com)$/, 'aud'],
  [/^(cognito-identity(\.[\w-]+)?\.amazonaws\.com(\.cn)?|accounts\.google\.com)$/, 'aud'],
  [/^(graph\.facebook\.com|www\.amazon\.com)$/, 'app_id'],
  [/^sts\.windows\.net\/33e01921-4d64-4f8c-a055-5bdaffd5e33d$/, 'sts:rolesessionname'],
];

/** Names that are unique among an issuer's customers, or that begin with one. */
const OWNER =
  /^(terraform_)?(repo(sitory)?(_owner)?|owner|org(anization)?(_name|_slug)?|enterprise|account|team|actor|mcp|credentials|(namespace|project)_path|(job_)?workflow_ref|full_workspace|user_login|hd|(\w+_)?id)$/;

/** Like `acme`, `acme/*` or `acme:pipeline:*`, and not `acme*`. */
function startsWithWholeName(pattern: string): boolean {
  return isFixed(pattern) || /^[^*:/]+[:/]/.test(pattern);
}

/** A subject is an id, or labels and values like `repo:acme/app:ref:main`. An owner must come before any wildcard. */
function subjectFixesOwner(subject: string): boolean {
  const parts = subject.split(':');
  if (isFixed(subject) && (parts.length === 1 || /^https:|:[\da-f-]{32,}$/.test(subject))) return true;
  const at = parts.findIndex((part) => OWNER.test(part));
  return at >= 0 && isFixed(parts.slice(0, at).join()) && startsWithWholeName(parts.slice(at + 1).join(':'));
}

function claimFixesOwner(claim: string, customerClaim: string | undefined): FixesOwner | undefined {
  if (claim === 'sub') return subjectFixesOwner;
  if (claim === customerClaim) return isFixed;
  if (/(^|_)email$/.test(claim)) return (address) => isFixed(address.split('@')[1] ?? address);
  if (!OWNER.test(claim)) return undefined;
  return claim === 'terraform_full_workspace' ? subjectFixesOwner : startsWithWholeName;
}

/** An ARN that is known only after apply is that of the issuer whose claims are tested. */
function issuerOf(provider: string, tests: ConditionTest[]): string | undefined {
  const named = /:oidc-provider\/(.+)$/.exec(provider)?.[1];
  const tested = tests.map(({ key }) => key.slice(0, key.lastIndexOf(':'))).find((prefix) => prefix.includes('.'));
  const issuer = named && !isUnseen(named) ? named : isUnseen(provider) ? tested : provider;
  return issuer?.toLowerCase().replace(/\/$/, '');
}

/** The keys that name an owner in a request with a token of this federated principal. */
export function claimKeys(provider: string, tests: ConditionTest[]): OwnerKeys {
  const issuer = issuerOf(provider, tests);
  const customerClaim = SHARED_ISSUERS.find(([pattern]) => pattern.test(issuer ?? ''))?.[1];
  return (key) => {
    if (key === customerClaim) return isFixed;
    const split = key.lastIndexOf(':');
    const isClaim = key.slice(0, split).replace(/\/$/, '') === issuer;
    return isClaim ? claimFixesOwner(key.slice(split + 1), customerClaim) : callerKeys(key);
  };
}

export function confinesTokens(provider: string, tests: ConditionTest[]): Confines {
  if (provider.includes(':saml-provider/') || tests.some(({ key }) => key.startsWith('saml:'))) return true;
  const issuer = issuerOf(provider, tests);
  const confines = keepsStrangersOut(tests, claimKeys(provider, tests));
  if (SHARED_ISSUERS.some(([pattern]) => pattern.test(issuer ?? ''))) return confines;
  // A path names one customer or cluster. A bare host may be the company's own, or shared and not in the list.
  return confines === true || issuer?.includes('/') || 'unknown';
}
