/** The words for files that hold no plan. None quotes the file, which may hold secrets. */
import { Refusal } from '../base/refusal';

/** The file is something else altogether, and not a plan or a state that is damaged. */
export class OtherContent extends Refusal {}

export const SHOW_JSON = '`terraform show -json tfplan > plan.json`';

export const NEXT_STEP = `Run \`terraform plan -out tfplan\`, and give that file or the output of \`terraform show -json tfplan\`.`;

export const ENCRYPTED =
  'This plan or state is encrypted. Where its key is configured, run `tofu show -json FILE > plain.json` and use that.';

export const REMOTE_PLAN = `This file only names a run in HCP Terraform, which keeps the plan. Run ${SHOW_JSON}, and use that.`;

const CONFIGURATION =
  /^(?:(?:resource|data|variable|module|provider|output) +"[^"\n]*"[^\n{]*|(?:terraform|locals) *)\{/m;

export function unknownText(text: string): Refusal {
  if (!/\S/.test(text))
    return new Refusal(`The file is empty. Check that the command that wrote it succeeded. ${NEXT_STEP}`);
  if (text.slice(0, 1000).includes('\0')) {
    return new OtherContent(
      `This is not a plan or a state: it is binary, or UTF-16 without a byte-order mark. Save it as UTF-8. If it was a saved plan, copy it again as a binary file, or run ${SHOW_JSON}.`,
    );
  }
  if (CONFIGURATION.test(text))
    return new OtherContent(`This is a configuration (HCL), not a plan or a state. ${NEXT_STEP}`);
  return new OtherContent(
    `This is not a plan or a state: it has no plan JSON, resource block or plan summary. ${NEXT_STEP}`,
  );
}
