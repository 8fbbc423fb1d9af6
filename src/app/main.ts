import { mount } from 'svelte';
import { Store } from '../store/store';
import './styles/index.css';
import App from './App.svelte';
import { Workspace } from './state/workspace.svelte';

const workspace = new Workspace(new Store());
void workspace.followUrl();
mount(App, { target: document.getElementById('app') as HTMLElement, props: { workspace } });
