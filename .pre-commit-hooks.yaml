- id: edlint
  name: edlint
  description: Find mistakes in the editor tables of Super ZZ Zero sources
  language: system
  entry: edlint
  # pre-commit hides the output of a hook that passes, so warnings would go unseen. The names of
  # the files follow, and -- lets one start with a dash, so keep it last in any args of your own.
  args: [--strict, --]
  files: (?i)\.asm$

- id: edlint-fix
  name: edlint --fix
  description: Repair the mistakes that have only one right answer, and report the rest
  language: system
  entry: edlint --fix
  args: [--strict, --]
  files: (?i)\.asm$
