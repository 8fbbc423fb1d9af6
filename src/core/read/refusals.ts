/** The words for files that hold no plan. None quotes the file, which may hold secrets. */
import { Refusal } from '../base/refusal';
import { decodeText } from '../base/decode';

/** The file is something else altogether, and not a plan or a state that is damaged. */
export class OtherContent extends Refusal {}

const SHOW_JSON = '`terraform show -json tfplan > plan.json`';

export const NEXT_STEP = `Run \`terraform plan -out tfplan\`, then ${SHOW_JSON}.`;

export const ENCRYPTED =
  'This plan or state is encrypted. Where its key is configured, run `tofu show -json FILE > plain.json` and use that.';

const CONFIGURATION =
  /^(?:(?:resource|data|variable|module|provider|output) +"[^"\n]*"[^\n{]*|(?:terraform|locals) *)\{/m;

export function refuseIfZip(bytes: Uint8Array): void {
  const head = decodeText(bytes.subarray(0, 200));
  if (!head.startsWith('PK\u0003\u0004')) return;
  throw new Refusal(
    head.includes('tfplan')
      ? `This is a saved binary plan, which only Terraform can read. In its working directory, run ${SHOW_JSON}.`
      : `This is a zip archive. Unpack it, or if it is a saved plan, run ${SHOW_JSON}.`,
  );
}

export function unknownText(text: string): Refusal {
  if (!/\S/.test(text))
    return new Refusal(`The file is empty. Check that the command that wrote it succeeded. ${NEXT_STEP}`);
  if (text.slice(0, 1000).includes('\0')) {
    return new OtherContent(
      `This is not a plan or a state: it is binary, or UTF-16 without a byte-order mark. Save it as UTF-8. For a saved plan, run ${SHOW_JSON}.`,
    );
  }
  if (CONFIGURATION.test(text))
    return new OtherContent(`This is a configuration (HCL), not a plan or a state. ${NEXT_STEP}`);
  return new OtherContent(
    `This is not a plan or a state: it has no plan JSON, resource block or plan summary. ${NEXT_STEP}`,
  );
}
