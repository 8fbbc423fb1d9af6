import type { Store } from '../../store/store';

const DEFAULTS = {
  /** The line about deprecated arguments. */
  advice: true,
  /** In pixels. */
  listWidth: 420,
  /** Where links point, if not to the site that serves the page. */
  baseUrl: '',
};

type Values = typeof DEFAULTS;

/** Preferences that hold for every review. Where they cannot be saved, they last as long as the page. */
export class Settings {
  values = $state.raw(DEFAULTS);
  readonly #store: Store | undefined;

  constructor(store: Store | undefined) {
    this.#store = store;
    this.refresh();
  }

  refresh(): void {
    for (const [name, fallback] of Object.entries(DEFAULTS)) {
      this.#store?.setting(name).then(
        (value) => typeof value === typeof fallback && (this.values = { ...this.values, [name]: value }),
        () => {},
      );
    }
  }

  set<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    this.values = { ...this.values, [name]: value };
    this.#store?.setSetting(name, value).catch(() => {});
  }
}
