/** Real plans from the test corpus, in public/samples. */
export const SAMPLES = [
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
];
