// Package resource shows GitLab's objects, and five guides, under gitlab://
// URIs. It reads by running actions, so the engine's policy and masking apply.
package resource

import (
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
		if d := &table[i]; d.isOffered(session) {
			offered = append(offered, d.describe())
		}
	}
	return offered
}

// Find returns the resource that a URI names. Its error is a *core.Error.
func Find(engine *core.Engine, uri string) (Resource, error) {
	d, _, err := find(engine, uri)
	if err != nil {
		return Resource{}, err
	}
	return d.describe(), nil
}

// Read returns the content at a URI. Its errors are those of Session.Read.
func Read(ctx context.Context, session *core.Session, uri string) (Content, error) {
	d, args, err := find(session.Engine(), uri)
	if err != nil {
		return Content{}, err
	}
	if d.isGuide() {
		return Content{URI: d.uri, MIMEType: markdownType, Text: d.guide()}, nil
	}
	out, err := d.fetch(ctx, session, args)
	if err != nil {
		return Content{}, err
	}
	content := Content{URI: d.expand(args), MIMEType: jsonType}
	switch {
	case d.isList && out.Value.IsArray():
		content.Text, content.Page = string(pickFromEach(out.Value, d.fields)), pageInfo(out)
	case !d.isList && out.Value.IsObject():
		content.Text = string(pick(out.Value, d.fields))
	default:
		return Content{}, core.Errorf(core.Unavailable,
			"The answer to %s is not of the kind that GitLab gives. A proxy may have replaced it.", d.action)
	}
	return content, nil
}

func find(engine *core.Engine, uri string) (*definition, action.Args, error) {
	d, args := match(uri)
	if d == nil || d.isExcluded(engine) {
		return nil, nil, core.Errorf(core.NotFound, "Resource not found. "+
			"resources/list and resources/templates/list name those that exist. "+
			"Write a slash inside a variable as %%2F.")
	}
	// The engine would forgive this by decoding again.
	if strings.Contains(args.Str("project_id")+args.Str("group_id"), "%") {
		return nil, nil, core.Errorf(core.NotFound, "Resource not found. "+
			"The path of the project or group is encoded twice: write acme/shop as acme%%2Fshop.")
	}
	return d, args, nil
}

func (d *definition) isGuide() bool { return d.action == "" }

func (d *definition) isExcluded(engine *core.Engine) bool {
	_, exists := engine.Entry(d.action)
	return !exists && !d.isGuide()
}

func (d *definition) isOffered(session *core.Session) bool {
	if d.isGuide() {
		return true
	}
	entry, exists := session.Engine().Entry(d.action)
	return exists && session.WithheldSoFar(entry) == nil
}

func (d *definition) describe() Resource {
	described := Resource{
		URI: d.uri, Name: d.name, Title: d.title, Description: d.about, MIMEType: jsonType,
		Collection: d.isList, Subscribable: d.watchable,
	}
	if d.isGuide() {
		described.MIMEType, described.Size = markdownType, len(d.guide())
	}
	return described
}

func (d *definition) guide() string {
	text, _ := guides.ReadFile(strings.TrimPrefix(d.uri, scheme) + ".md") // A test reads each.
	return string(text)
}

func (d *definition) fetch(ctx context.Context, session *core.Session, variables action.Args) (action.Output, error) {
	args := variables.With(d.args)
	if d.action == fileAction {
		return readFile(ctx, session, args)
	}
	if d.isList {
		args["per_page"] = pageSize
	}
	return session.Read(ctx, d.action, args)
}

func pageInfo(list action.Output) *PageInfo {
	info := &PageInfo{Returned: list.Value.Int("#"), Complete: true}
	if list.Page != nil {
		info.Total, info.Complete = list.Page.TotalItems, !list.Page.HasMore
	}
	return info
}
