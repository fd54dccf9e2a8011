// Package resource shows GitLab's objects, and five guides, under gitlab://
// URIs. It reads by running actions, so the engine's policy and masking apply.
package resource

import (
	"cmp"
	"context"
	"embed"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Resource describes a fixed URI or a template.
type Resource struct {
	// URI is a template of RFC 6570 where it has braces.
	URI                      string
	Name, Title, Description string
	MIMEType                 string
	// Size is a guide's length in bytes, and 0 for the others.
	Size int
	// Collection resources hold the first page of a list.
	Collection bool
	// Subscribable resources can be watched with package watch.
	Subscribable bool
}

// Content is what a resource holds.
type Content struct {
	// URI is the canonical spelling of the one that was read.
	URI      string
	MIMEType string
	// Text is JSON, or a guide's Markdown.
	Text string
	// Page is nil unless the resource is a collection.
	Page *PageInfo
}

// PageInfo says how much of a list a collection holds.
type PageInfo struct {
	Returned int `json:"returned"`
	// Total is nil when GitLab does not say.
	Total *int `json:"total,omitempty"`
	// Complete is false when GitLab has more than Returned.
	Complete bool `json:"complete"`
}

const (
	jsonType     = "application/json"
	markdownType = "text/markdown"
	pageSize     = 100
)

//go:embed guides
var guides embed.FS

// List returns the resources that a session is offered. It goes by what the
// session knows already, and never asks GitLab.
func List(session *core.Session) []Resource {
	var offered []Resource
	for i := range table {
		row := &table[i]
		if entry, ok := session.Engine().Entry(row.action); row.action == "" || ok && session.WithheldSoFar(entry) == nil {
			offered = append(offered, row.describe())
		}
	}
	return offered
}

// Find returns the resource that a URI names. Its error is a *core.Error.
func Find(engine *core.Engine, uri string) (Resource, error) {
	row, _, err := find(engine, uri)
	if err != nil {
		return Resource{}, err
	}
	return row.describe(), nil
}

func find(engine *core.Engine, uri string) (*row, action.Args, error) {
	row, args := match(uri)
	if row != nil && row.action != "" {
		if _, ok := engine.Entry(row.action); !ok {
			row = nil
		}
	}
	if row == nil {
		return nil, nil, core.Errorf(core.NotFound, "Resource not found. resources/list and resources/templates/list name those that exist. Write a slash inside a variable as %%2F.")
	}
	// The engine would forgive this by decoding again.
	if strings.Contains(args.Str("project_id")+args.Str("group_id"), "%") {
		return nil, nil, core.Errorf(core.NotFound, "Resource not found. The path of the project or group is encoded twice: write acme/shop as acme%%2Fshop.")
	}
	return row, args, nil
}

func (r *row) describe() Resource {
	described := Resource{
		URI: scheme + r.uri, Name: r.name, Title: r.title, Description: r.about, MIMEType: jsonType,
		Collection: r.list, Subscribable: r.watch,
	}
	if r.action == "" {
		described.MIMEType, described.Size = markdownType, len(r.guide())
	}
	return described
}

func (r *row) guide() string {
	text, _ := guides.ReadFile(r.uri + ".md") // A test reads each.
	return string(text)
}

// Read returns the content at a URI. Its errors are those of Session.Read.
func Read(ctx context.Context, session *core.Session, uri string) (Content, error) {
	row, args, err := find(session.Engine(), uri)
	if err != nil {
		return Content{}, err
	}
	content := Content{URI: row.expand(args), MIMEType: jsonType}
	if row.action == "" {
		content.MIMEType, content.Text = markdownType, row.guide()
		return content, nil
	}
	read, selection := session.Read, "{"+row.fields+"}"
	switch {
	case row.list:
		args["per_page"], selection = pageSize, "#."+selection
	case row.action == fileAction:
		read = fileReader(session)
	}
	out, err := read(ctx, row.action, args.With(row.args))
	if err != nil {
		return Content{}, err
	}
	if row.list && !out.Value.IsArray() || !row.list && !out.Value.IsObject() {
		return Content{}, core.Errorf(core.Unavailable, "The answer to %s is not of the kind that GitLab gives. A proxy may have replaced it.", row.action)
	}
	if page := cmp.Or(out.Page, &action.Page{}); row.list {
		content.Page = &PageInfo{Returned: out.Value.Int("#"), Total: page.TotalItems, Complete: !page.HasMore}
	}
	content.Text = string(out.Value.Get(selection))
	return content, nil
}
