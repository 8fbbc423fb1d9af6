name: Look for drift

on:
  schedule:
    - cron: '17 4 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  drift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false
      - run: npm install --global ./tools/plansift.tgz

      # Sign in to your cloud here.

      - name: Plan
        run: |
          terraform init -input=false
          terraform plan -input=false -refresh-only -out="$RUNNER_TEMP/tfplan" > /dev/null

      - name: Gate
        run: |
          test -f .plansift.json || echo '{ "mute": [] }' > .plansift.json
          code=0
          plansift review "$RUNNER_TEMP/tfplan" --rules .plansift.json --format markdown --detailed-exitcode \
            >> "$GITHUB_STEP_SUMMARY" || code=$?
          # 3 means nothing worse than likely noise.
          test "$code" = 3 || exit "$code"
