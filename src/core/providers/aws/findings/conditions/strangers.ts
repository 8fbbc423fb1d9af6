/**
 * Which conditions keep a stranger out. A stranger has an AWS account, and so chooses names, tags, headers, private
 * addresses and the like at will. A test confines the caller only if its key says whose the request is, and each of its
 * values fixes that owner. Any other test is one that a stranger can meet.
 */
import ipaddr from 'ipaddr.js';
import { isUnseen } from '../../iam/policy';
import { holdsWithoutKey, takesWildcards, type ConditionTest } from '../statements';

/** `unknown` where it turns on a value that the input does not show. */
export type Confines = boolean | 'unknown';

/** Takes a value whose only wildcard is `*`, and says whether no stranger can match it. */
export type FixesOwner = (pattern: string) => boolean;
export type OwnerKeys = (key: string) => FixesOwner | undefined;

export const isFixed: FixesOwner = (pattern) => !pattern.includes('*');

/** Resources whose id AWS makes up, so that it belongs to one owner whatever account the pattern allows. */
const GENERATED_ID =
  /^(execute-api:[a-z\d]+\/|cloudfront:distribution\/\w+$|kms:key\/[\w-]+$|[\w-]+:[\w-]+\/[a-z]+-[\da-f]{8,17}$)/;

function arnFixesOwner(pattern: string): boolean {
  if (isFixed(pattern)) return true;
  const [, , service, , account = '*', ...rest] = pattern.split(':');
  const resource = rest.join(':');
  // A bucket's name is unique among all accounts, and its ARN has no account.
  if (service === 's3' && /^[^*/]+$/.test(resource)) return true;
  if (service === 's3' && account === '') return /^[^*/]+\//.test(resource);
  return (account !== '' && isFixed(account)) || GENERATED_ID.test(`${service}:${resource}`);
}

/** S3 draws the same line between a company's range and the public. Nobody calls from a private range. */
function rangeFixesOwner(range: string): boolean {
  if (!ipaddr.isValidCIDR(range)) return true;
  const [address, bits] = ipaddr.parseCIDR(range);
  return bits >= (address.kind() === 'ipv4' ? 8 : 32) || address.range() === 'uniqueLocal';
}

const OWNER_KEYS: [key: RegExp, fixesOwner: FixesOwner][] = [
  [/:(principal|source|caller|vpce|dataaccesspoint|sourcevpcowner)account$|^aws:sourceowner$/, isFixed],
  [/^aws:(principal|source|vpce)orgid$|:sourcevpce?$/, isFixed],
  [/^aws:(principal|source|vpce)orgpaths$/, (path) => /(^|\/)ou?-[^*/]+(\/|$)/.test(path)],
  [
    /^aws:(principal|source|sourcevpc)arn$|:(\w*accesspoint|servicenetwork|source(function|instance))arn$/,
    arnFixesOwner,
  ],
  [/^aws:sourceip$/, rangeFixesOwner],
  // What follows the colon is a session's name, which its caller chooses.
  [/^aws:userid$/, (id) => isFixed(id.split(':')[0] ?? '')],
  [/^aws:principalservicename(slist)?$/, isFixed],
  [/^aws:principalisawsservice$|^elasticfilesystem:accessedviamounttarget$/, (value) => /^true$/i.test(value)],
];

export const callerKeys: OwnerKeys = (key) => OWNER_KEYS.find(([pattern]) => pattern.test(key))?.[1];

/** The resource's own account or organization. Any other variable comes from the caller's request. */
const OWNER_VARIABLE = /\$\{aws:resource(account|orgid|orgpaths)\}/gi;
const OWN_CALLER = /^aws:resource(account|orgid) \$\{aws:principal\1\}$/i;

/** Whether every value of the test fixes the owner, whichever way its operator turns. */
function namesOwners(test: ConditionTest, ownerKeys: OwnerKeys): Confines {
  const { key, values, operator } = test;
  if (values.length > 0 && values.every((value) => OWN_CALLER.test(`${key} ${value}`))) return true;
  const fixesOwner = ownerKeys(key);
  if (!fixesOwner || !operator || operator.family === 'null' || /^[<>]/.test(operator.relation)) return false;
  const patternOf = (value: string): string =>
    value
      .replace(/[*?]/g, takesWildcards(test) ? '*' : '_')
      .replace(OWNER_VARIABLE, 'o-own')
      .replace(/\$\{[^}]*\}/g, '*');
  const known = values.filter((value) => !isUnseen(value));
  return known.map(patternOf).every(fixesOwner) && (known.length === values.length || 'unknown');
}

/** For the tests of an Allow. */
export function keepsStrangersOut(tests: ConditionTest[], ownerKeys: OwnerKeys): Confines {
  const isDemanded = ({ key }: ConditionTest): boolean =>
    tests.some((other) => other.key === key && !holdsWithoutKey(other));
  const answers = tests.map((test) => !test.operator?.negated && isDemanded(test) && namesOwners(test, ownerKeys));
  return answers.includes(true) || (answers.includes('unknown') ? 'unknown' : false);
}

/** For the tests of a Deny: whether they all hold for every stranger. */
export function catchesStrangers(tests: ConditionTest[], ownerKeys: OwnerKeys): Confines {
  const answers = tests.map((test): Confines => {
    if (/^aws:(principalisawsservice|viaawsservice)$/.test(test.key)) return test.values.join() === 'false';
    return test.operator?.negated === true && holdsWithoutKey(test) && namesOwners(test, ownerKeys);
  });
  return !answers.includes(false) && (answers.includes('unknown') ? 'unknown' : true);
}
