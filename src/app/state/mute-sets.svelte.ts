import type { MuteRule } from '../../core/model/review';
import { counted } from '../../core/view/wording';
import type { MuteSet } from '../../store/database';
import type { Store } from '../../store/store';
import { STORAGE_FAILED, type Messages } from './messages.svelte';
import type { OpenReview } from './open-review.svelte';

/** A rule in its set. One that this tab removed keeps its line, so that it can be put back. */
export interface Line {
  rule: MuteRule;
  isRemoved: boolean;
}

export function keyOf({ address, attribute, type, section, reason }: MuteRule): string {
  return JSON.stringify([address, attribute, type, section, reason]);
}

function without(rules: MuteRule[], others: MuteRule[]): MuteRule[] {
  const keys = others.map(keyOf);
  return rules.filter((rule) => !keys.includes(keyOf(rule)));
}

function withoutRepeats(rules: MuteRule[]): MuteRule[] {
  const keys = rules.map(keyOf);
  return rules.filter((_, index) => keys.indexOf(keys[index] as string) === index);
}

/** The remembered sets of mute rules. Which of them are in force is each review's own affair. */
export class MuteSets {
  #saved = $state.raw<MuteSet[]>([]);
  /** Where storage fails or is missing, these stand in for the saved sets of their names. */
  #unsaved = $state.raw<MuteSet[]>([]);
  #removed = $state.raw<{ name: string; rule: MuteRule; position: number }[]>([]);
  readonly all = $derived(
    [...this.#saved.filter(({ name }) => !this.#unsaved.some((set) => set.name === name)), ...this.#unsaved].filter(
      ({ rules }) => rules.length > 0,
    ),
  );
  /** Also of the sets that this tab has emptied. */
  readonly names = $derived(
    [...this.all, ...this.#removed]
      .map(({ name }) => name)
      .filter((name, index, names) => names.indexOf(name) === index)
      .sort((a, b) => a.localeCompare(b)),
  );
  readonly #store: Store | undefined;
  readonly #messages: Messages;
  readonly #onchange: () => Promise<void> | undefined;
  /** The sets of rule files that were dropped while no review was open. */
  readonly #waiting: string[] = [];

  constructor(store: Store | undefined, messages: Messages, onchange: () => Promise<void> | undefined) {
    this.#store = store;
    this.#messages = messages;
    this.#onchange = onchange;
  }

  async refresh(): Promise<void> {
    this.#saved = (await this.#store?.muteSets().catch(() => undefined)) ?? this.#saved;
    await this.#onchange();
  }

  rulesOf(names: string[]): MuteRule[] {
    return this.all.flatMap(({ name, rules }) => (names.includes(name) ? rules : []));
  }

  linesOf(name: string): Line[] {
    const rules = withoutRepeats(this.rulesOf([name]));
    const lines = rules.map((rule) => ({ rule, isRemoved: false }));
    for (const { rule, position } of this.#removed.filter((each) => each.name === name)) {
      if (without([rule], rules).length > 0) lines.splice(position, 0, { rule, isRemoved: true });
    }
    return lines;
  }

  /** Many plans are called `plan.json`, and their rules must not end up in one set. */
  unusedName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.names.includes(name); number++) name = `${wanted} (${number})`;
    return name;
  }

  /** Gives the step that takes this back. */
  async add(name: string, rule: MuteRule): Promise<() => Promise<void>> {
    const added = without([rule], this.rulesOf([name]));
    await this.#edit(name, (rules) => [...rules, ...without([rule], rules)]);
    return () => this.#edit(name, (rules) => without(rules, added));
  }

  remove(name: string, gone: MuteRule[]): Promise<void> {
    this.#keepLines(name, gone);
    return this.#edit(name, (rules) => without(rules, gone));
  }

  async restore(name: string, back: MuteRule[]): Promise<void> {
    const order = this.linesOf(name).map(({ rule }) => keyOf(rule));
    const place = (rule: MuteRule): number => order.indexOf(keyOf(rule));
    await this.#edit(name, (rules) => [...rules, ...without(back, rules)].sort((a, b) => place(a) - place(b)));
    this.#removed = this.#removed.filter((each) => each.name !== name || without([each.rule], back).length > 0);
  }

  /** A rule file updates the set of its name, which is switched on for the open review or else the next one. */
  async takeFile(file: MuteSet, review: OpenReview | undefined): Promise<void> {
    await this.refresh();
    const isEqual = ({ rules }: MuteSet): boolean => rules.map(keyOf).join() === file.rules.map(keyOf).join();
    const { name, rules: before } = this.all.find((set) => set.name === file.name) ??
      this.all.find(isEqual) ?? { name: file.name, rules: [] };
    const [added, dropped] = [without(file.rules, before), without(before, file.rules)];
    const wasOn = review?.record.muteSets.includes(name) ?? false;
    this.#keepLines(name, dropped);
    await this.#edit(name, () => file.rules);
    await (review ? review.switchMuteSet(name, true) : this.#waiting.push(name));

    const rules = `${counted(file.rules.length, 'mute rule')} from ${file.name}`;
    const taken = review ? `Applied ${rules}` : `${rules} will apply to the next plan that you open`;
    const isUpdate = before.length > 0 && added.length + dropped.length > 0;
    const updated = `. Its set is updated for every review: ${added.length} added, ${dropped.length} removed`;
    this.#messages.confirm(taken + (isUpdate ? updated : ''), () => {
      if (isUpdate) void this.#edit(name, () => before);
      if (review) void review.switchMuteSet(name, wasOn);
      else this.#waiting.pop();
    });
  }

  takeWaiting(): string[] {
    return this.#waiting.splice(0);
  }

  #keepLines(name: string, gone: MuteRule[]): void {
    const keys = this.linesOf(name).map(({ rule }) => keyOf(rule));
    const others = this.#removed.filter((each) => each.name !== name || without([each.rule], gone).length > 0);
    const lines = withoutRepeats(gone).map((rule) => ({ name, rule, position: keys.indexOf(keyOf(rule)) }));
    this.#removed = [...others, ...lines].sort((a, b) => a.position - b.position);
  }

  async #edit(name: string, edit: (rules: MuteRule[]) => MuteRule[]): Promise<void> {
    const unsaved = this.#unsaved.find((set) => set.name === name);
    const isSaved = await this.#store
      ?.editMuteSet(name, (rules) => edit(unsaved?.rules ?? rules))
      .then(
        () => true,
        () =>
          void (this.#messages.alert = `${STORAGE_FAILED}, so the mute rules are not saved. Export them to keep them.`),
      );
    const others = this.#unsaved.filter((set) => set.name !== name);
    this.#unsaved = isSaved ? others : [...others, { name, rules: edit(this.rulesOf([name])) }];
    await this.refresh();
  }
}
