/** What a resource or trust policy lets everyone do. */
import { holdsPlaceholder } from '../../../base/json/placeholder';
import type { Exposure } from '../../../engine/findings/exposure/types';
import { callerKeys, catchesStrangers, keepsStrangersOut, type Confines, type OwnerKeys } from './conditions/strangers';
import { claimKeys, confinesTokens } from './conditions/web-identity';
import { covers, statementsOf, type LooseStatement } from './statements';

type Request = Extract<Exposure, { kind: 'action' }>;

const WEB_IDENTITY = 'sts:assumerolewithwebidentity';

export function policyExposures(text: string | undefined): Exposure[] {
  return openRequests(text).flatMap(({ request, isCertain }) => (isCertain ? request : []));
}

/** Whether a part that the input hides, or an issuer that we do not know, may let everyone in. */
export function mayExposeMore(text: string | undefined): boolean {
  return openRequests(text).some(({ isCertain }) => !isCertain);
}

function openRequests(text = ''): { request: Request; isCertain: boolean }[] {
  if (!/\*|NotPrincipal|Federated/.test(text) && !holdsPlaceholder(text)) return [];
  const statements = statementsOf(text);
  const denials = statements.filter((each) => !each.allows && !each.isPartial);
  return statements
    .filter(({ allows }) => allows)
    .flatMap((allow) =>
      waysIn(allow).flatMap(({ confines, ownerKeys, federated }) =>
        requestsOf(allow).flatMap((request) => {
          const applying = denials.filter(
            (deny) =>
              (deny.everyone === true || (federated !== undefined && deny.federated.includes(federated))) &&
              covers(deny.actions, request.action),
          );
          const stops = [confines, ...applying.map((deny) => denies(deny, request, ownerKeys))];
          return stops.includes(true) ? [] : { request, isCertain: !allow.isPartial && !stops.includes('unknown') };
        }),
      ),
    );
}

function denies({ resources, tests }: LooseStatement, { resource }: Request, ownerKeys: OwnerKeys): Confines {
  const catches = catchesStrangers(tests, ownerKeys);
  if (covers(resources, resource)) return catches;
  return catches !== false && [resource, ...resources.patterns].some(holdsPlaceholder) && 'unknown';
}

/** As any AWS caller, or with a token of one of the statement's issuers. */
function waysIn(allow: LooseStatement): { confines: Confines; ownerKeys: OwnerKeys; federated?: string }[] {
  const { everyone, tests } = allow;
  const confines = everyone === false || keepsStrangersOut(tests, callerKeys) || (everyone === 'unknown' && everyone);
  const issuers = covers(allow.actions, WEB_IDENTITY) ? allow.federated : [];
  return [
    { confines, ownerKeys: callerKeys },
    ...issuers.map((federated) => ({
      confines: confinesTokens(federated, tests),
      ownerKeys: claimKeys(federated, tests),
      federated,
    })),
  ].filter((way) => way.confines !== true);
}

function requestsOf({ actions, resources }: LooseStatement): Request[] {
  return (actions.negated ? ['*'] : actions.patterns).flatMap((action) =>
    (resources.negated ? ['*'] : resources.patterns).map((resource) => ({ kind: 'action', action, resource }) as const),
  );
}
