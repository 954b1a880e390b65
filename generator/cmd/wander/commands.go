package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/wander/wander/generator"
	"github.com/wander/wander/generator/internal/preview"
	"github.com/wander/wander/generator/internal/scaffold"
)

type commands struct {
	Version kong.VersionFlag `help:"Print wander's version."`

	Init       initCmd       `cmd:"" help:"Start a small working site, with a GitHub Pages workflow."`
	New        newCmd        `cmd:"" help:"Start a working page."`
	Serve      serveCmd      `cmd:"" help:"Preview the site in a browser, following each save."`
	Build      buildCmd      `cmd:"" help:"Write the site to SITE/public."`
	Check      checkCmd      `cmd:"" help:"Do everything that build does but write."`
	Eval       evalCmd       `cmd:"" help:"Print the value of expressions on a page."`
	Draws      drawsCmd      `cmd:"" help:"Print a chain's kept draws as CSV."`
	Completion completionCmd `cmd:"" help:"Print a tab completion script for bash, zsh or fish."`
}

type cacheFlag struct {
	Cache string `placeholder:"DIR" help:"Keep computed results here (default: wander/results in your cache folder)."`
}

func (f cacheFlag) options(c *call) generator.Options {
	return generator.Options{Cache: f.Cache, Log: c.stderr, Progress: c.stderr.progress}
}

// siteFlags are shared by the commands that render a whole site.
type siteFlags struct {
	Site    string  `arg:"" optional:"" default:"." help:"The folder that holds content/ (default: this one)."`
	BaseURL baseURL `name:"base-url" placeholder:"URL" help:"Where the site will be published (default: base_url in site.yaml)."`
	Drafts  bool    `help:"Include pages marked draft: true."`
	cacheFlag
}

func (f siteFlags) options(c *call) generator.Options {
	o := f.cacheFlag.options(c)
	o.Site, o.BaseURL, o.Drafts = f.Site, string(f.BaseURL), f.Drafts
	return o
}

type baseURL string

func (u baseURL) Validate() error {
	if u == "" {
		return nil
	}
	return generator.CheckBaseURL(string(u))
}

func examples(lines ...string) string { return "Examples:\n\n\t" + strings.Join(lines, "\n\t") }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func summary(site *generator.Site, began time.Time) string {
	return fmt.Sprintf("%s, %s and %s in %d ms", plural(site.Pages, "page"), plural(site.Chains, "chain"),
		plural(site.Figures, "figure"), time.Since(began).Milliseconds())
}

type buildCmd struct {
	Out string `placeholder:"DIR" help:"Write the site here (default: SITE/public)."`
	siteFlags
}

func (buildCmd) Help() string {
	return examples("wander build", "wander build my-site --out docs --base-url https://you.github.io/my-site/")
}

func (cmd buildCmd) Run(c *call) error {
	began, o := time.Now(), cmd.options(c)
	o.Out = cmd.Out
	builder := generator.New(o)
	defer builder.Close()
	site, err := builder.Build(c.ctx)
	if err == nil {
		c.printf("Built %s; wrote %s to %s\n", summary(site, began), plural(site.Written, "file"), site.Out)
	}
	return err
}

type checkCmd struct{ siteFlags }

func (checkCmd) Help() string { return examples("wander check", "wander check my-site --drafts") }

func (cmd checkCmd) Run(c *call) error {
	began := time.Now()
	builder := generator.New(cmd.options(c))
	defer builder.Close()
	site, err := builder.Render(c.ctx)
	if err == nil {
		c.printf("Checked %s; no mistakes\n", summary(site, began))
	}
	return err
}

type serveCmd struct {
	Addr address `default:"127.0.0.1:1313" placeholder:"HOST:PORT" help:"Listen here (default: ${default}). Use 0.0.0.0:1313 to reach it from a phone."`
	siteFlags
}

type address string

func (a address) Validate() error {
	_, port, _ := net.SplitHostPort(string(a))
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return fmt.Errorf("%q is not a host and port, such as 127.0.0.1:1313", a)
	}
	return nil
}

func (serveCmd) Help() string {
	return examples("wander serve", "wander serve my-site --drafts --addr 0.0.0.0:1313")
}

func (cmd serveCmd) Run(c *call) error {
	options := cmd.options(c)
	_, missing := os.Stat(filepath.Join(cmd.Site, "content"))
	// "." would stay with the old folder when another takes its place.
	if whole, err := filepath.Abs(cmd.Site); err == nil && missing == nil {
		options.Site = whole
	}
	builder := generator.New(options)
	defer builder.Close()
	render := func(ctx context.Context) (preview.Site, error) {
		defer c.stderr.clear()
		site, err := builder.Render(ctx)
		if err != nil {
			return preview.Site{}, err
		}
		return preview.Site{Files: site.Files, BasePath: site.BasePath}, nil
	}
	// In the wrong folder there is nothing to wait for, and perhaps a whole disk to watch.
	if missing != nil {
		if _, err := render(c.ctx); err != nil {
			return err
		}
	}
	return preview.Serve(c.ctx, preview.Options{
		Dir: options.Site, Ignore: []string{cmd.Cache}, Addr: string(cmd.Addr),
		Render: render, Outdated: builder.Outdated, Log: c.stdout, Mistakes: c.stderr,
	})
}

type initCmd struct {
	Site string `arg:"" help:"The folder to start it in. Files already there are kept."`
}

func (initCmd) Help() string { return examples("wander init my-site", "wander init .") }

func (cmd initCmd) Run(c *call) error {
	files, err := scaffold.Init(cmd.Site, scaffold.OwnPin(c.ctx, module()))
	for _, file := range files {
		if file.Kept {
			c.printf("kept    %s (it already exists)\n", file.Path)
		} else {
			c.printf("created %s\n", file.Path)
			for line := range strings.Lines(file.Caveat) {
				c.printf("        %s\n", strings.TrimSpace(line))
			}
		}
	}
	if err != nil {
		return err
	}
	site := cmd.Site
	if strings.ContainsAny(site, " '&();") {
		site = `"` + site + `"`
	}
	c.printf("\nNext: wander serve %s\n", site)
	return nil
}

type newCmd struct {
	Page string `arg:"" help:"The page to write. From the site's folder, it goes under content/."`
}

func (newCmd) Help() string {
	return examples("wander new coins.md", "wander new my-site/content/part-two/dice.md")
}

func (cmd newCmd) Validate() error {
	if cmd.Page == "" {
		return nil // kong says what is missing
	}
	return scaffold.CheckPageName(cmd.Page)
}

func (cmd newCmd) Run(c *call) error {
	name, err := scaffold.New(cmd.Page)
	if err == nil {
		c.printf("created %s\n", name)
	}
	return err
}

type evalCmd struct {
	Page  string   `arg:"" help:"The Markdown file whose chains, data and names to use."`
	Exprs []string `arg:"" name:"expr" help:"Each gives one line, at full precision."`
	cacheFlag
}

func (evalCmd) Help() string {
	return examples(`wander eval content/buses.md "mean(walk.wait)" "accept(walk)"`)
}

// shield stands before an argument that is no flag.
const shield = " "

// shieldMinus keeps an expression such as -3+1 from being taken for a flag.
func shieldMinus(args []string) []string {
	shielded := make([]string, len(args))
	for i, arg := range args {
		if i > 1 && strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && arg != "-h" && args[i-1] != "--cache" {
			arg = shield + arg
		}
		shielded[i] = arg
	}
	return shielded
}

func (cmd evalCmd) Run(c *call) error {
	for i, expr := range cmd.Exprs {
		cmd.Exprs[i] = strings.TrimPrefix(expr, shield)
	}
	return generator.Eval(c.ctx, cmd.options(c), strings.TrimPrefix(cmd.Page, shield), cmd.Exprs, c.stderr.before(c.stdout))
}

type drawsCmd struct {
	Page  string `arg:"" help:"The Markdown file that names the chain."`
	Chain string `arg:"" help:"The chain's name."`
	cacheFlag
}

func (drawsCmd) Help() string { return examples("wander draws content/buses.md walk > walk.csv") }

func (cmd drawsCmd) Run(c *call) error {
	return generator.Draws(c.ctx, cmd.options(c), cmd.Page, cmd.Chain, c.stderr.before(c.stdout))
}
