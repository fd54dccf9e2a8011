package repo

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

const (
	commitsRoute = "GET /projects/{project_id}/repository/commits"

	// maxPlaces bounds the files and folders whose history is read, since a request takes only one.
	maxPlaces       = 24
	maxHistoryPages = 10

	shortenTheRange = "Compare a shorter range to narrow them too."
)

// placesOf returns the fewest files and folders that the patterns name and that hold the files.
func placesOf(files, patterns []action.JSON) []string {
	places := map[string]bool{}
	for _, file := range files {
		for _, name := range []string{file.Str("old_path"), file.Str("new_path")} {
			parts := strings.Split(name, "/")
			for depth := range parts {
				if place := strings.Join(parts[:depth+1], "/"); places[place] || matchesAny(patterns, place) {
					places[place] = true
					break
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(places))
}

// commitsTouching returns the IDs of the compared commits that change one of
// the places, or else a sentence that says why they are not known.
func commitsTouching(
	ctx context.Context, env action.Env, args action.Args, places []string,
) (ids map[string]bool, whyNot string) {
	switch {
	case args.Has("from_project_id"):
		return nil, "GitLab lists a path's commits only within one project."
	case len(places) > maxPlaces:
		return nil, fmt.Sprintf("Name at most %d files or folders to narrow them too.", maxPlaces)
	}
	history := args.Only("project_id").With(action.Args{
		"ref_name": args.Str("from") + ".." + args.Str("to"), "per_page": 100,
	})
	ids = map[string]bool{}
	for _, read := range workflow.Map(places, commitsAtOnce, func(place string) (read workflow.Read) {
		ofPlace := history.With(action.Args{"path": place})
		read.Output, read.Err = workflow.Pages(ctx, env, commitsRoute, ofPlace, maxHistoryPages)
		return read
	}) {
		switch {
		case read.Err != nil:
			return nil, "A path's commits could not be read: " + workflow.Cause(read.Err)
		case read.Page != nil:
			return nil, shortenTheRange
		}
		for _, commit := range read.Value.Items("") {
			ids[commit.Str("id")] = true
		}
	}
	return ids, ""
}

// thatBrought keeps the merge requests that brought one of the wanted commits.
func thatBrought(requests, commits []action.JSON, wanted map[string]bool) []action.JSON {
	parents, isLanding := ancestry{}, map[string]bool{}
	for _, commit := range commits {
		for _, parent := range commit.Items("parent_ids") {
			parents[commit.Str("id")] = append(parents[commit.Str("id")], parent.Str(""))
		}
	}
	for _, request := range requests {
		isLanding[landedAs(request)] = true
	}
	return slices.DeleteFunc(requests, func(request action.JSON) bool {
		tip := landedAs(request)
		before := parents.first(tip)
		// A fast-forward leaves no trace of where it began, so it counts from the merge before it.
		for tip == request.Str("sha") && before != "" && !isLanding[before] {
			before = parents.first(before)
		}
		known := map[string]bool{}
		parents.walk(before, known)
		return !slices.ContainsFunc(parents.walk(tip, known), func(id string) bool { return wanted[id] })
	})
}

// ancestry holds the parents of commits.
type ancestry map[string][]string

func (a ancestry) first(id string) string {
	if len(a[id]) == 0 {
		return ""
	}
	return a[id][0]
}

// walk returns a commit and its ancestors, as far as they are not known yet, and makes them known.
func (a ancestry) walk(from string, known map[string]bool) (found []string) {
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; !known[id] {
			known[id], found, queue = true, append(found, id), append(queue, a[id]...)
		}
	}
	return found
}
