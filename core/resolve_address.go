package core

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/parallel"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/reference"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/request"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/route"
)

// maxThreadPages bounds the search for a comment, at 100 threads a page.
const maxThreadPages = 20

// addressFinder is the part of resolve that comes early: it asks GitLab what a
// pasted address leaves open, so that the call is judged by what it names.
type addressFinder struct {
	ctx      context.Context
	admitter *admitter
	entry    *Entry
}

// home returns the project or group of the address, if the operator allows it.
func (f addressFinder) home(args action.Args) (string, error) {
	home := f.entry.spec().Home("")
	if !args.Has(home) {
		return "", Errorf(Invalid, "%s cannot use that address, since it works in no project.", f.entry.ID)
	}
	return args.Str(home), f.admitter.confine(f.ctx, f.entry, args.Only(home))
}

// page reads the largest page of a list. Only identifiers are taken from it, so
// exclusions do not apply.
func (f addressFinder) page(list string, query url.Values) (action.Output, error) {
	query.Set("per_page", "100")
	return f.admitter.resolver.link.get(f.ctx, &Request{Method: "GET", Path: list, Query: query, Repeatable: true})
}

// Ref implements param.Finder. It takes one round trip, unless over a hundred
// refs share their first two segments.
func (f addressFinder) Ref(args action.Args, tree reference.Tree) (string, error) {
	project, err := f.home(args)
	if err != nil {
		return "", err
	}
	type found struct {
		ref string
		err error
	}
	longest := tree.Refs[0]
	for _, result := range parallel.Map(tree.Kinds, len(tree.Kinds), func(kind string) (result found) {
		result.ref, result.err = f.refAmong("/projects/"+url.PathEscape(project)+"/repository/"+kind, tree.Refs[1:])
		return result
	}) {
		// A token may read files and not the list of refs. A wrong guess then finds nothing.
		code := ErrorCode(result.err)
		if result.err != nil && (f.entry.Kind != action.Read || code != NotFound && code != Forbidden) {
			return "", withSentence(result.err, "So it is unknown where the ref in the address ends. Give its name.")
		}
		if len(result.ref) > len(longest) {
			longest = result.ref
		}
	}
	return longest, nil
}

// refAmong returns the candidate that a list of refs holds, or "". There is at
// most one, as git lets no ref be the folder of another.
func (f addressFinder) refAmong(list string, candidates []string) (string, error) {
	for _, start := range candidates {
		start, _, _ = strings.Cut(start, "$") // which would mean the end of the name
		refs, err := f.page(list, url.Values{"search": {"^" + start}})
		if err != nil {
			return "", err
		}
		for _, ref := range refs.Value.Items("") {
			if slices.Contains(candidates, ref.Str("name")) {
				return ref.Str("name"), nil
			}
		}
		// They come by name, so start itself would have been the first.
		if refs.Page.Next() == nil {
			break
		}
	}
	return "", nil
}

// Thread implements param.Finder. GitLab has no route from a comment to its thread.
func (f addressFinder) Thread(args action.Args, note string) (string, error) {
	if _, err := f.home(args); err != nil {
		return "", err
	}
	spec := f.entry.spec()
	path, _, _ := strings.Cut(spec.Route().Path, "/{"+param.DiscussionID+"}")
	threads := route.Of("GET " + path)
	list, err := request.Build(spec, threads, args.Only(threads.Variables()...))
	if err != nil {
		return "", Errorf(Invalid, "%s cannot use that link to a comment: %v.", f.entry.ID, err)
	}
	for page := 1; page <= maxThreadPages; page++ {
		out, err := f.page(list.Path, url.Values{"page": {strconv.Itoa(page)}})
		if err != nil {
			return "", err
		}
		for _, thread := range out.Value.Items("") {
			if slices.ContainsFunc(thread.Items("notes"), func(n action.JSON) bool { return n.Str("id") == note }) {
				return thread.Str("id"), nil
			}
		}
		if out.Page.Next() == nil {
			return "", Errorf(NotFound, "No thread there has the comment %s. It may have been deleted.", note)
		}
	}
	return "", Errorf(NotFound, "The comment %s is not in the first %d threads. Give its discussion_id.",
		note, maxThreadPages*100)
}
