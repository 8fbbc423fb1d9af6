import { fieldOf } from '../../engine/diff/slot';
import { storeKinds } from '../../engine/findings/data-loss/stores';
import type { Provider } from '../../engine/provider';
import { unorderedLists } from '../../engine/rules/list-order';
import { namesIn } from '../../engine/rules/provider-default';

export const github: Provider = {
  typePrefixes: ['github'],
  schemas: { github: 'github' },
  dataStores: { kindOf: storeKinds({ repository: 'github_repository' }) },
  noise: {
    nonZeroDefaults: namesIn(`
      active allow_merge_commit allow_rebase_merge allow_squash_merge can_admins_bypass check_response_timeout_minutes
      destroy_on_drift draft enabled has_organization_projects has_repository_projects is_alphanumeric
      max_entries_to_build max_entries_to_merge members_can_create_pages members_can_create_private_pages
      members_can_create_private_repositories members_can_create_public_pages members_can_create_public_repositories
      members_can_create_repositories min_entries_to_merge min_entries_to_merge_wait_minutes prerelease read_only
      required_approving_review_count
    `),
    ignoresCase: ({ name }) => name === 'username',
    ignoresOrder: unorderedLists([[/_ruleset$/, /^bypass_actors$/]]),
    changesByItself: (slot) => (fieldOf(slot) === 'etag' ? 'noise' : undefined),
    readRunsSomething: (type) => (type === 'github_repository_pull_request' ? false : undefined),
  },
};
