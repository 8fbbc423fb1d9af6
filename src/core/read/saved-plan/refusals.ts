import { Refusal } from '../../base/refusal';
import { SHOW_JSON } from '../refusals';

export function damaged(): Refusal {
  return new Refusal(
    'The saved plan is cut off or damaged. Copy it again as a binary file: a clipboard, a shell redirect or a ' +
      'change of line ends spoils it.',
  );
}

/** The format is internal to Terraform, which can always turn its own plan into JSON. */
export function unsupported(cause: string): Refusal {
  return new Refusal(`${cause} In the plan's working directory, run ${SHOW_JSON}, and use that.`);
}
