export const DEFAULT_PORT = 7526;

export const HELP = `Plansift shows what a Terraform or OpenTofu plan really changes.

  terraform plan -out tfplan && plansift review tfplan

plansift [FILE…]           Serve the app on 127.0.0.1, and open the files in it
  --port N                 ${DEFAULT_PORT} by default; saved reviews belong to one port
  --no-open                Only print the URL

plansift review FILE…      Print the review
  --format FORMAT          text (the default), json, markdown, html or link
  --all                    List the hidden changes too
  --rules FILE             Mute rules, repeatable; .plansift.json by default, except in a gate
  --since FILE             Set aside what an earlier plan or Review already had
  --schema FILE            The output of terraform providers schema -json, for any provider; repeatable
  --no-advice              Leave out the advice on deprecated arguments
  --base-url URL           Where the app is hosted, for a link and for Markdown
  --unchanged              Keep unchanged attributes in the report or the link
  --replace-accounts       Replace AWS account ids with stand-ins
  --detailed-exitcode      Gate: 0 noise or muted, 2 real or state-only, 3 at most likely noise
  --fail-on ID,…           Gate: exit 2 where access may widen: wider:all, or wider:aws (also "wider"),
                           wider:network, wider:google, wider:azure, wider:kubernetes; or on findings:
                           exclusive-detach, attachment-conflict, permission-race,
                           deprecated-argument, public-access, privilege-escalation, data-loss
  --strict                 With --fail-on: exit 3 where an unknown or a guess could change the answer

plansift migrate FILE      Print the HCL that replaces managed_policy_arns and inline_policy
  --role ADDRESS           Only this role; repeatable, and needed for a state
  --lean                   Only the *_exclusive attachment resource, where that is enough

plansift --help | --version

A FILE is a plan (the saved plan itself, its JSON, its text or a CI log), a state, a Review, a folder
of plans, or - for standard input. Only the saved plan lets Plansift compute "known after apply".
Two states are compared, the older first. Exit 1 means that something was refused.
`;
