import { nextTask } from '../../next-task';
import type { DiffEditor } from './diff-editor';

/** Monaco's inner layers, lowest first. Run in one go, its code would block the page for over 200 ms. */
const LAYERS = [
  () => import('monaco-editor/editor/common/model/textModel'),
  () => import('monaco-editor/editor/browser/view'),
  () => import('monaco-editor/editor/browser/widget/codeEditor/codeEditorWidget'),
  () => import('monaco-editor/platform/list/browser/listService'),
  () => import('monaco-editor/editor/standalone/browser/standaloneServices'),
];

let loading: Promise<DiffEditor> | undefined;

/** The page's one editor. A load that failed is tried again on the next call. */
export function loadEditor(): Promise<DiffEditor> {
  loading ??= loadInSteps().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Call it while a plan is chosen or read, so that the first diff does not wait for the editor. */
export function preloadEditor(): void {
  // The pane that needs the editor tries again, and reports a failure.
  loadEditor().catch(() => undefined);
}

async function loadInSteps(): Promise<DiffEditor> {
  for (const load of LAYERS) {
    await load();
    await nextTask();
  }
  const { createEditor } = await import('./diff-editor');
  await nextTask();
  return createEditor();
}
