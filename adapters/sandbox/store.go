package sandbox

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// kind describes a collection. data/kinds.yaml explains the fields.
type kind struct {
	In, Across, Keys, Required, Unique []string
	Missing, Web, Order                string
	ID                                 int
	IID, Closed                        bool
	Fields, Fixed, Filters             record
	Taken                              struct {
		Status  int
		Message any
	}
	name  string
	nodes []*node
}

// behaviour is what a kind does beyond storing its fields.
type behaviour struct {
	// save runs after a write has set the fields. An error undoes those, so it
	// must come before any other change.
	save func(n *node, p record, created bool) error
	// show returns computed fields.
	show func(n *node) record
}

// site is the state of the instance and of the request being served.
type site struct {
	kinds      map[string]*kind
	behaviours map[string]behaviour
	routes     map[string]handler
	scripts    []script
	log        string // the template of a job's log
	root, user *node
	now, tick  time.Time
	pose       Pose
	seeding    bool
	counted    *node // the project or group in which the request asks for label counts
}

// node is one entity.
type node struct {
	site    *site
	kind    *kind
	parent  *node
	data    record            // what the API shows
	private record            // what it does not
	files   map[string]string // a commit's tree
	parents []*node           // a commit's parents
	deleted bool
}

func (n *node) text(path string) string { return n.data.text(path) }
func (n *node) set(fields record)       { maps.Copy(n.data, fields) }
func (n *node) now() string             { return stamp(n.site.now) }

// up returns the nearest node of a kind among n and its ancestors, or nil.
func (n *node) up(kind string) *node {
	for n != nil && n.kind.name != kind {
		n = n.parent
	}
	return n
}

func (n *node) project() *node { return n.up("projects") }

// own returns n's children of a kind, oldest first.
func (n *node) own(kind string) []*node {
	return keep(n.site.kinds[kind].nodes, func(c *node) bool { return c.parent == n && !c.deleted })
}

// all returns n's descendants of a kind, oldest first.
func (n *node) all(kind string) []*node {
	return keep(n.site.kinds[kind].nodes, func(c *node) bool {
		for c != nil && c != n && !c.deleted {
			c = c.parent
		}
		return c == n
	})
}

// inherited returns the children of a kind of n and of the namespaces above it.
func (n *node) inherited(kind string) []*node {
	found := n.own(kind)
	for above := n.parent; above != nil; above = above.parent {
		found = append(found, above.own(kind)...)
	}
	return found
}

func where(nodes []*node, path string, wanted ...string) []*node {
	return keep(nodes, func(n *node) bool {
		return slices.ContainsFunc(n.data.texts(path), func(have string) bool { return slices.Contains(wanted, have) })
	})
}

func last(nodes []*node) *node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[len(nodes)-1]
}

// byKey returns the nodes that a path segment names.
func byKey(nodes []*node, key string) []*node {
	return keep(nodes, func(n *node) bool {
		return slices.ContainsFunc(n.kind.Keys, func(field string) bool {
			have := n.text(field)
			// Only the paths of namespaces and projects ignore letter case.
			return have == key || strings.Contains(field, "path") && strings.EqualFold(have, key)
		})
	})
}

// find returns the descendant of a kind that has a key, or nil.
func (n *node) find(kind, key string) *node { return last(byKey(n.all(kind), key)) }

// show returns what the API says of n, which is null for nil.
func (n *node) show() record {
	if n == nil {
		return nil
	}
	if computed := n.site.behaviours[n.kind.name].show; computed != nil {
		return n.data.with(computed(n))
	}
	return n.data
}

// add stores a child with the kind's defaults and checks nothing.
func (n *node) add(name string, fields record) *node {
	k := n.site.kinds[name]
	child := &node{site: n.site, kind: k, parent: n, data: k.Fields.with(k.Fixed), private: record{}}
	if k.ID > 0 {
		child.data["id"] = k.ID + len(k.nodes)
	}
	if k.IID {
		child.data["iid"] = 1 + len(keep(k.nodes, func(c *node) bool { return c.parent == n }))
	}
	for field, value := range k.Fixed {
		switch value {
		case "$now":
			child.data[field] = n.now()
		case "$user":
			child.data[field] = n.site.user.data
		case "$project":
			child.data[field] = nil
			if project := n.project(); project != nil {
				child.data[field] = project.data["id"]
			}
		}
	}
	child.set(fields)
	k.nodes = append(k.nodes, child)
	child.link()
	return child
}

func (n *node) link() {
	if n.kind.Web == "" {
		return
	}
	owner := n.parent
	if project := owner.project(); project != nil {
		owner = project
	}
	n.data["web_url"] = owner.text("web_url") + n.kind.Web + n.text(n.kind.Keys[0])
}

// create adds a child as a POST does.
func (n *node) create(name string, p record) (*node, error) {
	k := n.site.kinds[name]
	if err := p.require(k.Required...); err != nil {
		return nil, err
	}
	child := n.add(name, nil)
	if err := child.write(p, true); err != nil {
		k.nodes = keep(k.nodes, func(c *node) bool { return c != child })
		return nil, err
	}
	return child, nil
}

// write applies the parameters of a POST or PUT, ignoring unknown ones.
func (n *node) write(p record, created bool) error {
	before := maps.Clone(n.data)
	for field := range n.kind.Fields {
		if p.has(field) {
			n.data[field] = p[field]
		}
	}
	n.touch()
	n.link()
	err := n.checkUnique()
	if save := n.site.behaviours[n.kind.name].save; err == nil && save != nil {
		err = save(n, p, created)
	}
	if err != nil {
		clear(n.data)
		n.set(before)
	}
	return err
}

func (n *node) touch() {
	if n.data.has("updated_at") {
		n.data["updated_at"] = n.now()
	}
}

func (n *node) checkUnique() error {
	if len(n.kind.Unique) == 0 {
		return nil
	}
	twins := n.parent.own(n.kind.name)
	for _, field := range n.kind.Unique {
		twins = where(twins, field, n.text(field))
	}
	switch {
	case len(twins) < 2:
		return nil
	case n.kind.Taken.Status == 0:
		return refuse(http.StatusBadRequest, record{n.kind.Unique[0]: []string{"has already been taken"}})
	}
	return refuse(n.kind.Taken.Status, n.kind.Taken.Message)
}
