/** The entry of the site. */
import { Store } from '../store/store';
import { keepOffline } from './offline/service-worker';
import { startApp } from './start-app';
import { Refusal } from './state/messages.svelte';
import { Workspace } from './state/workspace.svelte';

async function fetchTemplate(): Promise<string> {
  const unreachable = (cause: string): never => {
    throw new Refusal(`The app could not be fetched for the file (${cause}). Check the connection, and try again.`);
  };
  const response = await fetch('report.html').catch(() => unreachable('no answer'));
  if (!response.ok) unreachable(`HTTP ${response.status}`);
  return response.text().catch(() => unreachable('cut off'));
}

const workspace = new Workspace({
  store: new Store(),
  siteUrl: new URL('.', document.baseURI).href,
  template: fetchTemplate,
});
void workspace.followUrl();
startApp(workspace);
void keepOffline((install) => (workspace.update = install)).then((isKept) => {
  // The offline copy fetches the worker anyway, so starting it on the start page costs no download.
  if (isKept && !workspace.review && !workspace.loader.progress) workspace.loader.prepare();
});
