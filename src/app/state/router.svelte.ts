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
    const before = route.id === this.route.id ? this.#stepsFromList : undefined;
    const steps = replace ? before || undefined : before === undefined ? undefined : before + 1;
    this.route = route;
    try {
      history[replace ? 'replaceState' : 'pushState']({ stepsFromList: steps }, '', href);
    } catch {
      // Safari and Firefox limit how often a page may do this, and a held key passes the limit.
    }
  }

  /** Leaves the open change, in such a way that the browser's Back does not open it again. */
  toList(): void {
    const steps = this.#stepsFromList;
    if (steps && steps < history.length) history.go(-steps);
    else this.go({ id: this.route.id }, { replace: true });
  }

  /** For a visit that starts at a change: the browser's Back then leads to the list. */
  putListBehind(): void {
    const { route } = this;
    if (route.change === undefined || this.#stepsFromList !== undefined) return;
    this.go({ id: route.id }, { replace: true });
    this.go(route);
  }

  /** How many entries of the history back the review's list is, if that is known. */
  get #stepsFromList(): number | undefined {
    const { change, view } = this.route;
    return change === undefined && view === undefined ? 0 : history.state?.stepsFromList;
  }
}
