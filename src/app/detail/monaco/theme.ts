/** The editor's colours, read from the page's tokens. */
import { editor } from 'monaco-editor/editor';

const THEME = 'plansift';

export function followPageTheme(): void {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    editor.defineTheme(THEME, themeOf(dark.matches));
    editor.setTheme(THEME);
  };
  dark.addEventListener('change', apply);
  apply();
}

export function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Monaco wants six digits, and the build shortens `#ffffff`. */
function colour(name: string): string {
  return token(name).replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');
}

function themeOf(dark: boolean): editor.IStandaloneThemeData {
  const tokens = {
    '': 'text',
    key: 'text',
    string: 'blue',
    constant: 'purple',
    placeholder: 'amber',
    escape: 'red',
    comment: 'text-muted',
    delimiter: 'text-muted',
    bar: 'text-muted',
  };
  const words = dark ? '30' : '24';
  return {
    base: dark ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(tokens).map(([name, tone]) => ({ token: name, foreground: colour(tone) })),
    colors: {
      'editor.background': colour('surface'),
      'editor.foreground': colour('text'),
      'editor.selectionBackground': `${colour('accent')}40`,
      'editorWhitespace.foreground': colour('text-muted'),
      'editorWidget.background': colour('surface-sunken'),
      'diffEditor.border': colour('border'),
      'diffEditor.diagonalFill': colour('surface-hover'),
      'diffEditor.insertedLineBackground': colour('green-soft'),
      'diffEditor.removedLineBackground': colour('red-soft'),
      'diffEditor.insertedTextBackground': colour('green') + words,
      'diffEditor.removedTextBackground': colour('red') + words,
      'diffEditorGutter.insertedLineBackground': colour('green-soft'),
      'diffEditorGutter.removedLineBackground': colour('red-soft'),
      'scrollbarSlider.background': `${colour('text-muted')}40`,
      'scrollbar.shadow': '#00000000',
      focusBorder: colour('accent'),
    },
  };
}
