<script lang="ts">
  import type { Access } from '../../core/model/access';

  let { access }: { access: Access } = $props();
</script>

<span class="badge" data-tone={access} data-access={access}>access: {access}</span>
