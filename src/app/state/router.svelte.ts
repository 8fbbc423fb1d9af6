import { hrefOf, readRoute, type Route } from '../route';

/** Keeps the URL and the page in step. */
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
