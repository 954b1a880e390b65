package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// The scripts know nothing of wander's commands, so they never go out of date.
// They pass it the words typed so far, and offer files when it prints nothing.
const completeCommand = "__complete"

var completionScripts = map[string]string{
	"bash": `_wander() {
  COMPREPLY=($(wander __complete "${COMP_WORDS[@]:1:COMP_CWORD}"))
}
complete -o default -F _wander wander
`,
	"zsh": `#compdef wander
_wander() {
  local -a found
  found=(${(f)"$(wander __complete "${(@)words[2,CURRENT]}")"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _wander ]]; then _wander; else compdef _wander wander; fi
`,
	"fish": `function __wander_complete
  set -l current (commandline -ct)
  wander __complete (commandline -opc)[2..] "$current" | string match -r '.+'
  or __fish_complete_path "$current"
end
complete -c wander -f -a '(__wander_complete)'
`,
}

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of bash, zsh and fish."`
}

func (completionCmd) Help() string {
	return examples(
		`eval "$(wander completion bash)"   # in ~/.bashrc`,
		`eval "$(wander completion zsh)"    # in ~/.zshrc, after compinit`,
		`wander completion fish | source    # in ~/.config/fish/config.fish`)
}

func (cmd completionCmd) Run(c *call) error {
	_, err := io.WriteString(c.stdout, completionScripts[cmd.Shell])
	return err
}

// complete prints, one a line, what the last of words may become.
func complete(w io.Writer, app *kong.Application, words []string) {
	if len(words) == 0 {
		return
	}
	node, last := app.Node, words[len(words)-1]
	if len(words) > 1 {
		if node = command(app, words[0]); node == nil {
			return
		}
	}
	var offers []string
	if strings.HasPrefix(last, "-") {
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			offers = append(offers, "--"+flag.Name)
		}
	}
	for _, child := range node.Children {
		offers = append(offers, child.Name)
	}
	if len(words) == 2 && len(node.Positional) > 0 && node.Positional[0].Enum != "" {
		offers = append(offers, node.Positional[0].EnumSlice()...)
	}
	for _, offer := range offers {
		if strings.HasPrefix(offer, last) {
			_, _ = fmt.Fprintln(w, offer)
		}
	}
}
