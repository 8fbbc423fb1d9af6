/** The keys, in the order in which the help lists them. */
export const SHORTCUTS = {
  j: 'Next change',
  k: 'Previous change',
  n: 'Next change that is not viewed',
  v: 'Mark the open change as viewed, or not',
  c: 'Write a note on it. Escape leaves the note',
  u: 'Undo',
  '/': 'Filter',
  h: 'Show or hide the noise',
  r: 'Semantic or raw view',
  s: 'Split or unified diff',
  x: 'Add to the selection, or take out',
  V: 'Mark the selection as viewed, or not',
  t: 'Copy the -target flags of the selection',
  Escape: 'Clear the selection',
  S: 'Share',
  '?': 'This help',
};

/** Whether the event belongs to a field or a dialog. The diff's text is read-only, so it is neither; its find box is. */
export function isForField({ target }: Event): boolean {
  if (document.querySelector('dialog[open]')) return true;
  const fields = 'textarea, select, input:not([type=checkbox], [type=radio], [type=file])';
  if (!(target instanceof Element)) return false;
  return target.closest('.monaco-editor') ? target.closest('.find-widget') !== null : target.matches(fields);
}

/** A `keydown` listener that runs these commands. */
export function onShortcut(
  commands: Partial<Record<keyof typeof SHORTCUTS, (event: KeyboardEvent) => unknown>>,
): (event: KeyboardEvent) => void {
  return (event) => {
    // AltGr, which some layouts need for `/` and `?`, reports Control and Alt together.
    if (event.metaKey || event.ctrlKey !== event.altKey || isForField(event)) return;
    if (!Object.hasOwn(commands, event.key)) return;
    event.preventDefault();
    commands[event.key as keyof typeof SHORTCUTS]?.(event);
  };
}
