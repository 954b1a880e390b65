version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam, nolintlint]
  exclusions:
    paths: [node_modules]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
