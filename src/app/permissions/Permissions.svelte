<!-- @component The table of permissions gained and lost, each with a request that proves it. -->
<script lang="ts">
  import type { Comparison, Permission } from '../../core/model/access';
  import { spellLine } from '../../core/view/draw/spell';
  import { columnsOf, itemsIn } from '../../core/view/permission-columns';
  import { mostDangerousFirst } from '../../core/view/permission-order';
  import { effectText, witnessSentence } from '../../core/view/wording';
  import AccessBadge from '../parts/AccessBadge.svelte';
  import Capped from '../parts/Capped.svelte';
  import Action from './Action.svelte';
  import type { UnfoldAction } from './types';

  interface Props {
    comparison: Comparison & { predicted?: true; sensitive?: true };
    title: string;
    about?: string;
    onunfold: UnfoldAction;
  }

  let { comparison, title, about, onunfold }: Props = $props();

  const ordered = $derived(mostDangerousFirst(comparison));
  const rows = $derived([
    ...ordered.gained.map((permission) => ({ permission, gained: true })),
    ...ordered.lost.map((permission) => ({ permission, gained: false })),
  ]);
  const [first, ...columns] = $derived(columnsOf(rows.map(({ permission }) => permission)));
</script>

{#snippet except(permission: Permission, name: string)}
  {#if permission.except?.some((each) => each === name)}<strong>all except</strong>{/if}
{/snippet}

<div class="permissions card" data-permissions>
  <p class="caption">
    <strong>{title}</strong>
    <AccessBadge access={comparison.access} />
    {#if comparison.predicted}<span class="badge" data-tone="purple">predicted</span>{/if}
    <span class="muted">
      {comparison.reason}
      {comparison.basis}
      {#if comparison.sensitive}The policy is sensitive, so only the direction is shown.{/if}
      {about}
    </span>
  </p>
  {#if rows.length > 0}
    <table aria-label="Permissions gained and lost">
      <thead>
        <tr>
          <th>Effect</th>
          <th>{first.heading}</th>
          {#each columns as { name, heading } (name)}<th>{heading}</th>{/each}
        </tr>
      </thead>
      <Capped items={rows} first={3}>
        {#snippet item({ permission, gained })}
          <tbody data-permission={gained ? 'gained' : 'lost'}>
            <tr>
              <td class="effect" data-tone={gained ? 'wider' : 'narrower'}>
                {gained ? '+' : '−'}
                {spellLine(effectText(permission, gained))}
              </td>
              <td data-heading={first.heading}>
                {#if permission.traffic}<span class="direction muted">{spellLine(permission.traffic)}</span>{/if}
                {@render except(permission, 'actions')}
                <Capped items={permission.actions} first={3}>
                  {#snippet item(entry)}<Action {entry} {onunfold} />{/snippet}
                </Capped>
              </td>
              {#each columns as { name, heading } (name)}
                <td data-heading={heading}>
                  {@render except(permission, name)}
                  <Capped items={itemsIn(permission, name)} first={3}>
                    {#snippet item(text, index)}
                      {const isCondition = $derived(name === 'conditions')}
                      <div class={{ mono: !isCondition }}>
                        {isCondition && index > 0 ? 'and ' : ''}{spellLine(text)}
                      </div>
                    {/snippet}
                  </Capped>
                </td>
              {/each}
            </tr>
            {#if permission.witness}
              <tr class="witness">
                <td colspan={columns.length + 2}>For example, {spellLine(witnessSentence(permission.witness))}</td>
              </tr>
            {/if}
          </tbody>
        {/snippet}
        {#snippet around(more)}
          <tfoot><tr><td colspan={columns.length + 2}>{@render more()}</td></tr></tfoot>
        {/snippet}
      </Capped>
    </table>
  {/if}
  {#if comparison.incomplete}<p class="incomplete muted">{comparison.incomplete}</p>{/if}
</div>

<style>
  .permissions {
    container-type: inline-size;
  }

  .caption {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 6px;
    padding: 6px var(--space-3);
  }

  strong {
    font-weight: 600;
  }

  table {
    width: 100%;
    border-collapse: collapse;
    font-size: var(--text-sm);
  }

  .incomplete {
    padding: 6px var(--space-3);
    font-size: var(--text-sm);
  }

  tbody,
  tfoot,
  .incomplete {
    border-top: 1px solid var(--border);
  }

  th,
  td {
    padding: 3px 0 3px var(--space-3);
    text-align: left;
    vertical-align: baseline;
  }

  :is(th, td):last-child {
    padding-right: var(--space-3);
  }

  th {
    padding-top: 0;
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 500;
  }

  .direction {
    float: left;
    margin-right: 1ch;
  }

  .effect {
    width: 1%;
    color: var(--tone);
    font-weight: 600;
    white-space: nowrap;
  }

  .witness td {
    padding-block: 0 5px;
    color: var(--text-muted);
  }

  @container (width >= 700px) {
    td[data-heading='Action'] > :global(div) {
      white-space: nowrap;
    }
  }

  @container (width < 520px) {
    thead {
      display: none;
    }

    td,
    .effect {
      display: block;
      width: auto;
      padding: 2px var(--space-3);
    }

    td[data-heading]:has(:global(*))::before {
      content: attr(data-heading);
      display: block;
      color: var(--text-muted);
      font-size: var(--text-xs);
    }
  }
</style>
