/** Every output that the manual shows. Terraform made the plans: see test/terraform/manual.ts. */
import { quotation, transcript } from './transcript';

const FIXTURES = 'test/fixtures/manual';
const STOREFRONT = { tfplan: 'public/samples/known-after-apply.tfplan' };
const EDITS = { tfplan: `${FIXTURES}/edits/tfplan` };
const DRIFT = { tfplan: `${FIXTURES}/drift/tfplan`, '.plansift.json': `${FIXTURES}/drift/rules.json` };

const HEADLINE = /^.+/;
/** The headline, and the paragraph that tells the plan's story. */
const SUMMARY = /^.+\n\n(.+\n)+/;

export const EXAMPLES: Record<string, () => string> = {
  'terraform-plan': () =>
    quotation(
      'text',
      `${FIXTURES}/storefront/plan.txt`,
      /^ {2}# .*aws_iam_role_policy.objects\["search"\].*/m,
      /^ +- Action .*\n.*\n.*/m,
      /^ +\) -> \(known after apply\)/m,
      /^Plan: .*/m,
    ),

  story: () => transcript(STOREFRONT, ['plansift review tfplan', /^[^]*?Fix: .*/]),

  review: () => transcript(EDITS, ['plansift review tfplan', SUMMARY]),

  'depends-on': () => quotation('hcl', 'test/terraform/configurations/sample/main.tf', /^module .*\n(.+\n)+/m, /^}/m),

  'known-after-apply': () => transcript(STOREFRONT, ['plansift review tfplan', /^Changed: .*\n( .+\n)+/m]),

  access: () =>
    transcript(EDITS, [
      'plansift review tfplan',
      /^~ aws_security_group.database .*\n(.+\n)+?.*e\.g\..*/m,
      /^~ aws_iam_policy.exports .*\n(.+\n)+?.*e\.g\..*/m,
    ]),

  gate: () => transcript(EDITS, ['plansift review tfplan --fail-on wider:all,public-access > /dev/null'], ['echo $?']),

  drift: () => transcript(DRIFT, ['plansift review tfplan --detailed-exitcode', SUMMARY], ['echo $?']),

  'muted-drift': () =>
    transcript(
      DRIFT,
      ['cat .plansift.json'],
      ['plansift review tfplan --rules .plansift.json --detailed-exitcode', HEADLINE],
      ['echo $?'],
    ),

  migrate: () => transcript(EDITS, ['plansift migrate tfplan']),

  secret: () => transcript(EDITS, ['plansift review tfplan', /^~ aws_ssm_parameter.database_url .*\n(.+\n){2}/m]),

  help: () => transcript({}, ['plansift --help']),
};
