#!/usr/bin/env bash
# Writes hugo.out: what Hugo prints for the template hugo.txt.
set -euo pipefail
cd "$(dirname "$0")"
site=$(mktemp -d)
mkdir "$site/layouts"
cp hugo.txt "$site/layouts/home.html"
echo 'disableHugoGeneratorInject = true' >"$site/hugo.toml"
hugo --quiet --source "$site"
cp "$site/public/index.html" hugo.out
rm -r "$site"
