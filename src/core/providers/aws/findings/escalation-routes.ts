/** Administrator access, and the permissions that are known to lead to it when they apply to every role, user or policy. */
import { remember } from '../../../base/collections';
import { holdsPlaceholder } from '../../../base/json/placeholder';
import { matchesWildcard } from '../../../base/wildcard';
import { inWords } from '../../../engine/findings/wording';
import { canMeet, cannotAvoid, type Attempt } from './conditions/holder';
import { covers, statementsOf, type LooseStatement } from './statements';

export const ADMINISTRATOR = '*';

const ACTIONS_BY_TARGET = {
  role: 'iam:PassRole iam:AttachRolePolicy iam:PutRolePolicy iam:UpdateAssumeRolePolicy iam:DeleteRolePermissionsBoundary sts:AssumeRole',
  user: 'iam:AttachUserPolicy iam:PutUserPolicy iam:CreateAccessKey iam:CreateLoginProfile iam:UpdateLoginProfile iam:DeleteUserPermissionsBoundary',
  group: 'iam:AttachGroupPolicy iam:PutGroupPolicy iam:AddUserToGroup',
  policy: 'iam:CreatePolicyVersion iam:SetDefaultPolicyVersion',
};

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

/** One request that opens a route. */
interface Request extends Attempt {
  route: string;
  /** The end of its target's ARN. */
  target: string;
}

function requestsFor(route: string, name: string, target: string, services = [ANY_NAME]): Request[] {
  const request = { route, action: name.toLowerCase(), target };
  if (name === PASS_ANY_ROLE) {
    return services.map((service) => ({
      ...request,
      context: { 'iam:passedtoservice': `${service}.amazonaws.com`, 'iam:associatedresourcearn': ANY_NAME },
    }));
  }
  if (!name.startsWith('iam:Attach')) return [request];
  const arns = ['aws:policy/AdministratorAccess', 'aws:policy/IAMFullAccess'].map((end) => `arn:aws:iam::${end}`);
  return arns.map((arn) => ({ ...request, context: { 'iam:policyarn': arn } }));
}

const REQUESTS = [
  ...Object.entries(ACTIONS_BY_TARGET).flatMap(([kind, names]) =>
    names.split(' ').flatMap((name) => requestsFor(name, name, `${kind}/${ANY_NAME}`)),
  ),
  ...requestsFor(PASS_TO_RUN_CODE, PASS_ANY_ROLE, `role/${ANY_NAME}`, RUN_CODE),
  ...WRITE_USER_POLICIES.flatMap((name) => requestsFor(WRITE_OWN_POLICIES, name, `user/${OWN_USER}`)),
];

/** Spares most policies the parsing. */
const MAY_HOLD_A_ROUTE = /"(iam|sts):|"[^":]*[*?][^"]*"|NotAction|\\u/i;

/** What one policy does to each of the requests. */
interface Reading {
  allowed: Set<Request>;
  denied: Set<Request>;
  /** The requests that it allows with a statement for every action on every resource. */
  withEverything: Set<Request>;
}

/** Finds the routes of policies that are held together, reading each distinct policy once. */
export class Routes {
  readonly #readings = new Map<string, Reading>();

  /** `ADMINISTRATOR` comes first. A boundary must allow a route too. */
  of(texts: string[], boundary?: string): string[] {
    const readings = texts.map((text) => this.#read(text));
    if (readings.every(({ allowed }) => allowed.size === 0)) return [];
    const limit = boundary === undefined ? undefined : this.#read(boundary);
    const open = REQUESTS.filter(
      (request) =>
        readings.some(({ allowed }) => allowed.has(request)) &&
        (!limit || limit.allowed.has(request)) &&
        ![...readings, limit].some((reading) => reading?.denied.has(request)),
    );
    const isEverything = (request: Request): boolean =>
      readings.some(({ withEverything }) => withEverything.has(request)) &&
      (!limit || limit.withEverything.has(request));
    return [...(open.some(isEverything) ? [ADMINISTRATOR] : []), ...new Set(open.map(({ route }) => route))];
  }

  deniesAny(text: string): boolean {
    return this.#read(text).denied.size > 0;
  }

  #read(text: string): Reading {
    return remember(this.#readings, text, () => readRoutes(text));
  }
}

const NO_ROUTES: Reading = { allowed: new Set(), denied: new Set(), withEverything: new Set() };

function readRoutes(text: string): Reading {
  if (!MAY_HOLD_A_ROUTE.test(text)) return NO_ROUTES;
  const reading: Reading = { allowed: new Set(), denied: new Set(), withEverything: new Set() };
  for (const statement of statementsOf(text).filter(({ isPartial }) => !isPartial)) {
    const { allows, actions, resources, tests } = statement;
    const patterns = actions.patterns.filter((pattern) => /^(iam:|sts:|[^:]*[*?])/.test(pattern));
    if (patterns.length === 0 && !actions.negated) continue;
    const isEverything = [actions, resources].every((each) => !each.negated && covers(each, '*:*'));
    for (const request of REQUESTS) {
      if (!covers({ ...actions, patterns }, request.action) || !coversTarget(statement, request.target)) continue;
      if (!(allows ? canMeet : cannotAvoid)(tests, request)) continue;
      reading[allows ? 'allowed' : 'denied'].add(request);
      if (allows && isEverything) reading.withEverything.add(request);
    }
  }
  return reading;
}

/** Whether a part that the input hides may open a route. */
export function mayHideRoute(text: string): boolean {
  if (!holdsPlaceholder(text)) return false;
  return statementsOf(text).some(({ allows, actions, resources, tests, isPartial }) => {
    const hidesMore =
      isPartial || [resources.patterns, ...tests.map(({ values }) => values)].flat().some(holdsPlaceholder);
    const namesRoute = REQUESTS.some(({ action }) => covers(actions, action));
    return allows && (actions.patterns.some(holdsPlaceholder) || (hidesMore && namesRoute));
  });
}

/** Without those that a broader one implies. */
export function routesGained(before: string[], after: string[]): string[] {
  const known = new Set(before);
  if (after.includes(PASS_ANY_ROLE)) known.add(PASS_TO_RUN_CODE);
  if (WRITE_USER_POLICIES.some((action) => after.includes(action))) known.add(WRITE_OWN_POLICIES);
  return after.filter((route) => !known.has(route));
}

export function routesInWords(routes: string[]): string {
  const onEvery = routes.filter((route) => route !== WRITE_OWN_POLICIES);
  const phrases = onEvery.length > 0 ? [`${inWords(onEvery)} on every target`] : [];
  return inWords(onEvery.length < routes.length ? [...phrases, WRITE_OWN_POLICIES] : phrases);
}

/** In the account that the pattern itself names. */
function coversTarget({ resources }: LooseStatement, target: string): boolean {
  const listed = resources.patterns.some((pattern) => {
    const [, partition = 'aws', , , account = '0'] = pattern.split(':');
    return matchesWildcard(pattern, `arn:${partition}:iam::${account}:${target}`);
  });
  return listed !== resources.negated;
}
