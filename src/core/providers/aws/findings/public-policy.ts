/** What the policies that a change widens let everyone do, before and after. */
import type { Resource, Side } from '../../../engine/access/resource';
import type { PolicyExposures } from '../../../engine/findings/exposure/types';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { PolicyChange } from '../../../model/access';
import { tells } from '../../../model/capabilities';
import { newTarget } from '../grants/moved-policy';
import { CATALOGUE, unfoldAction } from '../iam/catalogue';
import { rulesOutGain } from '../iam/comparison';
import { bestText, documentAt, guessAbout, type PolicyDocument } from '../iam/identity/documents';
import { policyExposures } from './open-requests';

export function inPolicies(resource: Resource): PolicyExposures | undefined {
  const paths = (resource.change?.policies ?? []).filter(mayAdmitMore).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  const documentsOn = (side: Side): PolicyDocument[] => paths.map((path) => documentAt(resource, side, path));
  const [before, after] = [documentsOn('before'), documentsOn('after')];
  // Plan text does not print a policy that was sensitive.
  const isWithheld =
    tells(resource.unit.input).values === 'changed' &&
    before.some(({ text, sensitive }) => text === undefined && sensitive);
  return {
    before: isWithheld ? undefined : before.flatMap(({ text }) => policyExposures(text)),
    after: after.flatMap((document) => policyExposures(bestText(document))),
    sensitive: after.some(({ sensitive }) => sensitive),
    turns: newTarget(resource) === 'other',
    guess: after.map(guessAbout).find(Boolean),
  };
}

/** A policy without a path is a whole resource, which has no text. */
function mayAdmitMore({ kind, access, path }: PolicyChange): boolean {
  return (kind === 'resource' || kind === 'trust') && path.length > 0 && !rulesOutGain(access);
}

export function actionInWords(action: string, { tables }: JudgedUnit): string {
  const catalogue = tables.get(CATALOGUE);
  if (action === '*') return 'every action';
  const covered = catalogue ? unfoldAction(action, catalogue) : [];
  const name = covered.find((each) => each.name.toLowerCase() === action)?.name ?? action;
  return covered.length > 0 ? `${name} (${[...new Set(covered.map(({ level }) => level))].join(', ')})` : name;
}
