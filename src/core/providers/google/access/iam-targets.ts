/** The resource that a `_iam_member`, `_iam_binding` or `_iam_policy` is about. Each service names it in its own way. */
import { holdsPlaceholder, isText, OMITTED_KEY } from '../../../base/json/placeholder';
import { isMap } from '../../../base/json/value';
import { futureName, type Scope } from '../../../engine/access/grants/grant';
import type { Fields } from '../../../engine/access/pools/fields';
import { lastSegment, pathOf, settingOf } from './resource-names';

const ABOUT_THE_GRANT = new Set([
  'id',
  'etag',
  'role',
  'member',
  'members',
  'condition',
  'policy_data',
  'timeouts',
  'deletion_policy',
]);
const PLACES = ['project', 'location', 'region', 'zone'];
const PATH =
  /^(projects|organizations|folders|billingAccounts|accessPolicies|locations|tagKeys|tagValues|services|b)\/[^/]/;

/** Their grants reach all that lies in them. */
export const LEVELS = ['organization', 'folder', 'project'];

export function targetOf(fields: Fields, service: string): Scope {
  const attributes = Object.keys(isMap(fields.values) ? fields.values : {}).filter(
    (name) => !ABOUT_THE_GRANT.has(name),
  );
  const named = attributes.filter((name) => !PLACES.includes(name)).sort();
  const texts = named.flatMap((name) => (name === OMITTED_KEY ? fields.texts('') : fields.texts(name)));
  const segments = (text: string): string[] =>
    PATH.test(pathOf(text))
      ? pathOf(text)
          .replace(/^(projects\/[^/]+)\/global\//, '$1/')
          .split('/')
      : ['', text];

  // A path repeats the project, the location and the parents that other attributes may name too.
  const places = new Map<string, string>();
  const leaves = texts.map((text) => segments(text).at(-1) ?? '');
  const names = texts.flatMap((text) =>
    segments(text).flatMap((segment, index, all) => {
      const place = PLACES.find((each) => all[index - 1] === `${each}s`);
      const isLeaf = index === all.length - 1;
      if (place && !isLeaf) places.set(place === 'project' ? place : 'location', segment);
      return isLeaf || (index % 2 === 1 && !place && !leaves.includes(segment)) ? segment : [];
    }),
  );
  for (const name of PLACES.filter((each) => attributes.includes(each))) {
    const [place, value] = [name === 'project' ? name : 'location', settingOf(fields, name)];
    if (value !== undefined && !places.has(place)) places.set(place, lastSegment(value));
  }
  // An account's e-mail address names its project, for which its path may have a dash.
  if (service === 'service_account') places.clear();

  const parts = [places.get('project'), places.get('location'), ...names].flatMap((part) => part ?? []);
  const noun = service.replaceAll('_', ' ');
  const level = LEVELS.includes(service) ? service : undefined;
  if (!parts.some(holdsPlaceholder))
    return { path: [JSON.stringify([service, ...parts])], label: `${noun} ${parts.join('/')}`, level };
  const future = attributes
    .filter((name) => isText(name) && !fields.isComputed(name))
    .map((name) => futureName(fields, name))
    .find(Boolean);
  if (future) return { path: [future.key], label: future.label, level };
  const { key, label, kind } = fields.unread(parts);
  return { path: [key], label: `${noun} ${label}`, unread: kind, level };
}
