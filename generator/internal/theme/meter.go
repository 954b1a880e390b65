package theme

import (
	"strings"
	"text/template/parse"

	"github.com/wander/wander/fault"
)

// Limits on one run of a template.
const (
	mostWrites = 2_000_000
	mostBytes  = 128 << 20
)

// metered is a template's output. Failing a write is the one way to stop a template from outside.
type metered struct {
	text   strings.Builder
	writes int
}

func (m *metered) Write(p []byte) (int, error) {
	if m.writes++; m.writes > mostWrites || m.text.Len()+len(p) > mostBytes {
		return 0, fault.New("this template passes the limit of %d steps or %d MB", mostWrites, mostBytes>>20).Try("look for a loop that is too long")
	}
	return m.text.Write(p)
}

// meter makes a template's body, and each branch and loop in it, start by writing nothing,
// so that a loop that prints nothing is counted too.
func meter(body *parse.ListNode) {
	body.Nodes = append([]parse.Node{&parse.TextNode{NodeType: parse.NodeText}}, body.Nodes...)
	for _, n := range body.Nodes {
		var branch parse.BranchNode
		switch n := n.(type) {
		case *parse.IfNode:
			branch = n.BranchNode
		case *parse.RangeNode:
			branch = n.BranchNode
		case *parse.WithNode:
			branch = n.BranchNode
		}
		for _, list := range []*parse.ListNode{branch.List, branch.ElseList} {
			if list != nil {
				meter(list)
			}
		}
	}
}
