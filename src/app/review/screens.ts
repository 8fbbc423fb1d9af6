/** What only an open review needs. It loads while the plan is read, so that the start page paints sooner. */
export { default as MuteSetsDialog } from '../mute/MuteSetsDialog.svelte';
export { default as ShareDialog } from '../share/ShareDialog.svelte';
export { default as ReviewScreen } from './ReviewScreen.svelte';
