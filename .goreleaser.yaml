version: 2
project_name: wander

before:
  hooks:
    - go run ./generator/cmd/prepare-release generator/internal/libraries/libraries.zip NOTICES.txt

builds:
  - main: ./generator/cmd/wander
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    tags: [release]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w] # Go itself stamps the version, from the tag
    mod_timestamp: "{{ .CommitTimestamp }}"

# The names hold no version, so that a link to the latest release stays the same.
# The Pages workflow that "wander init" writes depends on them.
archives:
  - name_template: "wander_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, NOTICES.txt, README.md, docs]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  github: {owner: wander, name: wander}
  prerelease: auto
  header: Upgrade steps are in [the changelog](https://github.com/wander/wander/blob/{{ .Tag }}/docs/changelog.md).
