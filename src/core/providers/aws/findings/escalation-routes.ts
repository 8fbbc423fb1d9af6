/** Administrator access, and the permissions that are known to lead to it when they apply to every role, user or policy. */
import { matchesWildcard } from '../../../base/wildcard';
import { covers, statementsOf, type ConditionTest, type LooseStatement } from './statements';
import { inWords } from '../../../engine/findings/wording';

export const ADMINISTRATOR = '*';

const ACTIONS_BY_TARGET = {
  role: 'iam:PassRole iam:AttachRolePolicy iam:PutRolePolicy iam:UpdateAssumeRolePolicy iam:DeleteRolePermissionsBoundary sts:AssumeRole',
  user: 'iam:AttachUserPolicy iam:PutUserPolicy iam:CreateAccessKey iam:CreateLoginProfile iam:UpdateLoginProfile iam:DeleteUserPermissionsBoundary',
  group: 'iam:AttachGroupPolicy iam:PutGroupPolicy iam:AddUserToGroup',
  policy: 'iam:CreatePolicyVersion iam:SetDefaultPolicyVersion',
};

const ROUTES = Object.entries(ACTIONS_BY_TARGET).flatMap(([target, actions]) =>
  actions.split(' ').map((action) => ({ action, lowerCase: action.toLowerCase(), target })),
);

const allowing = (action: string): string =>
  JSON.stringify({ Statement: { Effect: 'Allow', Action: action, Resource: '*' } });
const AWS_POLICIES = new Map([
  ['AdministratorAccess', allowing('*')],
  ['IAMFullAccess', allowing('iam:*')],
]);

/** What matters here of one of AWS's managed policies, whose text no plan holds. */
export function awsPolicyText(arn: string): string | undefined {
  return AWS_POLICIES.get(/^arn:[^:]+:iam::aws:policy\/(.+)$/.exec(arn)?.[1] ?? '');
}

/** These say how the holder must call, and leave open what the call may do. Any other condition may close the route. */
const ABOUT_THE_CALL =
  /^aws:(multifactorauth|sourceip|sourcevpc|securetransport|currenttime|epochtime|requestedregion|viaawsservice)/;

/** A role that is passed to one of these runs code of the holder's choice. */
const RUN_CODE = ['ec2', 'lambda', 'ecs-tasks', 'cloudformation', 'codebuild', 'glue', 'sagemaker'];
const PASS_ANY_ROLE = 'iam:PassRole';
const PASS_TO_RUN_CODE = 'iam:PassRole to a service that runs code';

/** These need no wildcard: it is enough that a user may do them to itself. */
const WRITE_USER_POLICIES = ['iam:AttachUserPolicy', 'iam:PutUserPolicy'];
const WRITE_OWN_POLICIES = 'the right to write its own policies';
const OWN_USER = '${aws:username}';
/** A name that no policy would spell, so a pattern that covers it covers every name. */
const ANY_NAME = '\u0001';

function admitsRunningCode({ operator, key, values }: ConditionTest): boolean {
  if (key !== 'iam:passedtoservice' || operator.includes('Not')) return false;
  return values.some((value) => RUN_CODE.some((service) => matchesWildcard(value, `${service}.amazonaws.com`)));
}

/** Spares most policies the parsing. */
const MAY_HOLD_A_ROUTE = /"(iam|sts):|"[^":]*[*?][^"]*"|NotAction|\\u/i;

/** The actions that these policies, held together, allow on every target; `ADMINISTRATOR` first. */
export function routesOf(texts: string[]): string[] {
  if (!texts.some((text) => MAY_HOLD_A_ROUTE.test(text))) return [];
  const statements = texts.flatMap(statementsOf);
  const aboutTheCall = ({ key }: { key: string }): boolean => ABOUT_THE_CALL.test(key);
  const allows = statements.filter((each) => each.allows && each.tests.every(aboutTheCall));
  const denies = statements.filter((each) => !each.allows && !each.tests.some(aboutTheCall));
  const opens = (some: LooseStatement[], action: string, target: string, name = ANY_NAME): boolean => {
    const applies = (statement: LooseStatement): boolean =>
      covers(statement.actions, action) && coversTarget(statement, target, name);
    return some.some(applies) && !denies.some(applies);
  };
  const open = ROUTES.filter(({ lowerCase, target }) => opens(allows, lowerCase, target)).map(({ action }) => action);
  const passing = statements.filter(
    (each) => each.allows && each.tests.every((test) => aboutTheCall(test) || admitsRunningCode(test)),
  );
  if (opens(passing, PASS_ANY_ROLE.toLowerCase(), 'role')) open.push(PASS_TO_RUN_CODE);
  if (WRITE_USER_POLICIES.some((action) => opens(allows, action.toLowerCase(), 'user', OWN_USER)))
    open.push(WRITE_OWN_POLICIES);
  const everything = allows.some(({ actions, resources }) =>
    [actions, resources].every((each) => !each.negated && covers(each, '*:*')),
  );
  return everything && open.length > 0 ? [ADMINISTRATOR, ...open] : open;
}

/** Without those that a broader one implies. */
export function routesGained(before: string[], after: string[]): string[] {
  const routes = routesOf(after);
  const known = new Set(routes.length > 0 ? routesOf(before) : []);
  if (routes.includes(PASS_ANY_ROLE)) known.add(PASS_TO_RUN_CODE);
  if (WRITE_USER_POLICIES.some((action) => routes.includes(action))) known.add(WRITE_OWN_POLICIES);
  return routes.filter((route) => !known.has(route));
}

export function routesInWords(routes: string[]): string {
  const onEvery = routes.filter((route) => route !== WRITE_OWN_POLICIES);
  const phrases = onEvery.length > 0 ? [`${inWords(onEvery)} on every target`] : [];
  return inWords(onEvery.length < routes.length ? [...phrases, WRITE_OWN_POLICIES] : phrases);
}

/** In the account that the pattern itself names. */
function coversTarget({ resources }: LooseStatement, target: string, name: string): boolean {
  const listed = resources.patterns.some((pattern) => {
    const [, partition = 'aws', , , account = '0'] = pattern.split(':');
    return matchesWildcard(pattern, `arn:${partition}:iam::${account}:${target}/${name}`);
  });
  return listed !== resources.negated;
}
