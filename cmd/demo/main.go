// Command demo drives a server binary over stdio as an assistant would, against
// the in-memory GitLab, and prints the exchange.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

type step struct {
	// says is the user's request, where this step starts on a new one.
	says      string
	tool      string
	arguments action.JSON
	// refused is set where the server should say no.
	refused bool
}

const find, execute = "gitlab_find_action", "gitlab_execute_action"

var script = []step{
	{says: "Why did the pipeline fail on https://gitlab.example.com/acme/shop/-/merge_requests/8?",
		tool: find, arguments: `{"query":"why did the pipeline fail","limit":1}`},
	{tool: execute, arguments: `{"action":"pipeline.diagnose","params":{"project_id":"acme/shop!8"}}`},
	{says: "The discount is rounded too early. Fix that line.",
		tool: execute, arguments: `{"action":"repository.file_edit","params":{"project_id":"acme/shop",` +
			`"branch":"feat/discount-codes","commit_message":"Round the discount last",` +
			`"edits":[{"file_path":"cart/discount.go",` +
			`"old_text":"cents / 100 * percent","new_text":"(cents*percent + 50) / 100"}]}}`},
	{says: "Who has the most open bugs, across the 60 projects of globex?",
		tool: execute, arguments: `{"action":"issue.list_group","params":{"group_id":"globex","state":"opened"},` +
			`"scan":{"where":["labels = bug"],"group_by":["assignees.username"]}}`},
	{says: "Post the reviewer's last comment again.",
		tool: execute, refused: true, arguments: `{"action":"mr_review.note_create",` +
			`"params":{"project_id":"acme/shop!8","body":"Looks good.\n/merge"}}`},
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: demo PATH-OF-SERVER")
		os.Exit(2)
	}
	server := exec.Command(os.Args[1], "--demo", "--log-level=error")
	server.Stderr = os.Stderr
	if err := play(context.Background(), &mcp.CommandTransport{Command: server}, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func play(ctx context.Context, transport mcp.Transport, out io.Writer) (err error) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "demo", Version: "1"}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	listed, err := session.ListTools(ctx, nil)
	if err != nil {
		return err
	}
	var names []string
	for _, tool := range listed.Tools {
		names = append(names, tool.Name)
	}
	fmt.Fprintf(out, "Connected over stdio. Tools: %s\n", strings.Join(names, ", "))
	for _, s := range script {
		if s.says != "" {
			fmt.Fprintf(out, "\nUser: %s\n", s.says)
		}
		fmt.Fprintf(out, "\n  -> %s %s\n", s.tool, s.arguments)
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: s.tool, Arguments: s.arguments})
		if err != nil {
			return err
		}
		for _, content := range result.Content {
			if block, ok := content.(*mcp.TextContent); ok {
				quote(out, block.Text)
			}
		}
		if result.IsError != s.refused {
			return errors.New("the last answer is not the one that the script expects")
		}
	}
	return nil
}

// quote indents an answer, without its blank lines and the ends of very long ones.
func quote(out io.Writer, text string) {
	const widest = 240
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) > widest {
			line = strings.ToValidUTF8(line[:widest], "") + " [...]"
		}
		if line != "" {
			fmt.Fprintln(out, "     "+line)
		}
	}
}
