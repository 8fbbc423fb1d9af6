/** What a resource or trust policy lets everyone do. */
import type { Path } from '../../../base/json/value';
import type { Resource, Side } from '../../../engine/access/resource';
import { wholeInternet } from '../../../engine/findings/exposure/network';
import type { Exposure, PolicyExposures } from '../../../engine/findings/exposure/types';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { tells } from '../../../model/capabilities';
import type { Change } from '../../../model/review';
import { CATALOGUE, unfoldAction } from '../iam/catalogue';
import { documentAt, type PolicyDocument } from '../iam/identity/documents';
import { covers, statementsOf, type ConditionTest, type LooseStatement } from './statements';

/** Condition keys that say who calls or from where, and that a stranger cannot choose. */
const NAMES_THE_CALLER =
  /^aws:(principal(?!type|tag|isaws)|source|userid|vpc)|:(calleraccount|dataaccesspoint(account|arn)|accesspointnetworkorigin|accessedviamounttarget|sub)$/;

/** Anyone can get a token from these, for any audience. Only its other claims say whose it is. */
const OPEN_ISSUERS = ['token.actions.githubusercontent.com', 'gitlab.com', 'app.terraform.io'];

export function policyExposures(text: string | undefined): Exposure[] {
  if (!/\*|NotPrincipal|Federated/.test(text ?? '')) return [];
  const statements = statementsOf(text);
  const denies = statements.filter((each) => each.everyone && !each.allows && each.tests.every(stopsStrangers));
  return statements
    .filter((each) => each.allows && (each.everyone || each.federated.some(isOpenIssuer)))
    .filter(({ tests }) => !tests.some((test) => limitsCallers(test, tests)))
    .flatMap(requestsOf)
    .filter(
      ({ action, resource }) =>
        !denies.some((deny) => covers(deny.actions, action) && covers(deny.resources, resource)),
    );
}

function requestsOf({ actions, resources }: LooseStatement): Extract<Exposure, { kind: 'action' }>[] {
  return (actions.negated ? ['*'] : actions.patterns).flatMap((action) =>
    (resources.negated ? ['*'] : resources.patterns).map((resource) => ({ kind: 'action', action, resource }) as const),
  );
}

function isOpenIssuer(provider: string): boolean {
  return OPEN_ISSUERS.some((issuer) => provider.endsWith(`:oidc-provider/${issuer}`));
}

/** Whether a stranger can own something that matches: anyone can give a role of their own any name. */
function fitsAnyone(value: string): boolean {
  if (!value.startsWith('arn:')) return /^(o-|vpce?-|repo:|project_path:|organization:)?\*[*/:]*$/.test(value);
  if (!value.includes('*')) return false;
  const [, , service, , account = '*', resource = '*'] = value.split(':');
  if (service === 's3' && account === '') return resource === '*';
  return account === '*' && (service === 'iam' || service === 'sts' || /^(\w+\/)?\*$/.test(resource));
}

function namesSomeCallers({ key, values }: ConditionTest): boolean {
  const isClaim = OPEN_ISSUERS.some((issuer) => key.startsWith(`${issuer}:`) && key !== `${issuer}:aud`);
  return (isClaim || NAMES_THE_CALLER.test(key)) && !values.some(fitsAnyone) && wholeInternet(values).length === 0;
}

function limitsCallers(test: ConditionTest, all: ConditionTest[]): boolean {
  if (test.key === 'aws:principalisawsservice') return test.operator === 'Bool' && test.values.join() === 'true';
  if (/Not|^Null$/.test(test.operator) || !namesSomeCallers(test)) return false;
  // `IfExists` and `ForAllValues` hold for a caller who lacks the key, unless a `Null` test demands it.
  const demandsKey = ({ operator, key, values }: ConditionTest): boolean =>
    operator === 'Null' && key === test.key && values.join() === 'false';
  return !/IfExists$|^ForAllValues/.test(test.operator) || all.some(demandsKey);
}

function stopsStrangers(test: ConditionTest): boolean {
  if (/^aws:(principalisawsservice|viaawsservice)$/.test(test.key)) return test.values.join() === 'false';
  return test.operator.includes('Not') && namesSomeCallers(test);
}

export function inPolicies(resource: Resource): PolicyExposures | undefined {
  const paths = resource.change ? widenedPolicies(resource.change) : [];
  if (paths.length === 0) return undefined;
  const documentsOn = (side: Side): PolicyDocument[] => paths.map((path) => documentAt(resource, side, path));
  const [before, after] = [documentsOn('before'), documentsOn('after')];
  // Plan text does not print a policy that was sensitive.
  const isWithheld =
    tells(resource.unit.input).values === 'changed' &&
    before.some(({ text, sensitive }) => text === undefined && sensitive);
  return {
    before: isWithheld ? undefined : before.flatMap(({ text }) => policyExposures(text)),
    after: after.flatMap(({ text }) => policyExposures(text)),
    sensitive: after.some(({ sensitive }) => sensitive),
  };
}

function widenedPolicies({ policies = [] }: Change): Path[] {
  return policies
    .filter(
      ({ kind, access }) => (kind === 'resource' || kind === 'trust') && access !== 'same' && access !== 'narrower',
    )
    .map(({ path }) => path);
}

export function actionInWords(action: string, { tables }: JudgedUnit): string {
  const catalogue = tables.get(CATALOGUE);
  if (action === '*') return 'every action';
  const covered = catalogue ? unfoldAction(action, catalogue) : [];
  const name = covered.find((each) => each.name.toLowerCase() === action)?.name ?? action;
  return covered.length > 0 ? `${name} (${[...new Set(covered.map(({ level }) => level))].join(', ')})` : name;
}
