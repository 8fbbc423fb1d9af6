/** Before 0.12 a change is an address with a flat list of attributes. It is refused, so as not to read as no change. */
import { Refusal } from '../../base/refusal';

const ADDRESS_ALONE = /^[\w-]+\.[\w.[\]-]+(?: \([a-z ]+\))*$/;
const FLAT_ATTRIBUTE = /^\s+[^\s:]+: +(?:"|<computed>|<sensitive>)/;

/** For a marked line outside any block. `opensActions`: it stands where a plan's first change does. */
export function refuseIfBefore012(text: string, nextLine: string, opensActions: boolean): void {
  if (!ADDRESS_ALONE.test(text) || !(opensActions || FLAT_ATTRIBUTE.test(nextLine))) return;
  throw new Refusal(
    'This is plan text of Terraform 0.11 or earlier, which Plansift does not read. Plan with 0.12 or later, or ' +
      'compare the states from before and after.',
  );
}
