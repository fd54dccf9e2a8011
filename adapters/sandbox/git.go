package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
)

// addCommit stores a commit in a project. IDs do not depend on the clock.
func (n *node) addCommit(message string, files map[string]string, parents ...*node) *node {
	parents = keep(parents, func(parent *node) bool { return parent != nil })
	id := digest(fmt.Sprint(n.text("id"), len(n.own("commits")), message))
	title, _, _ := strings.Cut(message, "\n")
	name, email := n.site.user.text("name"), n.site.user.email()
	commit := n.add("commits", record{
		"id": id, "short_id": id[:8], "title": title, "message": message,
		"author_name": name, "author_email": email, "committer_name": name, "committer_email": email,
		"parent_ids": each(parents, func(parent *node) string { return parent.text("id") }),
	})
	commit.files, commit.parents = files, parents
	commit.data["stats"] = stats(commit.firstParent(), commit)
	return commit
}

func (n *node) firstParent() *node { return last(n.parents[:min(1, len(n.parents))]) }

// tip returns the commit of a project's branch, or nil.
func (n *node) tip(branch string) *node {
	if ref := n.find("branches", branch); ref != nil {
		return n.find("commits", ref.text("commit.id"))
	}
	return nil
}

// resolve finds the commit of a branch, a tag or an ID. An empty ref is HEAD.
func (n *node) resolve(ref string) (*node, error) {
	if ref == "" || ref == "HEAD" {
		ref = n.text("default_branch")
	}
	if named := cmp.Or(n.find("branches", ref), n.find("tags", ref)); named != nil {
		ref = named.text("commit.id")
	}
	for _, commit := range n.own("commits") {
		if len(ref) >= 7 && strings.HasPrefix(commit.text("id"), ref) {
			return commit, nil
		}
	}
	return nil, notFound("Commit")
}

// history returns a commit and its ancestors, newest first.
func history(commit *node) (found []*node) {
	if commit == nil {
		return nil
	}
	reached := map[*node]bool{commit: true}
	for _, c := range slices.Backward(commit.parent.own("commits")) {
		if reached[c] {
			found = append(found, c)
			for _, parent := range c.parents {
				reached[parent] = true
			}
		}
	}
	return found
}

// between returns the commits that to has and from lacks, newest first.
func between(from, to *node) []*node {
	old := history(from)
	return keep(history(to), func(commit *node) bool { return !slices.Contains(old, commit) })
}

// mergeBase is never nil, as a project has one root commit.
func mergeBase(a, b *node) *node {
	other := history(a)
	return keep(history(b), func(commit *node) bool { return slices.Contains(other, commit) })[0]
}

// push moves or creates a project's branch, with all that follows from it.
func (n *node) push(name string, commit *node) {
	branch, action, count := n.find("branches", name), "pushed to", len(between(n.tip(name), commit))
	if branch == nil {
		if len(n.own("branches")) == 0 {
			n.data["default_branch"] = name
		}
		branch, action, count = n.add("branches", record{"name": name}), "pushed new", 1
	}
	branch.data["commit"] = commit.data
	n.event(action, "", record{"push_data": record{
		"action": "pushed", "ref_type": "branch", "ref": name, "commit_count": count,
		"commit_to": commit.data["id"], "commit_title": commit.data["title"],
	}})
	for _, request := range n.openFrom(name) {
		request.data["merge_when_pipeline_succeeds"] = false
		request.addVersion()
	}
	if _, ok := commit.files[ciFile]; ok {
		n.run(commit, name, "push", ciFile)
	}
}

// point names a new branch or tag and sets its commit.
func (n *node) point(name, ref, invalid string) error {
	commit, err := n.parent.resolve(ref)
	if err != nil {
		return refuse(http.StatusBadRequest, invalid)
	}
	if err := checkRefName(name, n.kind.Missing); err != nil {
		return err
	}
	n.set(record{"name": name, "commit": commit.data})
	n.link()
	return n.checkUnique()
}

func checkRefName(name, what string) error {
	if strings.ContainsAny(name, " ~^:?*[\\\n") || strings.Contains(name, "..") {
		return refuse(http.StatusBadRequest, what+" name is invalid")
	}
	return nil
}

func saveBranch(n *node, p record, created bool) error {
	if !created {
		return errNoRoute
	}
	return n.point(p.text("branch"), p.text("ref"), "Invalid reference name: "+p.text("ref"))
}

func showBranch(n *node) record {
	project, name := n.parent, n.text("name")
	main := project.text("default_branch")
	return record{
		"default": name == main, "merged": name != main && len(between(project.tip(main), project.tip(name))) == 0,
		"protected": slices.ContainsFunc(project.own("protected_branches"), func(rule *node) bool {
			matches, _ := path.Match(rule.text("name"), name)
			return matches
		}),
	}
}

func deleteBranch(n *node, p record) (any, error) {
	if n.show().flag("default") {
		return nil, refuse(http.StatusBadRequest, "The default branch of a project cannot be deleted.")
	}
	for _, request := range n.parent.openFrom(n.text("name")) {
		request.close()
	}
	return remove(n, p)
}

func saveProtection(n *node, p record, created bool) error {
	roles := record{"0": "No one", "30": "Developers + Maintainers", "40": "Maintainers", "60": "Admins"}
	for _, name := range []string{"push_access_level", "merge_access_level"} {
		if level := (record{name: 40}).with(p); created {
			access := record{"access_level": level.number(name), "access_level_description": roles[level.text(name)]}
			n.data[name+"s"] = []record{access}
		}
	}
	return nil
}

func saveTag(n *node, p record, created bool) error {
	if !created {
		return errNoRoute
	}
	err := n.point(p.text("tag_name"), p.text("ref"), "Target "+p.text("ref")+" is invalid")
	n.data["target"] = n.text("commit.id")
	return err
}

func saveRelease(n *node, p record, created bool) error {
	if !created {
		return nil
	}
	tag := n.parent.find("tags", p.text("tag_name"))
	if tag == nil {
		if p.text("ref") == "" {
			return refuse(http.StatusUnprocessableEntity, "Ref is not specified")
		}
		var err error
		if tag, err = n.parent.create("tags", p.with(record{"message": p["tag_message"]})); err != nil {
			return err
		}
	}
	n.set(record{
		"name": cmp.Or(p.text("name"), tag.text("name")), "commit": tag.data["commit"],
		"released_at": moment(cmp.Or(p.text("released_at"), n.now())),
		"_links":      record{"self": n.parent.text("web_url") + "/-/releases/" + tag.text("name")},
	})
	return nil
}

func latestRelease(n *node, _ record) (any, error) {
	if releases := query(n.own("releases"), nil); len(releases) > 0 {
		return releases[0], nil
	}
	return nil, notFound("")
}

func listCommits(n *node, p record) (any, error) {
	from, to, ranged := strings.Cut(p.text("ref_name"), "..")
	commit, _ := n.resolve(from)
	commits := history(commit)
	if ranged {
		end, _ := n.resolve(to)
		commits = between(commit, end)
	}
	if p.flag("all") {
		commits = n.own("commits")
	} else {
		slices.Reverse(commits)
	}
	if file := strings.Trim(p.text("path"), "/"); file != "" {
		commits = keep(commits, func(c *node) bool { return c.touches(file) })
	}
	return commits, nil
}

// touches reports whether a commit other than a merge changes a file or folder.
func (n *node) touches(file string) bool {
	return len(n.parents) < 2 && slices.ContainsFunc(changes(n.firstParent(), n), func(c change) bool {
		return c.oldPath == file || strings.HasPrefix(c.newPath+"/", file+"/")
	})
}

func compare(n *node, p record) (any, error) {
	if err := p.require("from", "to"); err != nil {
		return nil, err
	}
	from, _ := n.resolve(p.text("from"))
	to, _ := n.resolve(p.text("to"))
	if from == nil || to == nil {
		return nil, notFound("Ref")
	}
	commits, base := between(from, to), from
	slices.Reverse(commits)
	if !p.flag("straight") {
		base = mergeBase(from, to)
	}
	return record{
		"commit": last(commits).show(), "commits": shown(commits), "diffs": diffs(base, to), "compare_timeout": false,
		"compare_same_ref": from == to,
		"web_url":          n.text("web_url") + "/-/compare/" + from.text("id") + "..." + to.text("id"),
	}, nil
}

func contributors(n *node, p record) (any, error) {
	head, _ := n.resolve(p.text("ref"))
	people := []record{}
	for _, user := range n.site.root.own("users") {
		commits := where(history(head), "author_email", user.email())
		additions, deletions := 0, 0
		for _, commit := range keep(commits, func(c *node) bool { return len(c.parents) < 2 }) {
			additions += commit.data.number("stats.additions")
			deletions += commit.data.number("stats.deletions")
		}
		if len(commits) > 0 {
			people = append(people, record{
				"name": user.data["name"], "email": user.email(),
				"commits": len(commits), "additions": additions, "deletions": deletions,
			})
		}
	}
	return sorted(people, "commits asc", p), nil
}
