/** The entry of the site. */
import { Store } from '../store/store';
import { keepOffline } from './offline/service-worker';
import { startApp } from './start-app';
import { Workspace } from './state/workspace.svelte';

async function fetchTemplate(): Promise<string> {
  const response = await fetch('report.html');
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.text();
}

const workspace = new Workspace({
  store: new Store(),
  siteUrl: new URL('.', document.baseURI).href,
  template: fetchTemplate,
});
void workspace.followUrl();
startApp(workspace);
void keepOffline((install) => (workspace.update = install));
