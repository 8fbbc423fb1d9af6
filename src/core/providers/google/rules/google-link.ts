import { stringAt } from '../../../base/json/value';
import type { InputChange } from '../../../model/input';
import { isFreeText, spellAlike, textsOf } from '../../../engine/rules/fields';
import type { Rule } from '../../../engine/rules/rule';

const LINK =
  /^(?:(?:https:)?\/\/(?:www\.googleapis\.com\/(\w+)|(\w+)\.googleapis\.com(?:\/\2)?)(?:\/(?:v\d\w*|alpha|beta))?\/)?(projects\/[^?#\s]+)$/;
/** These hold an address that is called, where the API version matters. */
const CALLED = /(^|_)(uri|url|endpoint|audiences?|scopes?)$/;
/** These take an id with or without `projects/` or `folders/`. */
const CONTAINER = /^(project|folder)$/;

function parseLink(text: string): { service?: string; path: string } | undefined {
  const [, service, host, path] = LINK.exec(text) ?? [];
  return path === undefined ? undefined : { service: service ?? host, path };
}

/** Whether `short` resolves to `path` from where the resource lives. */
function resolvesTo(short: string, path: string, { after }: InputChange): boolean {
  const [, project, place, rest = ''] =
    /^projects\/([^/]+)\/(?:global\/|(?:regions|zones|locations)\/([^/]+)\/)?(.+)$/.exec(path) ?? [];
  if (project === undefined || project !== stringAt(after, 'project')) return false;
  // Only a place makes a partial path: `roles/viewer` is Google's own role, and not the project's.
  if (path === `projects/${project}/${short}`) return /^(global|regions|zones|locations)\//.test(short);
  const zone = stringAt(after, 'zone');
  const ownPlaces = [zone, zone?.replace(/-[a-z]$/, ''), stringAt(after, 'region'), stringAt(after, 'location')];
  const [, name, ...deeper] = rest.split('/');
  return name === short && deeper.length === 0 && (place === undefined || ownPlaces.includes(place));
}

export const googleLink: Rule = {
  id: 'google-link',
  title: 'Same Google resource, by a longer or shorter name',
  explanation:
    "Both name the same resource: the path from projects/ on is equal, or a bare name stands for one in the resource's own project and region.",
  assumption: 'A bare name means the resource in the same project and region.',
  fix: 'Refer to the id or self_link of the resource, in the form that the provider stores.',
  covers(slot, { change }) {
    const texts = change.provider.startsWith('google') ? textsOf(slot) : undefined;
    if (!texts || CALLED.test(slot.name) || isFreeText(slot)) return undefined;
    if (CONTAINER.test(slot.name) && spellAlike(slot, (text) => text.replace(`${slot.name}s/`, ''))) return 'noise';
    const [before, after] = texts.map(parseLink);
    if (before && after) {
      const isSameService = !before.service || !after.service || before.service === after.service;
      return before.path === after.path && isSameService ? 'noise' : undefined;
    }
    const long = before ?? after;
    return long && resolvesTo(texts[before ? 1 : 0], long.path, change) ? 'likely-noise' : undefined;
  },
};
