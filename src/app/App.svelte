<script lang="ts">
  import { compact } from './compact';
  import { guardDoubleClick } from './double-click';
  import Alert from './frame/Alert.svelte';
  import NotSaved from './frame/NotSaved.svelte';
  import Progress from './frame/Progress.svelte';
  import RevisionDialog from './frame/RevisionDialog.svelte';
  import Toast from './frame/Toast.svelte';
  import TopBar from './frame/TopBar.svelte';
  import FileEntrance from './input/FileEntrance.svelte';
  import { onShortcut } from './shortcuts';
  import Start from './start/Start.svelte';
  import type { Workspace } from './state/workspace.svelte';

  let { workspace }: { workspace: Workspace } = $props();

  const { review, messages, loader, opener, router } = $derived(workspace);
  const { screens } = $derived(loader);
  let entrance: FileEntrance;
  const pickFiles = (): void => entrance.pickFiles();
</script>

<svelte:head><title>{review ? `${review.record.name} · Plansift` : 'Plansift'}</title></svelte:head>
<svelte:window onkeydown={onShortcut({ u: () => messages.undo() })} onclickcapture={guardDoubleClick} />

<div class={['app', { compact: compact.current }]}>
  <TopBar {workspace} onpick={pickFiles} />
  <main>
    <Alert {messages} />
    <NotSaved {workspace} />
    {#if review && screens}
      {#key review}<screens.ReviewScreen {workspace} {review} onpick={pickFiles} />{/key}
    {:else if router.route.id === undefined}
      <Start {workspace} onpick={pickFiles} onpickfolder={() => entrance.pickFolder()} />
    {/if}
    {#if opener.chooser.question}
      <RevisionDialog question={opener.chooser.question} />
    {:else if loader.progress}
      <Progress progress={loader.progress} oncancel={() => opener.cancel()} />
    {/if}
    <Toast {messages} />
    <FileEntrance bind:this={entrance} {opener} />
  </main>
</div>

<style>
  .app {
    display: flex;
    flex-direction: column;
    height: 100dvh;
  }

  main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
