import type { editor } from 'monaco-editor/editor';

/** Monaco forgets these on every `updateOptions` that leaves them out. */
export const LABELS = { originalAriaLabel: 'Before', modifiedAriaLabel: 'After' };

export const OPTIONS: editor.IStandaloneDiffEditorConstructionOptions = {
  ...LABELS,
  // Left at their defaults, these three hide real changes.
  ignoreTrimWhitespace: false,
  stopRenderingLineAfter: -1,
  maxFileSize: 0,

  readOnly: true,
  domReadOnly: true,
  tabFocusMode: true,
  wordWrap: 'on',
  diffWordWrap: 'on',
  // A label starts with a figure space. A value may break at the joints of an ARN or a name.
  wordWrapBreakBeforeCharacters: '([{\u2007',
  wordWrapBreakAfterCharacters: ' \t})]?|/&.,;:-',
  wrappingIndent: 'indent',
  useInlineViewWhenSpaceIsLimited: false,
  enableSplitViewResizing: false,
  renderMarginRevertIcon: false,
  renderGutterMenu: false,
  renderOverviewRuler: false,
  renderWhitespace: 'trailing',
  renderLineHighlight: 'none',
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  lineNumbers: 'off',
  lineDecorationsWidth: 26,
  glyphMargin: false,
  folding: false,
  guides: { indentation: false },
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 8, useShadows: false },
  padding: { top: 6, bottom: 6 },
  fontSize: 12,
  lineHeight: 19,
};
