import { nextTask } from '../../next-task';
import type { DiffEditor } from './diff-editor';

/** Monaco's inner layers, lowest first. Run in one go, its code would block the page for over 200 ms. */
const LAYERS = [
  () => import('monaco-editor/base/browser/dom'),
  () => import('monaco-editor/editor/common/config/editorOptions'),
  () => import('monaco-editor/editor/common/model/textModel'),
  () => import('monaco-editor/editor/common/core/editorColorRegistry'),
  () => import('monaco-editor/editor/browser/controller/pointerHandler'),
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

/** For when no core is free to make the editor too. */
export function preloadEditorCode(): void {
  loadCode().catch(() => undefined);
}

async function loadCode(): Promise<typeof import('./diff-editor')> {
  for (const load of LAYERS) {
    await load();
    await nextTask();
  }
  return import('./diff-editor');
}

async function loadInSteps(): Promise<DiffEditor> {
  const { createEditor } = await loadCode();
  await nextTask();
  return createEditor();
}
