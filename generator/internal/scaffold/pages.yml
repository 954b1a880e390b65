# Publishes the site on GitHub Pages. Before the first push, set the repository's
# Settings > Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

# One deployment at a time, and none stopped halfway.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
[[- if .Released]]
      - name: Install wander
        env:
          RELEASE: https://github.com/wander/wander/releases/download/[[.Version]]
        run: |
          cd "$RUNNER_TEMP"
          curl --fail --location --silent --show-error --retry 3 --remote-name-all \
            "$RELEASE/wander_linux_amd64.tar.gz" "$RELEASE/checksums.txt"
          sha256sum --check --ignore-missing checksums.txt
          tar -xzf wander_linux_amd64.tar.gz wander
          echo "$RUNNER_TEMP" >>"$GITHUB_PATH"
[[- else if .Version]]
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false # there is no go.sum to key it on
      - run: go install github.com/wander/wander/generator/cmd/wander@[[.Version]]
[[- else]]
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
[[- end]]
      # Results are keyed on their content and on wander's build, so an old cache is never stale.
      - uses: actions/cache@v5
        with:
          path: ~/.cache/wander
          key: wander-${{ github.run_id }}
          restore-keys: wander-
      - id: pages
        uses: actions/configure-pages@v6
      - run: [[if not .Version]]go tool [[end]]wander build --base-url "$BASE_URL/"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true # for .well-known

  deploy:
    needs: build
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
