import { WorkerGone } from '../review-worker';

export interface Toast {
  text: string;
  undo?: () => void;
}

const TOAST_MS = 8000;

/** Only a Refusal is shown as it is: any other error's message might quote the plan. */
export function messageOf(error: unknown): string {
  if (error instanceof Error && error.name === 'Refusal') return error.message;
  const kind = error instanceof Error ? ` (${error.name})` : '';
  return `Plansift ran into a fault of its own${kind}. Try again, or try another form of the plan, such as its text.`;
}

/** What the page tells the user: a failure, a passing confirmation, and what only a screen reader needs said. */
export class Messages {
  alert = $state<string>();
  toast = $state.raw<Toast>();
  announcement = $state('');
  #undo: Toast['undo'];
  #timer: ReturnType<typeof setTimeout> | undefined;

  readonly fail = (error: unknown): void => {
    if (!(error instanceof WorkerGone)) this.alert = messageOf(error);
  };

  confirm(text: string, undo?: Toast['undo']): void {
    this.toast = { text, undo };
    if (undo) this.#undo = undo;
    this.announcement = undo ? `${text}. Press u to undo.` : text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.toast = undefined), undo ? TOAST_MS : TOAST_MS / 2);
  }

  /** Takes back the last step that can be undone, also after its toast is gone. */
  undo(): void {
    const undo = this.#undo;
    if (!undo) return;
    this.#undo = undefined;
    undo();
    this.confirm('Undone');
  }

  /** For when another review opens. */
  reset(): void {
    this.alert = this.toast = this.#undo = undefined;
  }
}
