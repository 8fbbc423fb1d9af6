import type { DiffEditor } from './diff-editor';

let loading: Promise<DiffEditor> | undefined;

/** The page's one editor. A load that failed is tried again on the next call. */
export function loadEditor(): Promise<DiffEditor> {
  loading ??= import('./diff-editor').then(
    ({ DiffEditor }) => new DiffEditor(),
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** Call it while a plan is being read, so that the first diff does not wait for the editor. */
export function preloadEditor(): void {
  // The pane that needs the editor tries again, and reports a failure.
  loadEditor().catch(() => undefined);
}
