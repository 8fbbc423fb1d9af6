/** A tab that stays open still hears of a new version. */
const CHECK_EVERY_MS = 60 * 60 * 1000;

/** Resolves to whether the app is kept for use offline. A new version waits until the user runs what `offer` is given. */
export async function keepOffline(offer: (install: () => void) => void): Promise<boolean> {
  if (import.meta.env.DEV || !('serviceWorker' in navigator)) return false;
  const { Workbox } = await import('workbox-window');
  const workbox = new Workbox('sw.js');
  const reload = (): void => location.reload();
  let isWanted = false;
  // On a first visit a service worker is installed and takes over too, perhaps from another tab. That is no update.
  let wasControlled = navigator.serviceWorker.controller !== null;

  workbox.addEventListener('waiting', async () => {
    const { active, waiting } = (await navigator.serviceWorker.getRegistration()) ?? {};
    if (!active || !waiting) return;
    offer(() => {
      isWanted = true;
      workbox.messageSkipWaiting();
    });
  });
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (isWanted) reload();
    // Another tab took the new version. This one may be in the middle of a review.
    else if (wasControlled) offer(reload);
    wasControlled = true;
  });
  // Where the browser refuses a service worker, the app works all the same, but not offline.
  const registration = await workbox.register().catch(() => undefined);
  if (registration) setInterval(() => void registration.update().catch(() => {}), CHECK_EVERY_MS);
  return registration !== undefined;
}
