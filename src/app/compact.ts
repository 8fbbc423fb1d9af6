import { MediaQuery } from 'svelte/reactivity';

/** A phone, upright or on its side. It shows one pane at a time, and the page has the class `compact`. */
export const compact = new MediaQuery('(width < 760px), (height < 480px)');
