# Atlantis's server-side configuration. Start the server with --checkout-strategy=merge,
# so that "origin" is the base repository and not a contributor's fork.
repos:
  - id: /.*/
    workflow: plansift

workflows:
  plansift:
    plan:
      steps:
        - init
        - plan
        - run: |
            set -e
            base=$(git rev-parse --verify "refs/remotes/origin/$BASE_BRANCH_NAME")
            rules=$(git show "$base:.plansift.json" 2> /dev/null || echo '{ "mute": [] }')
            printf '%s' "$rules" | plansift review "$PLANFILE" --rules -
