/** Google's resources go by a bare name, a path or a link, and the provider fills in their project and location. */
import { isText } from '../../../base/json/placeholder';
import { member } from '../../../base/json/value';
import { Fields } from '../../../engine/access/pools/fields';
import type { Resource } from '../../../engine/access/pools/inventory';

/** `projects/p/global/networks/n`, from that or from a link. */
export function pathOf(text: string): string {
  return text.replace(
    /^(https:)?\/\/[^/]+\/(\w+\/)??((v\d\w*|beta|alpha)\/)?(?=(projects|organizations|folders|locations)\/)/,
    '',
  );
}

export function lastSegment(text: string): string {
  return text.slice(text.lastIndexOf('/') + 1);
}

/**
 * An attribute such as `project`, which the provider's own setting stands in for. Where that is not in the plan, a
 * resource is taken to stay where it was, and two new ones to be in the same place.
 */
export function settingOf(fields: Fields, name: string): string | undefined {
  const { inventory, resource } = fields;
  if (!fields.isComputed(name)) return fields.text(name);
  const earlier = new Fields(inventory, resource, 'before').text(name);
  const fallback = isText(earlier)
    ? earlier
    : `(default${inventory.providerOf(resource) && ` of ${inventory.providerOf(resource)}`})`;
  return inventory.providerSetting(resource, name === 'location' ? 'region' : name) ?? fallback;
}

/** With `deletion_policy = "ABANDON"`, deleting the resource leaves what it made. */
export function keptIfAbandoned(resource: Resource): Resource {
  const isAbandoned = resource.change?.section === 'plan' && member(resource.before, 'deletion_policy') === 'ABANDON';
  if (isAbandoned) resource.after ??= resource.before;
  return resource;
}
