# Copy this to .github/workflows/ in a game's repository, and set the repository variable
# EDKIT_REPOSITORY to the owner/name of your copy of edkit.
name: edlint

on: [push, pull_request]

permissions:
  contents: read

jobs:
  edlint:
    runs-on: ubuntu-latest
    container: debian:12
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.EDKIT_REPOSITORY }}
          path: .edkit-source

      - name: Build edlint
        run: |
          .edkit-source/dev build tools/edlint
          echo "$PWD/.edkit-source/build/tools" >> "$GITHUB_PATH"

      - name: Annotate the findings
        run: edlint --strict --diagnostics github -- *.asm

      # The last two steps are for code scanning, and can be left out. Findings have already failed
      # the job, so status 1 is let through here.
      - name: Write them as SARIF
        if: ${{ !cancelled() }}
        run: edlint --diagnostics sarif -- *.asm > edlint.sarif || test $? = 1

      - uses: github/codeql-action/upload-sarif@v3
        if: ${{ !cancelled() }}
        with:
          sarif_file: edlint.sarif
