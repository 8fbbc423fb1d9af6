/** What a resource or trust policy lets everyone do. */
import { covers, statementsOf, type ConditionTest, type LooseStatement } from '../statements';
import { wholeInternet } from './network';
import type { Exposure } from './types';

/** Condition keys that say who calls or from where, and that a stranger cannot choose. */
const NAMES_THE_CALLER =
  /^aws:(principal(?!type|tag|isaws)|source|userid|vpc)|:(calleraccount|dataaccesspoint(account|arn)|accesspointnetworkorigin|accessedviamounttarget|sub)$/;

export function policyExposures(text: string | undefined): Exposure[] {
  if (!text?.includes('*') && !text?.includes('NotPrincipal')) return [];
  const statements = statementsOf(text).filter(({ everyone }) => everyone);
  const denies = statements.filter((each) => !each.allows && each.tests.every(stopsStrangers));
  return statements
    .filter(({ allows, tests }) => allows && !tests.some(limitsCallers))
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

/** Whether a stranger can own something that matches: anyone can give a role of their own any name. */
function fitsAnyone(value: string): boolean {
  if (!value.startsWith('arn:')) return /^(o-|vpce?-)?\*$/.test(value);
  if (!value.includes('*')) return false;
  const [, , service, , account = '*', resource = '*'] = value.split(':');
  if (service === 's3' && account === '') return resource === '*';
  return account === '*' && (service === 'iam' || service === 'sts' || /^(\w+\/)?\*$/.test(resource));
}

function namesSomeCallers({ key, values }: ConditionTest): boolean {
  return NAMES_THE_CALLER.test(key) && !values.some(fitsAnyone) && wholeInternet(values).length === 0;
}

/** `IfExists` and `ForAllValues` hold for a caller who lacks the key. */
function limitsCallers(test: ConditionTest): boolean {
  if (test.key === 'aws:principalisawsservice') return test.operator === 'Bool' && test.values.join() === 'true';
  return !/Not|IfExists$|^ForAllValues|^Null$/.test(test.operator) && namesSomeCallers(test);
}

function stopsStrangers(test: ConditionTest): boolean {
  if (/^aws:(principalisawsservice|viaawsservice)$/.test(test.key)) return test.values.join() === 'false';
  return test.operator.includes('Not') && namesSomeCallers(test);
}
