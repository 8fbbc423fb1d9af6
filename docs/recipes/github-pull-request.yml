name: Review the plan

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false

      - name: Take Plansift and the mute rules from the base branch
        run: |
          git fetch --depth=1 origin "refs/heads/$GITHUB_BASE_REF"
          git show FETCH_HEAD:tools/plansift.tgz > "$RUNNER_TEMP/plansift.tgz"
          git show FETCH_HEAD:.plansift.json > "$RUNNER_TEMP/rules.json" || echo '{ "mute": [] }' > "$RUNNER_TEMP/rules.json"
          npm install --global "$RUNNER_TEMP/plansift.tgz"

      # Sign in to your cloud here.

      - name: Plan
        run: |
          terraform init -input=false
          terraform plan -input=false -out="$RUNNER_TEMP/tfplan" > /dev/null

      - name: Review
        run: |
          plansift review "$RUNNER_TEMP/tfplan" --rules "$RUNNER_TEMP/rules.json" --format markdown > "$RUNNER_TEMP/review.md"
          cat "$RUNNER_TEMP/review.md" >> "$GITHUB_STEP_SUMMARY"

      - name: Comment
        # The token of a pull request from a fork may not comment.
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
        run: gh pr comment "$PULL_REQUEST" --body-file "$RUNNER_TEMP/review.md"

      - name: Gate
        # Leave out wider:all to stop only on what is dangerous, and not on every new grant or open port.
        run: |
          plansift review "$RUNNER_TEMP/tfplan" --rules "$RUNNER_TEMP/rules.json" \
            --fail-on wider:all,public-access,privilege-escalation,data-loss > /dev/null
