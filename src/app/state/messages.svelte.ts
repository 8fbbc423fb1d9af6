import { WorkerGone } from '../review-worker';

export interface Toast {
  text: string;
  undo?: () => void;
}

const TOAST_MS = 8000;

/** The page's counterpart of the core's Refusal: its message names the cause and the next step. */
export class Refusal extends Error {
  override name = 'Refusal';
}

export const STORAGE_FAILED = 'This browser’s storage is full or unavailable';

/** Only a Refusal is shown as it is: any other error's message might quote the plan. */
export function messageOf(error: unknown): string {
  if (error instanceof Error && error.name === 'Refusal') return error.message;
  if (error instanceof Error && /out of memory|allocation (failed|size)|invalid string length/i.test(error.message)) {
    return 'The browser ran out of memory. Close other tabs and try again, or use the command: `plansift review FILE`.';
  }
  if (error instanceof WorkerGone) return 'The background worker stopped. Try again.';
  const kind = error instanceof Error ? ` (${error.name})` : '';
  return `Plansift ran into a fault of its own${kind}. Try again, or try another form of the plan, such as its text.`;
}

/** What the page tells the user: a failure, a passing confirmation, and what only a screen reader needs said. */
export class Messages {
  alert = $state<string>();
  toast = $state.raw<Toast>();
  announcement = $state('');
  #undos: (() => void)[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  readonly fail = (error: unknown): void => {
    if (!(error instanceof WorkerGone)) this.alert = messageOf(error);
  };

  confirm(text: string, undo?: Toast['undo']): void {
    this.toast = { text, undo };
    if (undo) this.#undos.push(undo);
    this.announcement = undo ? `${text}. Press u to undo.` : text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.toast = undefined), undo ? TOAST_MS : TOAST_MS / 2);
  }

  /** Takes back the steps that can be undone, the last one first, also after their toasts are gone. */
  undo(): void {
    const undo = this.#undos.pop();
    if (!undo) return;
    undo();
    this.confirm('Undone');
  }

  /** For when another review opens. */
  reset(): void {
    this.alert = this.toast = undefined;
    this.#undos = [];
  }
}
