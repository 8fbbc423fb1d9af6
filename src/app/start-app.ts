import { mount } from 'svelte';
import './styles/index.css';
import App from './App.svelte';
import type { Workspace } from './state/workspace.svelte';

export function startApp(workspace: Workspace): void {
  mount(App, { target: document.getElementById('app') as HTMLElement, props: { workspace } });
}
