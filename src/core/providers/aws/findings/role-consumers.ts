/** Finds the roles that a resource runs as. */
import { groupBy, oncePer } from '../../../base/collections';
import { isText, UNKNOWN } from '../../../base/json/placeholder';
import { member, type Value } from '../../../base/json/value';
import { isCreatedOrRead, textOf, type Resource } from '../../../engine/access/resource';
import type { Instance } from '../../../model/input';
import { accountIn, accountOf } from '../iam/identity/accounts';
import { identitiesIn, type Grantee, type IdentityIndex } from '../iam/identity/grantees';
import { CONSUMER_ARGUMENTS } from './consumer-arguments';

export function runsAsRole({ type, mode }: Instance): boolean {
  return mode === 'managed' && CONSUMER_ARGUMENTS.has(type);
}

export function rolesOf(consumer: Resource): Grantee[] {
  const roles = (CONSUMER_ARGUMENTS.get(consumer.instance.type) ?? []).flatMap(({ path, viaProfile }) =>
    viaProfile ? profilesAt(consumer, path).flatMap(roleInProfile) : rolesAt(consumer, path),
  );
  return [...new Set(roles)];
}

function rolesAt(from: Resource, path: string[]): Grantee[] {
  const identities = identitiesIn(from.unit);
  return namesAt(from.after, path).flatMap((name) => {
    if (name === UNKNOWN) return onlyOne(identities.behindUnknown(from, 'role', path[0] as string));
    return identities.withName('role', lastPart(name)).filter(({ resource }) => mayOwn(name, resource));
  });
}

function profilesAt(from: Resource, path: string[]): Resource[] {
  const identities = identitiesIn(from.unit);
  return namesAt(from.after, path).flatMap((name) => {
    if (name !== UNKNOWN) return profilesNamed(identities, lastPart(name)).filter((profile) => mayOwn(name, profile));
    const { resources } = identities.referredTo(from, path[0] as string);
    return onlyOne(resources.filter((each) => isProfile(each) && isCreatedOrRead(each)));
  });
}

function roleInProfile(profile: Resource): Grantee[] {
  return rolesAt(profile, [profile.instance.mode === 'data' ? 'role_arn' : 'role']);
}

/** The names or ARNs at a path, in every block that it leads through. */
function namesAt(value: Value | undefined, [step, ...rest]: string[]): string[] {
  if (step === undefined) return value === UNKNOWN || (isText(value) && value !== '') ? [value] : [];
  return [member(value, step)].flat().flatMap((each) => namesAt(each, rest));
}

function lastPart(nameOrArn: string): string {
  return nameOrArn.slice(nameOrArn.lastIndexOf('/') + 1);
}

/** False only where both are known to be in different accounts. */
function mayOwn(nameOrArn: string, resource: Resource | undefined): boolean {
  const [wanted, own] = [accountIn(nameOrArn), accountOf(resource?.before, 'arn')];
  return wanted === undefined || own === undefined || wanted === own;
}

function onlyOne<T>(candidates: T[]): T[] {
  return candidates.length === 1 ? candidates : [];
}

function isProfile({ instance }: Resource): boolean {
  return instance.type === 'aws_iam_instance_profile';
}

const profilesByName = oncePer(({ period }: IdentityIndex) =>
  groupBy(period.resources.filter(isProfile), ({ after }) => textOf(after, 'name')),
);

function profilesNamed(identities: IdentityIndex, name: string): Resource[] {
  return profilesByName(identities).get(name) ?? [];
}
