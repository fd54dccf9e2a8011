// Command audit_gateway_chars prints each semicolon, control or non-ASCII
// character in what the server lists, since MCP gateways reject catalogs for
// those. It reads every surface as a client would, and contacts no GitLab.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/mcp"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

const setting = "GITLAB_MCP_DESCRIPTION_SUBSTITUTIONS"

func main() {
	apply := flag.Bool("apply", false, "apply "+setting+" first")
	check := flag.Bool("check", false, "exit with status 1 if a character is found")
	flag.Parse()
	substitutions := ""
	if *apply {
		substitutions = os.Getenv(setting)
	}
	found, err := audit(context.Background(), catalog.Actions(), substitutions, os.Stdout)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	if *check && found > 0 {
		os.Exit(1)
	}
}

// audit returns the number of characters that it reported.
func audit(ctx context.Context, actions []action.Action, substitutions string, out io.Writer) (int, error) {
	pairs, err := mcp.ParseSubstitutions(substitutions)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", setting, err)
	}
	// Ultimate on GitLab.com lists everything, and fake ports keep it offline.
	engine, err := core.NewEngine(actions, core.Options{Tier: new(action.Ultimate), IgnoreScopes: true})
	if err != nil {
		return 0, err
	}
	session := engine.NewSession(core.Connection{
		URL: "https://gitlab.com", REST: &coretest.REST{}, Clock: &coretest.Clock{},
	})
	a := auditor{out: out}
	for _, options := range []mcp.Options{
		{Surface: mcp.Dynamic},
		{Surface: mcp.Split},
		{Surface: mcp.Meta, MetaSchema: mcp.Opaque},
		{Surface: mcp.Meta, MetaSchema: mcp.Compact},
		{Surface: mcp.Meta, MetaSchema: mcp.Full},
		{Surface: mcp.Individual},
	} {
		options.Substitutions = pairs
		server, err := mcp.NewServer(engine, mcp.OneSession(session), options)
		if err != nil {
			return 0, err
		}
		listings, err := list(ctx, server)
		if err != nil {
			return 0, err
		}
		place := string(options.Surface)
		if options.MetaSchema != "" {
			place += "/" + string(options.MetaSchema)
		}
		for _, listing := range listings {
			a.scan(place, listing)
		}
	}
	fmt.Fprintf(out, "%d problem characters in %d listed texts\n", a.found, a.texts)
	return a.found, nil
}

// list returns the four listings. The server gives each in one page.
func list(ctx context.Context, server *mcp.Server) ([]action.JSON, error) {
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	if _, err := server.SDK().Connect(ctx, serverEnd, nil); err != nil {
		return nil, err
	}
	client, err := sdk.NewClient(&sdk.Implementation{Name: "audit_gateway_chars"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	var listings []action.JSON
	for _, read := range []func() (sdk.Result, error){
		func() (sdk.Result, error) { return client.ListTools(ctx, nil) },
		func() (sdk.Result, error) { return client.ListPrompts(ctx, nil) },
		func() (sdk.Result, error) { return client.ListResources(ctx, nil) },
		func() (sdk.Result, error) { return client.ListResourceTemplates(ctx, nil) },
	} {
		result, err := read()
		if err != nil {
			return nil, err
		}
		listings = append(listings, action.Marshal(result))
	}
	return listings, nil
}

type auditor struct {
	out          io.Writer
	texts, found int
}

func (a *auditor) scan(place string, value action.JSON) {
	for name, member := range value.Members() {
		a.scan(place+"."+name, member)
	}
	for i, item := range value.Items("") {
		name := item.Str("name")
		if name == "" {
			name = strconv.Itoa(i)
		}
		a.scan(place+"["+name+"]", item)
	}
	if value[0] != '"' {
		return
	}
	a.texts++
	text := []rune(value.Str(""))
	for i, char := range text {
		if char == ';' || char > '~' || char < ' ' && char != '\n' {
			a.found++
			fmt.Fprintf(a.out, "%s: %#U in %q\n", place, char, string(text[max(0, i-30):min(len(text), i+30)]))
		}
	}
}
