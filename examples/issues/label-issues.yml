# Save this as .github/workflows/label-issues.yml, and the model as .github/issues.bagwise.
# Set the repository variable BAGWISE_GIT_URL to bagwise's git URL, with a commit after a #.
name: Label new issues
on:
  issues:
    types: [opened]
permissions:
  contents: read
  issues: write
jobs:
  label:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install bagwise
        env:
          SOURCE: ${{ vars.BAGWISE_GIT_URL }}
        run: |
          npm install --prefix "$RUNNER_TEMP/bagwise" "$SOURCE"
          echo "$RUNNER_TEMP/bagwise/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Add the labels that the model is sure of
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.issue.number }}
        # Anyone can write an issue, so its text goes from a file into a pipe, and never into this script.
        run: |
          jq -c '.issue | {title, body}' "$GITHUB_EVENT_PATH" |
            bagwise predict .github/issues.bagwise --format jsonl --to jsonl |
            jq -c '{labels: (.predictedLabels // [.predicted | values])}' > "$RUNNER_TEMP/labels.json"
          if [ "$(jq '.labels | length' "$RUNNER_TEMP/labels.json")" != 0 ]; then
            gh api "repos/$GITHUB_REPOSITORY/issues/$NUMBER/labels" --input "$RUNNER_TEMP/labels.json" --silent
          fi
