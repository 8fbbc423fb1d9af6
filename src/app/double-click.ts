let firstTarget: Element | null | undefined;

/**
 * A capturing `click` listener. The first click of a double click may put another control under the pointer, such as a
 * confirmation or the next row's button. The second click is not meant for that one.
 */
export function guardDoubleClick(event: MouseEvent): void {
  const control = event.target instanceof Element ? event.target.closest('button, a') : undefined;
  if (event.detail === 1) firstTarget = control;
  if (event.detail < 2 || !control || control === firstTarget) return;
  event.preventDefault();
  event.stopPropagation();
}
