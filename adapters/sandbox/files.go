package sandbox

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func blobID(content string) string {
	return digest(fmt.Sprintf("blob %d\x00%s", len(content), content))
}

// lastChange returns the ID of the newest commit up to n that changed a file.
func (n *node) lastChange(file string) string {
	for _, parent := range n.parents {
		if content, ok := parent.files[file]; ok && content == n.files[file] {
			return parent.lastChange(file)
		}
	}
	return n.text("id")
}

// tree returns a project's files at a ref, or none.
func (n *node) tree(ref string) map[string]string {
	if commit, _ := n.resolve(ref); commit != nil {
		return commit.files
	}
	return nil
}

// converted is a file as lib/api/files.rb puts it into JSON: a text that is not
// UTF-8 is turned into that. GitLab guesses the encoding, and here it is Latin-1
// unless a byte order mark says otherwise.
func converted(stored string) string {
	if utf8.ValidString(stored) {
		return stored
	}
	text, _, _ := transform.String(unicode.BOMOverride(charmap.ISO8859_1.NewDecoder()), stored)
	if strings.Contains(text, "\x00") {
		return stored
	}
	return text
}

func readFile(raw bool) handler {
	return func(n *node, p record) (any, error) {
		if err := p.require("ref"); err != nil && !raw {
			return nil, err
		}
		commit, err := n.resolve(p.text("ref"))
		if err != nil {
			return nil, err
		}
		name := p.text("*")
		content, ok := commit.files[name]
		if !ok {
			return nil, notFound("File")
		}
		file := record{
			"file_name": path.Base(name), "file_path": name, "size": len(content), "encoding": "base64",
			"content_sha256":   fmt.Sprintf("%x", sha256.Sum256([]byte(converted(content)))),
			"execute_filemode": false, "ref": cmp.Or(p.text("ref"), "HEAD"),
			"blob_id": blobID(content), "commit_id": commit.data["id"], "last_commit_id": commit.lastChange(name),
		}
		answer := &reply{status: http.StatusOK, header: map[string]string{}, body: content}
		for field := range file {
			answer.header["x-gitlab-"+strings.ReplaceAll(field, "_", "-")] = file.text(field)
		}
		if !raw {
			answer.body = file.with(record{"content": base64.StdEncoding.EncodeToString([]byte(converted(content)))})
		}
		return answer, nil
	}
}

func writeFile(action string) handler {
	return func(n *node, p record) (any, error) {
		step := p.with(record{"action": action, "file_path": p["*"]})
		if _, err := createCommit(n, p.with(record{"actions": []record{step}})); err != nil || action == "delete" {
			return nil, err
		}
		return step.pick("file_path branch"), nil
	}
}

func createCommit(n *node, p record) (any, error) {
	if err := p.require("branch", "commit_message", "actions"); err != nil {
		return nil, err
	}
	branch := p.text("branch")
	if err := checkRefName(branch, "Branch"); err != nil {
		return nil, err
	}
	parent := n.tip(branch)
	if start := cmp.Or(p.text("start_sha"), p.text("start_branch"), branch); start != branch {
		if parent != nil && !p.flag("force") {
			return nil, refuse(http.StatusBadRequest,
				"A branch called '"+branch+"' already exists. Switch to that branch in order to make changes")
		}
		parent, _ = n.resolve(start)
	}
	files := map[string]string{}
	if parent != nil {
		maps.Copy(files, parent.files)
	} else if len(n.own("commits")) > 0 {
		return nil, refuse(http.StatusBadRequest, "You can only create or edit files when you are on a branch")
	}
	for _, step := range p.records("actions") {
		if err := applyAction(files, step, parent); err != nil {
			return nil, err
		}
	}
	commit := n.addCommit(p.text("commit_message"), files, parent)
	n.push(branch, commit)
	return commit, nil
}

func applyAction(files map[string]string, step record, parent *node) error {
	if err := step.require("action", "file_path"); err != nil {
		return err
	}
	action, name, content := step.text("action"), step.text("file_path"), step.text("content")
	if step.text("encoding") == "base64" {
		decoded, err := base64.StdEncoding.DecodeString(content)
		if err != nil {
			return badParameter("content is invalid")
		}
		content = string(decoded)
	}
	source := name
	if action == "move" {
		source = step.text("previous_path")
	}
	old, exists := files[source]
	_, taken := files[name]
	switch seen := step.text("last_commit_id"); {
	case !slices.Contains([]string{"create", "update", "move", "delete", "chmod"}, action):
		return badParameter("action does not have a valid value")
	case step["content"] == nil && (action == "create" || action == "update"):
		return badParameter("content is missing")
	case taken && (action == "create" || action == "move"):
		return refuse(http.StatusBadRequest, "A file with this name already exists")
	case !exists && action != "create":
		return refuse(http.StatusBadRequest, "A file with this name doesn't exist")
	case exists && seen != "" && parent != nil && !parent.unchangedSince(seen, source):
		return refuse(http.StatusBadRequest, "The file has changed since you started editing it: "+source)
	case step["content"] == nil:
		content = old
	}
	delete(files, source)
	if action != "delete" {
		files[name] = content
	}
	return nil
}

func (n *node) unchangedSince(sha, file string) bool {
	seen, _ := n.parent.resolve(sha)
	return seen != nil && seen.lastChange(file) == n.lastChange(file)
}

func listTree(n *node, p record) (any, error) {
	folder := strings.TrimPrefix(strings.Trim(p.text("path"), "/")+"/", "/")
	entries := map[string]record{}
	for name, content := range n.tree(p.text("ref")) {
		entry := record{"id": blobID(content), "type": "blob", "mode": "100644"}
		for ; strings.HasPrefix(name, folder) && name != "." && name != "/"; name = path.Dir(name) {
			if p.flag("recursive") || !strings.Contains(name[len(folder):], "/") {
				entries[name] = entry.with(record{"name": path.Base(name), "path": name})
			}
			entry = record{"id": digest(path.Dir(name)), "type": "tree", "mode": "040000"}
		}
	}
	if len(entries) == 0 {
		return nil, notFound("Tree")
	}
	return slices.SortedFunc(maps.Values(entries), func(a, b record) int {
		return cmp.Or(cmp.Compare(b.text("type"), a.text("type")), cmp.Compare(a.text("path"), b.text("path")))
	}), nil
}

func listTemplates(n *node, p record) (any, error) {
	folder, ok := map[string]string{
		"issues": ".gitlab/issue_templates", "merge_requests": ".gitlab/merge_request_templates",
	}[p.text("*")]
	if !ok {
		return nil, errNoRoute
	}
	names := keep(slices.Sorted(maps.Keys(n.tree(""))), func(name string) bool { return path.Dir(name) == folder })
	return each(names, func(name string) record {
		key := strings.TrimSuffix(path.Base(name), ".md")
		return record{"key": key, "name": key}
	}), nil
}

// searchFiles gives each matching line of code or wiki text with its neighbours.
func searchFiles(n *node, p record) []record {
	files := n.tree(p.text("ref"))
	if p.text("scope") == "wiki_blobs" {
		files = map[string]string{}
		for _, page := range n.own("wikis") {
			files[page.text("slug")+".md"] = page.text("content")
		}
	}
	var hits []record
	for _, name := range slices.Sorted(maps.Keys(files)) {
		lines := strings.SplitAfter(files[name], "\n")
		for i, line := range lines {
			if start := max(i-2, 0); containsFold(line, p.text("search")) {
				hits = append(hits, record{
					"basename": strings.TrimSuffix(name, path.Ext(name)), "path": name, "filename": name,
					"id": nil, "project_id": n.data["id"], "ref": cmp.Or(p.text("ref"), n.text("default_branch")),
					"startline": start + 1, "data": strings.Join(lines[start:min(i+3, len(lines))], ""),
				})
			}
		}
	}
	return hits
}
