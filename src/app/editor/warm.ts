import { preloadEditor } from '../detail/monaco/preload';

/** Monaco's inner layers, lowest first. Run in one go, its code would block the page for over 200 ms. */
const LAYERS = [
  () => import('monaco-editor/editor/common/model/textModel'),
  () => import('monaco-editor/editor/browser/view'),
  () => import('monaco-editor/editor/browser/widget/codeEditor/codeEditorWidget'),
  () => import('monaco-editor/platform/list/browser/listService'),
  () => import('monaco-editor/editor/standalone/browser/standaloneServices'),
  () => import('../detail/monaco/diff-editor'),
];

/** Gets the editor ready in short steps, while a plan is chosen or read. */
export async function warmEditor(): Promise<void> {
  try {
    for (const load of LAYERS) {
      await load();
      await new Promise((resume) => setTimeout(resume));
    }
    preloadEditor();
  } catch {
    // The pane that needs the editor tries again, and reports a failure.
  }
}
