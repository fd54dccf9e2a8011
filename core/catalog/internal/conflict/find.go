// Package conflict works out where a merge request clashes with its target
// branch, for which GitLab's API has only a flag.
package conflict

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/threeway"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow"
)

// Reads is what Find may read.
var Reads = []string{threeway.CompareRoute, threeway.MergeBaseRoute, threeway.ReadAction}

// Findings is what both sides did to the same files since the merge base.
type Findings struct {
	MergeBase string `json:"merge_base,omitempty"`
	Conflicts []file `json:"conflicts,omitempty"`
	// Clean are changed on both sides, and merge by themselves.
	Clean []string `json:"merge_cleanly,omitempty"`
	// Unchecked may be changed on both sides, and were too many or too large to read.
	Unchecked []string `json:"unchecked,omitempty"`

	notices []string
}

type file struct {
	Path string `json:"path"`
	// TargetPath is set where the target branch has it under another name.
	TargetPath string `json:"target_path,omitempty"`
	Kind       string `json:"kind"`
	Hunks      []hunk `json:"hunks,omitempty"`
}

type hunk struct {
	SourceLine int    `json:"source_line"`
	TargetLine int    `json:"target_line"`
	Source     string `json:"source"`
	Target     string `json:"target"`
	Base       string `json:"base"`
}

// Paths names the files that conflict.
func (f Findings) Paths() (paths []string) {
	for _, conflict := range f.Conflicts {
		paths = append(paths, conflict.Path)
	}
	return paths
}

// candidate is a file that both sides touched.
type candidate struct {
	base, source, target threeway.Version
	// ours and theirs are the file's entries in the two comparisons.
	ours, theirs action.JSON
}

// Find compares the head of mr and its target branch with their merge base.
func Find(ctx context.Context, env action.Env, args action.Args, mr action.JSON) (Findings, error) {
	project, head, target := args.Only("project_id"), mr.Str("sha"), mr.Str("target_branch")
	read := func(route string, more action.Args) *workflow.Read {
		return &workflow.Read{Target: route, Args: project.With(more)}
	}
	base := read(threeway.MergeBaseRoute, action.Args{"refs": []string{head, target}})
	ours := read(threeway.CompareRoute, action.Args{"from": target, "to": head})
	theirs := read(threeway.CompareRoute, action.Args{"from": head, "to": target})
	workflow.Together(ctx, env, base, ours, theirs)
	if err := cmp.Or(base.Err, ours.Err, theirs.Err); err != nil {
		return Findings{}, err
	}
	found := Findings{MergeBase: base.Value.Str("id")}
	if ours.Value.Bool("compare_timeout") || theirs.Value.Bool("compare_timeout") {
		found.notices = append(found.notices, "More files changed than GitLab lists, so conflicts may be missing, "+
			"and a file that was renamed may count as deleted.")
	}
	found.Conflicts = filesInPlaceOfFolders(ours.Value, theirs.Value)
	var candidates []candidate
	for _, c := range touchedByBoth(ours.Value, theirs.Value, found.MergeBase, head, target) {
		if kind := clashOfEntries(c.ours, c.theirs); kind != "" {
			found.Conflicts = append(found.Conflicts, file{Path: c.name(), Kind: kind})
		} else {
			candidates = append(candidates, c)
		}
	}
	var versions []threeway.Version
	for i, c := range candidates {
		if i < threeway.MaxFiles {
			versions = append(versions, c.base, c.source, c.target)
		} else {
			found.Unchecked = append(found.Unchecked, c.name())
		}
	}
	files, err := threeway.Read(ctx, env, project.Str("project_id"), versions)
	if err != nil {
		return Findings{}, err
	}
	for _, c := range candidates[:min(len(candidates), threeway.MaxFiles)] {
		found.judge(c, files[c.base], files[c.source], files[c.target])
	}
	if len(found.Unchecked) > 0 {
		found.notices = append(found.notices,
			fmt.Sprintf("Files that were too many or too large to check: %d.", len(found.Unchecked)))
	}
	return found, nil
}

// paths returns where a changed file was and is, with "" for nowhere.
func paths(change action.JSON) (was, is string) {
	if !change.Bool("new_file") {
		was = change.Str("old_path")
	}
	if !change.Bool("deleted_file") {
		is = change.Str("new_path")
	}
	return was, is
}

func touchedByBoth(ours, theirs action.JSON, base, head, target string) (found []candidate) {
	// The target's changes, by each old name and by each name that is new.
	byOldName, byNewName := map[string]action.JSON{}, map[string]action.JSON{}
	for _, change := range theirs.Items("diffs") {
		was, is := paths(change)
		if was != "" {
			byOldName[was] = change
		}
		if is != "" && is != was {
			byNewName[is] = change
		}
	}
	incomplete := theirs.Bool("compare_timeout")
	for _, change := range ours.Items("diffs") {
		was, is := paths(change)
		other := byOldName[was]
		_, theirPath := paths(other)
		switch {
		case other != "":
		case byNewName[is] != "":
			was, theirPath, other = "", is, byNewName[is]
		case incomplete:
			theirPath = cmp.Or(was, is)
		default:
			continue
		}
		found = append(found, candidate{
			base:   threeway.Version{Ref: base, Path: was},
			source: threeway.Version{Ref: head, Path: is},
			target: threeway.Version{Ref: target, Path: theirPath},
			ours:   change, theirs: other,
		})
	}
	return found
}

func (c candidate) name() string { return cmp.Or(c.source.Path, c.base.Path) }

func (f *Findings) judge(c candidate, base, source, target threeway.File) {
	sourceMoved := base.Exists && source.Exists && c.source.Path != c.base.Path
	targetMoved := base.Exists && target.Exists && c.target.Path != c.base.Path
	conflict := file{Path: c.name()}
	if target.Exists && c.target.Path != conflict.Path {
		conflict.TargetPath = c.target.Path
	}
	switch withheld := threeway.Withheld(base, source, target); {
	case sourceMoved && targetMoved && c.source.Path != c.target.Path:
		conflict.Kind = "renamed differently"
	case withheld == "too large":
		f.Unchecked = append(f.Unchecked, c.name())
		return
	case target == base && !targetMoved, source == base && !sourceMoved:
		return // One side left its content as it was.
	case base.Exists && !source.Exists && target.Exists:
		conflict.Kind = "deleted in the source, changed in the target"
	case base.Exists && source.Exists && !target.Exists:
		conflict.Kind = "changed in the source, deleted in the target"
	case source == target, source == base, target == base:
	case withheld != "":
		conflict.Kind = withheld
	default:
		conflict.Kind, conflict.Hunks = clashes(base, source, target)
	}
	if conflict.Kind == "" {
		f.Clean = append(f.Clean, c.name())
	} else {
		f.Conflicts = append(f.Conflicts, conflict)
	}
}

func clashes(base, source, target threeway.File) (kind string, hunks []hunk) {
	_, found := threeway.Merge(base.Text, source.Text, target.Text)
	for _, c := range found {
		hunks = append(hunks, hunk{
			SourceLine: c.OurLine, TargetLine: c.TheirLine, Source: c.Ours, Target: c.Theirs, Base: c.Base,
		})
	}
	switch {
	case hunks == nil:
		return "", nil
	case base.Exists:
		return "changed in both", hunks
	}
	return "added in both", hunks
}
