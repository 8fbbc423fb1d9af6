/** The one place that reads the URL. All state is in the fragment, which is never sent to a server. */

const FIELDS = ['open', 'r', 'review', 'id', 'view', 'change'] as const;

export interface Route {
  /** The token under which the command serves its files. */
  open?: string;
  /** A review that someone shared, packed. */
  r?: string;
  /** The path of a Review that is published beside the app. */
  review?: string;
  /** The review's id in this browser. */
  id?: string;
  /** A panel in place of the change. */
  view?: string;
  /** A change's id; in one state alone, an address. */
  change?: string;
}

export function readRoute(): Route {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(FIELDS.map((field) => [field, parameters.get(field) ?? undefined]));
}

export function hrefOf(route: Route): string {
  const pairs = FIELDS.flatMap((field) => (route[field] === undefined ? [] : [[field, route[field]]]));
  return `#${new URLSearchParams(pairs)}`;
}
