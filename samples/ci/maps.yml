# Copy this to .github/workflows/ in a game's repository, and set the repository variable
# EDKIT_REPOSITORY to the owner/name of your copy of edkit.
name: maps

on: pull_request

permissions:
  contents: read

jobs:
  maps:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # Without Git, the next step would download the files and no history.
      - name: Install Git
        run: |
          apt-get update
          apt-get install --yes ca-certificates git git-lfs
          git config --global --add safe.directory "$PWD"

      # This checks out the pull request merged into its base, which is the commit's first parent.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          lfs: true

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.EDKIT_REPOSITORY }}
          path: .edkit-source

      - name: Build scenec
        run: |
          .edkit-source/dev build tools/scenec
          echo "$PWD/.edkit-source/build/tools" >> "$GITHUB_PATH"

      - name: Check the maps
        run: scenec . --check --strict --diagnostics github

      # A job's summary cannot show pictures from files, so those are only in the artifact.
      - name: Review the changes
        if: ${{ !cancelled() }}
        run: |
          .edkit-source/samples/ci/review-maps HEAD^ "$RUNNER_TEMP/review" > "$RUNNER_TEMP/changes.txt"
          grep -v '^!\[' "$RUNNER_TEMP/review/summary.md" >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: map-review
          path: |
            ${{ runner.temp }}/review
            ${{ runner.temp }}/changes.txt
