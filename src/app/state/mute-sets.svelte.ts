import type { MuteRule } from '../../core/model/review';
import { counted } from '../../core/view/wording';
import type { MuteSet } from '../../store/database';
import type { Store } from '../../store/store';
import type { Messages } from './messages.svelte';
import type { OpenReview } from './open-review.svelte';

/** The remembered sets of mute rules. Which of them are in force is each review's own affair. */
export class MuteSets {
  all = $state.raw<MuteSet[]>([]);
  readonly #store: Store | undefined;
  readonly #messages: Messages;
  /** The sets of rule files that were dropped while no review was open. */
  readonly #waiting: string[] = [];

  constructor(store: Store | undefined, messages: Messages) {
    this.#store = store;
    this.#messages = messages;
  }

  /** Another tab may have changed them. Sets that could not be saved stay. */
  async refresh(): Promise<void> {
    const saved = (await this.#store?.muteSets().catch(() => [])) ?? [];
    this.all = [...saved, ...this.all.filter((set) => !saved.some(({ name }) => name === set.name))];
  }

  rulesOf(names: string[]): MuteRule[] {
    return this.all.flatMap(({ name, rules }) => (names.includes(name) ? rules : []));
  }

  /** Many plans are called `plan.json`, and their rules must not end up in one set. */
  unusedName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.all.some((set) => set.name === name); number++) name = `${wanted} (${number})`;
    return name;
  }

  /** Remembers a rule file, and switches it on for the open review or else the next one. */
  async takeFile(file: MuteSet, review: OpenReview | undefined): Promise<void> {
    await this.refresh();
    const name = this.#remember(file);
    const rules = `${counted(file.rules.length, 'mute rule')} from ${file.name}`;
    if (review) {
      await review.switchMuteSet(name, true);
      this.#messages.confirm(`Applied ${rules}`, () => void review.switchMuteSet(name, false));
    } else {
      this.#waiting.push(name);
      this.#messages.confirm(`${rules} will apply to the next plan that you open`);
    }
  }

  takeWaiting(): string[] {
    return this.#waiting.splice(0);
  }

  /** Gives the name of its set: that of an equal set, if there is one. */
  #remember({ name, rules }: MuteSet): string {
    const equal = this.all.find((set) => JSON.stringify(set.rules) === JSON.stringify(rules));
    if (equal) return equal.name;
    const set = { name: this.unusedName(name), rules };
    this.put(set);
    return set.name;
  }

  /** A set without rules is deleted. */
  put(set: MuteSet): void {
    const others = this.all.filter(({ name }) => name !== set.name);
    this.all = (set.rules.length > 0 ? [...others, set] : others).sort((a, b) => a.name.localeCompare(b.name));
    this.#store?.setMuteSet(set).catch(() => {
      this.#messages.alert =
        'The mute rules are not saved, as storage is full or unavailable. Export them to keep them.';
    });
  }
}
