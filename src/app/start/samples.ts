/**
 * Plans in public/samples. `test/terraform/saved-plans.ts` makes the first, the last is written in Terraform's format for
 * the purpose, and the others are from the test corpus.
 */
export const SAMPLES = [
  {
    file: 'known-after-apply.tfplan',
    title: 'A saved plan',
    about:
      'One tag turns a whole module “known after apply”. Computed from the source, only a wider policy and a needless replacement are left.',
  },
  {
    file: 'reordered-principals.json',
    title: 'Reordered principals',
    about: 'Policies that only look rewritten, and the few that really are.',
  },
  {
    file: 'false-drift.json',
    title: 'False drift',
    about: 'Timestamps that move by themselves, around edits made by hand.',
  },
  {
    file: 'growing-for-each.json',
    title: 'A for_each that grows',
    about: 'One more role turns its neighbours’ policies into “known after apply”.',
  },
  {
    file: 'risky-changes.json',
    title: 'Risky changes',
    about: 'Wider access, public exposure and a way to administrator rights.',
  },
  {
    file: 'google-and-kubernetes.json',
    title: 'Google Cloud and Kubernetes',
    about: 'A tidy-up of firewall rules and roles, in which one changed priority opens SSH to the internet.',
  },
];
