package conflict

import (
	"maps"
	"path"
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const submoduleMode = "160000"

// clashOfEntries names a conflict that the lines of a file cannot show, or returns "".
func clashOfEntries(ours, theirs action.JSON) string {
	isSubmodule := func(change action.JSON) bool {
		return change.Str("a_mode") == submoduleMode || change.Str("b_mode") == submoduleMode
	}
	setsMode := func(change action.JSON) bool {
		return !change.Bool("deleted_file") && change.Str("a_mode") != change.Str("b_mode")
	}
	switch {
	case isSubmodule(ours) && isSubmodule(theirs) && ours.Str("diff") != theirs.Str("diff"):
		return "submodule changed in both"
	case setsMode(ours) && setsMode(theirs) && ours.Str("b_mode") != theirs.Str("b_mode"):
		return "different modes"
	}
	return ""
}

// filesInPlaceOfFolders finds the names that one side gives to a file, and the other to a folder.
func filesInPlaceOfFolders(ours, theirs action.JSON) (found []file) {
	collect := func(files, folders map[string]bool, kind string) {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if folders[name] {
				found = append(found, file{Path: name, Kind: kind})
			}
		}
	}
	ourFiles, ourFolders := newNames(ours)
	theirFiles, theirFolders := newNames(theirs)
	collect(ourFiles, theirFolders, "a file in the source, a folder in the target")
	collect(theirFiles, ourFolders, "a folder in the source, a file in the target")
	return found
}

// newNames returns the paths that a comparison adds, and the folders that hold them.
func newNames(comparison action.JSON) (files, folders map[string]bool) {
	files, folders = map[string]bool{}, map[string]bool{}
	for _, change := range comparison.Items("diffs") {
		if was, is := paths(change); is != "" && is != was {
			files[is] = true
			for folder := path.Dir(is); !folders[folder]; folder = path.Dir(folder) {
				folders[folder] = true
			}
		}
	}
	return files, folders
}
