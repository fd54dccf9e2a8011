package sandbox

import (
	"maps"
	"net/http"
	"strings"
)

func behaviours() map[string]behaviour {
	return map[string]behaviour{
		"groups":             {save: saveGroup},
		"projects":           {save: saveProject, show: showProject},
		"members":            {save: saveMember},
		"labels":             {save: saveLabel, show: showLabel},
		"milestones":         {save: saveMilestone, show: showMilestone},
		"wikis":              {save: saveWiki},
		"snippets":           {save: saveSnippet},
		"issues":             {save: saveIssuable, show: showIssuable},
		"merge_requests":     {save: saveMergeRequest, show: showMergeRequest},
		"discussions":        {save: saveDiscussion, show: showDiscussion},
		"notes":              {save: saveNote},
		"draft_notes":        {save: saveDraft},
		"branches":           {save: saveBranch, show: showBranch},
		"protected_branches": {save: saveProtection},
		"tags":               {save: saveTag},
		"releases":           {save: saveRelease},
		"deployments":        {save: saveDeployment},
		"jobs":               {show: showJob},
	}
}

// routes lists what plain collections do not give, as "METHOD kind path": the
// path is below an entity of that kind. Commas list several kinds.
func routes() map[string]handler {
	table := map[string]handler{
		"GET root user":                        currentUser,
		"GET root version":                     metadata,
		"GET root metadata":                    metadata,
		"GET root personal_access_tokens/self": fixed("token"),
		"GET root license":                     forbidden,
		"GET root namespaces":                  listNamespaces,
		"GET root namespaces/*":                getNamespace,
		"GET root issues":                      withDefault("issues", "scope", "created_by_me"),
		"GET root merge_requests":              withDefault("merge_requests", "scope", "created_by_me"),
		"GET root todos":                       withDefault("todos", "state", "pending"),
		"GET root,users events":                userEvents,
		"POST root todos/mark_as_done":         finishTodos,
		"POST todos mark_as_done":              setting("state", "done"),
		"GET root,groups,projects search":      search,
		"GET groups,projects -/search":         search,

		"POST root projects":                createProject,
		"DELETE groups,projects":            deleteLater,
		"POST projects archive":             setting("archived", true),
		"POST projects unarchive":           setting("archived", false),
		"GET groups,projects members/all":   inherited("members"),
		"GET groups,projects members/all/*": inheritedMember,
		"GET projects users":                inherited("members"),
		"GET projects labels":               inherited("labels"),
		"GET projects milestones":           projectMilestones,
		"GET projects push_rule":            func(*node, record) (any, error) { return nil, notFound("") },
		"GET projects templates/*":          listTemplates,
		"GET projects wikis":                listWikis,
		"GET milestones issues":             inMilestone("issues"),
		"GET milestones merge_requests":     inMilestone("merge_requests"),
		"GET snippets raw":                  func(n *node, _ record) (any, error) { return n.text("content"), nil },

		"POST issues,merge_requests notes":       comment,
		"GET issues,merge_requests participants": participants,
		"GET groups,projects issues_statistics":  issueStatistics,
		"GET issues related_merge_requests":      closedBy,
		"GET issues closed_by":                   closedBy,
		"GET merge_requests closes_issues":       func(n *node, _ record) (any, error) { return n.closes(), nil },
		"GET merge_requests commits":             mergeRequestCommits,
		"GET merge_requests diffs":               func(n *node, _ record) (any, error) { return diffs(n.span()), nil },
		"GET merge_requests reviewers":           reviewers,
		"GET merge_requests changes":             mergeRequestChanges,
		"GET merge_requests raw_diffs":           rawDiffs,
		"GET versions":                           showVersion,
		"GET merge_requests pipelines":           func(n *node, _ record) (any, error) { return n.pipelines(), nil },
		"POST merge_requests pipelines":          runSourceBranch,
		"GET merge_requests approvals":           func(n *node, _ record) (any, error) { return n.approvals(), nil },
		"GET merge_requests approval_state":      approvalState,
		"POST merge_requests approve":            approve,
		"POST merge_requests unapprove":          unapprove,
		"PUT merge_requests merge":               merge,
		"PUT draft_notes publish":                publishDraft,
		"DELETE notes":                           deleteNote,

		"GET projects repository/commits":           listCommits,
		"POST projects repository/commits":          createCommit,
		"GET commits diff":                          commitDiff,
		"GET commits merge_requests":                commitMergeRequests,
		"GET projects repository/compare":           compare,
		"GET projects repository/contributors":      contributors,
		"GET projects repository/tree":              listTree,
		"GET projects repository/files/*":           readFile(false),
		"GET projects repository/files/*/raw":       readFile(true),
		"GET projects repository/files/*/blame":     blame,
		"GET projects repository/blobs/*/raw":       rawBlob,
		"POST projects repository/blobs/batch":      flaggedOff,
		"GET projects repository/changed_paths":     flaggedOff,
		"GET projects repository/diff_stats":        flaggedOff,
		"GET projects repository/diverging_commits": flaggedOff,
		"POST projects repository/files/*":          writeFile("create"),
		"PUT projects repository/files/*":           writeFile("update"),
		"DELETE projects repository/files/*":        writeFile("delete"),
		"DELETE branches":                           deleteBranch,
		"GET projects releases/permalink/latest":    latestRelease,

		"GET projects pipelines":            listPipelines,
		"GET projects pipelines/latest":     latestPipeline,
		"POST projects pipeline":            createPipeline,
		"DELETE pipelines":                  remove,
		"POST pipelines retry":              retryPipeline,
		"POST pipelines,jobs cancel":        cancel,
		"GET projects,pipelines jobs":       listJobs(false),
		"GET pipelines bridges":             listJobs(true),
		"GET pipelines trigger_jobs":        listJobs(true),
		"GET pipelines test_report":         testReport,
		"GET pipelines test_report_summary": testSummary,
		"GET jobs trace":                    trace,
		"POST jobs retry":                   retryJob,
		"POST jobs play":                    playJob,
		"GET projects ci/lint":              lint,
		"POST projects ci/lint":             lint,
	}
	maps.Copy(table, artifactRoutes())
	maps.Copy(table, runnerRoutes())
	maps.Copy(table, reviewRoutes())
	maps.Copy(table, timelogRoutes())
	for route, serve := range maps.Clone(table) {
		words := strings.Fields(route)
		for kind := range strings.SplitSeq(words[1], ",") {
			words[1] = kind
			table[strings.Join(words, " ")] = serve
		}
	}
	return table
}

func shown(nodes []*node) []record { return each(nodes, (*node).show) }

func forbidden(*node, record) (any, error) { return nil, refuse(http.StatusForbidden, "403 Forbidden") }

func mergeRequestCommits(n *node, _ record) (any, error) { return shown(between(n.span())), nil }

func runSourceBranch(n *node, _ record) (any, error) {
	return n.project().runRef(n.text("source_branch"))
}

func commitDiff(n *node, _ record) (any, error) { return diffs(n.firstParent(), n), nil }

func fixed(name string) handler {
	return func(root *node, _ record) (any, error) { return root.kind.Fixed[name], nil }
}

func setting(field string, value any) handler {
	return func(n *node, _ record) (any, error) { n.data[field] = value; return n, nil }
}

func inherited(kind string) handler {
	return func(n *node, _ record) (any, error) { return n.inherited(kind), nil }
}

// withDefault lists a kind whose filter has a default.
func withDefault(kind, name, value string) handler {
	return func(n *node, p record) (any, error) {
		if p.text(name) == "" {
			p[name] = value
		}
		return n.all(kind), nil
	}
}
