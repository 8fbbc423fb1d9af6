export const DEFAULT_PORT = 7526;

export const HELP = `Plansift shows what a Terraform or OpenTofu plan really changes.

  terraform plan -out=tfplan && plansift review tfplan

plansift [FILE…]           Open the files in the browser, served on 127.0.0.1
  --port N                 ${DEFAULT_PORT} by default; the browser saves reviews for each port apart
  --no-open                Only print the URL

plansift review FILE…      Print the review
  --format FORMAT          text (the default), json, markdown, html or link
  --all                    Also list the noise and the muted changes, with their reasons
  --rules FILE             Mute rules, repeatable. The default is .plansift.json, except
                           with --fail-on or --detailed-exitcode
  --since FILE             Set aside the changes that an earlier plan or review already had
  --schema FILE            The output of terraform providers schema -json; repeatable
  --no-advice              Leave out the advice on deprecated arguments
  --base-url URL           Where Plansift's page is hosted, for a link and for Markdown
  --unchanged              Keep unchanged attributes in the report or the link
  --replace-accounts       Replace AWS account ids with made-up ones
  --detailed-exitcode      Exit 0 for only noise or muted changes, 3 for likely noise, 2 for more
  --fail-on ID,…           Exit 2 where access may widen: wider:all, wider:aws (or just wider),
                           wider:network, wider:google, wider:azure, wider:kubernetes;
                           or on a finding: public-access, privilege-escalation, data-loss,
                           exclusive-detach, attachment-conflict, permission-race,
                           index-shift, deprecated-argument
  --strict                 With --fail-on: exit 3 where an unknown value or a guess could hide one

plansift migrate FILE      Print the HCL that replaces managed_policy_arns and inline_policy
  --role ADDRESS           Only this role; repeatable, and needed for a state
  --lean                   List managed policies in the *_exclusive resource, with no resource each

plansift --help | --version

A FILE is a saved plan, its JSON or text, a CI log, a state, the output of --format json, a folder
of plans, or - for standard input. Only a saved plan lets Plansift compute "known after apply".
Two states are compared, the older first. Exit 1 means that a file or a flag could not be used.
`;
