version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam, nolintlint, forbidigo]
  settings:
    forbidigo:
      forbid:
        - {pattern: '^rapid\.(Check|MakeCheck)$', msg: "call property.Check, which has a fixed seed"}
  exclusions:
    paths: [node_modules]
    rules:
      # define returns a value so that a file can register itself with "var _ = define(…)".
      - {linters: [unparam], text: "^define - result"}
      # These have the type of a chain that is yet to run.
      - {linters: [unparam], path: results/, text: "is always nil"}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
