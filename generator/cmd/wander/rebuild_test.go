package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An option is «a¦b» in testdata/edits.txtar: two ways to write one thing.
var option = regexp.MustCompile(`«(.*?)¦(.*?)»`)

// TestACachedBuildEqualsACleanOne flips every option once, in a seeded order, and damages
// the cache now and then. Each flip must change the site, so none can pass unseen.
func TestACachedBuildEqualsACleanOne(t *testing.T) {
	t.Parallel()
	installLibraries(t)
	random := rand.New(rand.NewPCG(7, 11))
	tree := readArchive(t, "testdata/edits.txtar")
	type edit struct{ file, option string }
	var edits []edit
	first := files{}
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		for _, found := range option.FindAllString(tree[name], -1) {
			edits = append(edits, edit{name, found})
		}
		first[name] = option.ReplaceAllString(tree[name], "$1")
	}
	random.Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })

	cached := newSite(t, first)
	before := cached.build()
	for _, e := range edits {
		tree[e.file] = strings.Replace(tree[e.file], e.option, option.ReplaceAllString(e.option, "$2"), 1)
		must(t, overwrite(cached.path(e.file), option.ReplaceAllString(tree[e.file], "$1")))
		story := e.option
		if random.IntN(4) == 0 {
			story += " and " + damage(t, random, cached.cache)
		}
		after := cached.build()
		if names := differing(after, site{t, cached.dir, t.TempDir()}.build()); names != nil {
			t.Fatalf("after %s, these differ from a clean build: %v", story, names)
		}
		if differing(before, after) == nil {
			t.Errorf("%s changed nothing", e.option)
		}
		before = after
	}
}

// damage spoils one entry of a cache, and says how.
func damage(t *testing.T, random *rand.Rand, cache string) string {
	entries := readTree(t, cache)
	maps.DeleteFunc(entries, func(_, content string) bool { return content == "" })
	names := slices.Sorted(maps.Keys(entries))
	name, how := names[random.IntN(len(names))], random.IntN(3)
	content := []byte(entries[name])
	switch at := random.IntN(len(content)); how {
	case 0:
		content[at] ^= 1
	case 1:
		content = content[:at]
	default:
		content = []byte(entries[names[random.IntN(len(names))]])
	}
	must(t, os.WriteFile(filepath.Join(cache, name), content, 0o644))
	return fmt.Sprint([]string{"a flipped bit", "a cut", "another entry's bytes"}[how], " in the cache")
}

// A cached pass must not outlive what it vouched for.
func TestACachedBuildFailsAsACleanOneDoes(t *testing.T) {
	t.Parallel()
	installLibraries(t)
	const page = `---
include: coin.yaml
chains: {crawl: {like: walk, nudge: {p: 0.001}, rough: true}}
let: {half: 0.5, unused: 1 / 1}
---
{{< check "mean(walk.p) < half" >}}
{{< ask answer="closest(mean(walk.p), [0.4, 0.6])" >}}
- [x] a
- [ ] b
{{< /ask >}}
`
	s := newSite(t, files{"content/coin.yaml": coin})
	for _, c := range [][3]string{
		{"rough: true", "rough: false", "chain crawl"},
		{"half: 0.5", "half: 0.3", "not true"},
		{"1 / 1", "0 / 0", "NaN"},
		{"[0.4, 0.6]", "[0.6, 0.4]", "the computed answer is choice 2"},
		{"[x] a\n- [ ]", "[ ] a\n- [x]", "the computed answer is choice 1"},
	} {
		s.write(files{"content/a.md": page})
		s.build()
		must(t, overwrite(s.path("content/a.md"), strings.Replace(page, c[0], c[1], 1)))
		for range 2 {
			if code, mistakes := s.try("build"); code != exitMistake || !strings.Contains(mistakes, c[2]) {
				t.Errorf("%q to %q: exit %d\n%s", c[0], c[1], code, mistakes)
			}
		}
	}
}

// Only a chain that is slow to run has its draws kept, so the chains above never do.
func TestKeptDrawsEqualFreshOnes(t *testing.T) {
	t.Parallel()
	page := frontMatter("models: {m: {data: {y: ["+numbered("@, ", 500)+`]}, code: "mu ~ flat()\ny ~ student_t(4, mu, 100)"}}
chains: {slow: {model: m, seed: 1, steps: 30000}}`) + `{{< value "mean(slow.mu)" "0.000000000" >}}`
	cached := newSite(t, files{"content/a.md": page})
	cached.build()
	for _, edit := range [][2]string{{"mean", "median"}, {"seed: 1", "seed: 2"}, {"499, ", "994, "}} {
		page = strings.Replace(page, edit[0], edit[1], 1)
		must(t, overwrite(cached.path("content/a.md"), page))
		if names := differing(cached.build(), site{t, cached.dir, t.TempDir()}.build()); names != nil {
			t.Errorf("after %s became %s, these differ from a clean build: %v", edit[0], edit[1], names)
		}
	}
}
