/** The identities of all plans together. Those that several units name are matched by account and name. */
import { append, flatMapped, oncePer } from '../../../base/collections';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { tells } from '../../../model/capabilities';
import { accountOf } from '../iam/identity/accounts';
import { identitiesIn, type Grantee, type IdentityIndex } from '../iam/identity/grantees';

export const granteesAcross = oncePer((units: JudgedUnit[]): Grantee[] => {
  const indexes = units
    .filter(({ input }) => tells(input).changes === 'planned' && tells(input).values !== 'none')
    .map(identitiesIn);
  if (indexes.length < 2) return indexes[0]?.grantees ?? [];
  const unnamed: Grantee[] = [];
  const byName = new Map<string, Placed[]>();
  for (const identities of indexes) {
    const usual = onlyAccount(identities);
    for (const grantee of identities.grantees) {
      if (grantee.name === undefined) unnamed.push(grantee);
      else
        append(byName, `${grantee.kind} ${grantee.name.toLowerCase()}`, {
          grantee,
          account: ownAccount(grantee) ?? usual,
        });
    }
  }
  return [...unnamed, ...[...byName.values()].flatMap(matched)];
});

interface Placed {
  grantee: Grantee;
  account?: string;
}

function matched(namesakes: Placed[]): Grantee[] {
  const accounts = new Set(namesakes.flatMap(({ account }) => account ?? []));
  const byAccount = new Map<string | undefined, Grantee[]>();
  // A unit that shows no account can mean only one, unless the name is used in several.
  const [fallback] = accounts.size === 1 ? accounts : [];
  for (const { grantee, account } of namesakes) append(byAccount, account ?? fallback, grantee);
  return [...byAccount].flatMap(([account, grantees]) => {
    const declared = grantees.filter(({ resource }) => resource?.instance.mode === 'managed');
    // Two units that each declare it are two environments, not one role.
    if (declared.length > 1 || (account === undefined && (accounts.size > 1 || declared.length === 0))) return grantees;
    const main = declared[0] ?? grantees[0];
    return main ? [{ ...main, attachments: flatMapped(grantees, ({ attachments }) => attachments) }] : [];
  });
}

function ownAccount({ resource, attachments }: Grantee): string | undefined {
  const accounts = attachments.map((attachment) =>
    accountOf(attachment.resource.after ?? attachment.resource.before, 'policy_arn'),
  );
  return accountOf(resource?.before, 'arn') ?? accounts.find(Boolean);
}

function onlyAccount({ unit }: IdentityIndex): string | undefined {
  const accounts = new Set<string>();
  for (const { values } of unit.input.state) {
    const account = accountOf(values, 'arn');
    if (account) accounts.add(account);
  }
  return accounts.size === 1 ? [...accounts][0] : undefined;
}
