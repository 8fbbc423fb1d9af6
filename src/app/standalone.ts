/** The entry of the single HTML file. It saves nothing, since Chromium gives all local files one store. */
import { startApp } from './start-app';
import { Workspace } from './state/workspace.svelte';

// Taken before the app draws anything, so that the file can make others like itself.
const source = `<!doctype html>\n${document.documentElement.outerHTML}`;
const packed = document.getElementById('plansift-review')?.textContent;

const workspace = new Workspace({ template: async () => source });
void (packed ? workspace.opener.openReceived({ packed }, 'Report') : workspace.followUrl());
startApp(workspace);
