import { roleWord, type Escalation, type RoleSystem } from '../../../engine/access/grants/grant';
import { LEVELS } from './iam-targets';

export function permissionWord(permission: string): string {
  return `permission ${permission}`;
}

/** Each name is a predefined role, or a permission that a custom role may hold. */
function ways(severity: Escalation['severity'], lets: string, names: string): Escalation[] {
  return names
    .split(/\s+/)
    .map((name) => ({ severity, lets, word: name.startsWith('roles/') ? roleWord(name) : permissionWord(name) }));
}

export const GOOGLE_ROLES: RoleSystem = {
  principalKind: 'principal',
  escalations: [
    ...ways('critical', 'act as an owner', 'roles/owner roles/admin'),
    ...ways(
      'critical',
      'grant any role',
      `roles/resourcemanager.projectIamAdmin roles/resourcemanager.folderIamAdmin roles/resourcemanager.folderAdmin
      roles/resourcemanager.organizationAdmin roles/iam.securityAdmin resourcemanager.projects.setIamPolicy
      resourcemanager.folders.setIamPolicy resourcemanager.organizations.setIamPolicy`,
    ),
    ...ways(
      'high',
      'add permissions to any custom role',
      'roles/iam.roleAdmin roles/iam.organizationRoleAdmin iam.roles.update',
    ),
    ...ways(
      'high',
      'act as any service account',
      `roles/iam.serviceAccountTokenCreator roles/iam.serviceAccountOpenIdTokenCreator roles/iam.serviceAccountUser
      roles/iam.serviceAccountAdmin roles/iam.serviceAccountKeyAdmin roles/iam.workloadIdentityUser
      iam.serviceAccounts.actAs iam.serviceAccounts.getAccessToken iam.serviceAccounts.getOpenIdToken
      iam.serviceAccounts.implicitDelegation iam.serviceAccounts.signBlob iam.serviceAccounts.signJwt
      iam.serviceAccounts.setIamPolicy iam.serviceAccountKeys.create`,
    ),
  ],
  // On one service account or one bucket, these are the ordinary way to hand it to someone.
  escalatesAt: ({ level = '' }) => LEVELS.includes(level),
  deed: (_, { label }) => `use ${label}`,
};
