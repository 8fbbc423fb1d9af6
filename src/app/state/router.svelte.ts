/** The one place that reads and writes the URL. All state is in the fragment, which is never sent to a server. */

const FIELDS = ['open', 'id', 'view', 'change'] as const;

export interface Route {
  /** The token under which the command serves its files. */
  open?: string;
  /** The review's id in this browser. */
  id?: string;
  /** A panel in place of the change. */
  view?: string;
  /** A change's id; in one state alone, an address. */
  change?: string;
}

function readRoute(): Route {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(FIELDS.map((field) => [field, parameters.get(field) ?? undefined]));
}

export function hrefOf(route: Route): string {
  const pairs = FIELDS.flatMap((field) => (route[field] === undefined ? [] : [[field, route[field]]]));
  return `#${new URLSearchParams(pairs)}`;
}

export class Router {
  route = $state.raw(readRoute());

  /** `onarrive` is called when the browser, not the page, changes the URL: Back, Forward, a link or typing. */
  constructor(onarrive: () => void) {
    addEventListener('popstate', () => {
      this.route = readRoute();
      onarrive();
    });
  }

  go(route: Route, { replace = false } = {}): void {
    const href = hrefOf(route);
    if (href === hrefOf(this.route)) return;
    this.route = route;
    try {
      history[replace ? 'replaceState' : 'pushState'](null, '', href);
    } catch {
      // Safari and Firefox limit how often a page may do this, and a held key passes the limit.
    }
  }
}
