// Wander turns Markdown lessons about MCMC into a static site.
//
// Run "wander --help" for its commands. It exits with 0 on success, 1 for a
// mistake in the site, 2 for a wrong call and 130 when interrupted.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/engine"
	"github.com/wander/wander/generator/internal/heap"
)

const (
	exitMistake     = 1
	exitWrongCall   = 2
	exitInterrupted = 130
)

const description = `Turn Markdown lessons about MCMC into a static site.

Examples:

	wander init my-site
	wander serve my-site
	wander build my-site
	wander eval my-site/content/buses.md "mean(walk.wait)"`

func main() {
	heap.Pace()
	engine.Main()
	os.Exit(run())
}

// run runs the command in os.Args and returns its exit code.
func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the first
	return execute(ctx, os.Args[1:], os.Stdout, os.Stderr)
}

// A call is what each command runs with.
type call struct {
	ctx    context.Context
	stdout io.Writer
	stderr *console
}

func (c *call) printf(format string, args ...any) {
	c.stderr.clear()
	_, _ = fmt.Fprintf(c.stdout, format, args...)
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	answered := false // by --help or --version
	parser := kong.Must(&commands{}, kong.Name("wander"), kong.Description(description),
		kong.Vars{"version": "wander " + version()}, kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Exit(func(int) { answered = true }))
	switch {
	case len(args) == 0:
		parser.Stdout = stderr
		_, _ = parser.Parse([]string{"--help"})
		return exitWrongCall
	case args[0] == "help":
		args = append(args[1:len(args):len(args)], "--help")
	case args[0] == "eval":
		args = shieldMinus(args)
	case args[0] == completeCommand:
		complete(stdout, parser.Model, args[1:])
		return 0
	}
	parsed, err := parser.Parse(args)
	if answered {
		return 0
	} else if err != nil {
		_, _ = fmt.Fprintf(stderr, "wander: %v\nRun %q for usage.\n", err, helpFor(parser.Model, args[0]))
		return exitWrongCall
	}

	c := &call{ctx, stdout, newConsole(stderr)}
	err = parsed.Run(c)
	c.stderr.clear()
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return exitInterrupted
	}
	_, _ = io.WriteString(stderr, diag.Report(err))
	return exitMistake
}

func helpFor(app *kong.Application, name string) string {
	if command(app, name) == nil {
		return "wander --help"
	}
	return "wander " + name + " --help"
}

// command returns the command with this name, or nil.
func command(app *kong.Application, name string) *kong.Node {
	for _, node := range app.Children {
		if node.Name == name {
			return node
		}
	}
	return nil
}
