/** Monaco ships no types for its inner modules. We only load them. */
declare module 'monaco-editor/base/browser/dom';
declare module 'monaco-editor/editor/common/config/editorOptions';
declare module 'monaco-editor/editor/common/model/textModel';
declare module 'monaco-editor/editor/common/core/editorColorRegistry';
declare module 'monaco-editor/editor/browser/controller/pointerHandler';
declare module 'monaco-editor/editor/browser/view';
declare module 'monaco-editor/editor/browser/widget/codeEditor/codeEditorWidget';
declare module 'monaco-editor/platform/list/browser/listService';
declare module 'monaco-editor/editor/standalone/browser/standaloneServices';

declare module 'monaco-editor/languages/definitions/hcl/hcl' {
  export const language: import('monaco-editor/editor').languages.IMonarchLanguage;
}
