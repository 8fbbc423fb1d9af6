/** Monaco keeps every swipe for its own scrolling, and reports no tap. A diff that fills a phone would trap the finger. */

/** In pixels. A longer text stays in Monaco's own scrolling, which draws only the lines in sight. */
const TALLEST_WHOLE = 12_000;
const FARTHEST_TAP = 10;

export function isDrawnWhole(textHeight: number): boolean {
  return textHeight <= TALLEST_WHOLE && matchMedia('(pointer: coarse)').matches;
}

export function handleTouch(frame: HTMLElement, ontap: (event: PointerEvent) => void): void {
  for (const type of ['touchstart', 'touchmove', 'touchend']) {
    // Monaco listens on the document.
    frame.addEventListener(type, (event) => frame.classList.contains('whole') && event.stopPropagation(), {
      passive: true,
    });
  }
  let start = { x: 0, y: 0 };
  frame.addEventListener('pointerdown', ({ x, y }) => (start = { x, y }), { capture: true });
  frame.addEventListener('pointerup', (event) => {
    if (event.pointerType === 'touch' && Math.hypot(event.x - start.x, event.y - start.y) <= FARTHEST_TAP) ontap(event);
  });
}
