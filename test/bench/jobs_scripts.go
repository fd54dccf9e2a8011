package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const shopPath = "projects/acme%2Fshop/"

const (
	shop action.JSON = `{"project_id":"acme/shop"}`
	// wholeAnswer lifts the limit at which glab cuts an answer.
	wholeAnswer action.JSON = `{"limit":1000000}`
)

// A peer reads the last 100 lines of the log, or about as many bytes.
var childPipelineCause = wholeJob{
	title: "Cause of a failed child pipeline", mostTokens: 2000, needed: []string{"want 1699"},
	ours: func(s *script) { s.do(inShop("pipeline.diagnose", `"merge_request_iid":8`)) },
	zereight: func(s *script) {
		const ids = "[].{id:id,status:status}"
		failed := shop.With("scope", "failed")
		newest := shop.With("merge_request_iid", "8").With("per_page", 1)
		parent := s.askZereight("list_merge_request_pipelines", newest, ids).Str("0.id")
		triggers := s.askZereight("list_pipeline_trigger_jobs", failed.With("pipeline_id", parent),
			"[].{downstream_pipeline:{id:downstream_pipeline.id}}")
		child := triggers.Str("0.downstream_pipeline.id")
		job := s.askZereight("list_pipeline_jobs", failed.With("pipeline_id", child), "[].{id:id,name:name}")
		s.askZereight("get_pipeline_job_output", shop.With("job_id", job.Str("0.id")).With("limit", 100), "")
	},
	glab: func(s *script) {
		parent := s.askGlabAPI(shopPath+"merge_requests/8/pipelines?per_page=1", "{}").Str("0.id")
		triggers := s.askGlabAPI(shopPath+"pipelines/"+parent+"/bridges?scope=failed", "{}")
		child := triggers.Str("0.downstream_pipeline.id")
		job := s.askGlabAPI(shopPath+"pipelines/"+child+"/jobs?scope=failed", "{}").Str("0.id")
		s.askGlabAPI(shopPath+"jobs/"+job+"/trace", `{"offset":-6000}`)
	},
}

const (
	productsPath      = shopPath + "repository/files/data%2Fproducts.csv"
	productsText      = productsPath + "/raw?ref=" + editedBranch
	editedBranch      = "feat/discount-codes"
	oldName, newName  = "Widget 1234,", "Gadget 1234,"
	editCommitMessage = "Rename a product"
	productsFile      = "data/products.csv"
)

var ourOneLine = inShop("repository.file_edit", fmt.Sprintf(
	`"branch":%q,"commit_message":%q,"edits":[{"file_path":%q,"old_text":%q,"new_text":%q}]`,
	editedBranch, editCommitMessage, productsFile, oldName, newName))

var oneLineChange = wholeJob{
	title: "Change one line of 2,000", mostTokens: 500,
	ours: changingOneLine(func(s *script) { s.do(ourOneLine) }),
	zereight: changingOneLine(func(s *script) {
		patch := "<<<<<<< SEARCH\n" + oldName + "\n=======\n" + newName + "\n>>>>>>> REPLACE"
		file := shop.With("file_path", productsFile).With("branch", editedBranch)
		commit := file.With("commit_message", editCommitMessage)
		s.askZereight("update_file_patch", commit.With("patch_type", "search_replace").With("patch", patch), "")
	}),
	glab: changingOneLine(func(s *script) {
		content := strings.Replace(string(s.askGlabAPI(productsText, wholeAnswer)), oldName, newName, 1)
		fields := []string{"branch=" + editedBranch, "commit_message=" + editCommitMessage, "content=" + content}
		flags := action.JSON(`{"method":"PUT","header":["Content-Type: application/json"]}`).With("raw_field", fields)
		s.askGlabAPI(productsPath, action.JSON("{}").With("flags", flags))
	}),
}

// changingOneLine checks that steps change that line, and nothing else.
func changingOneLine(steps func(*script)) func(*script) {
	return func(s *script) {
		_, before := s.lookAtGitLab(productsText)
		steps(s)
		_, after := s.lookAtGitLab(productsText)
		s.require(after != before && after == strings.Replace(before, oldName, newName, 1), "the file is wrong")
	}
}

// A peer reads the description, the discussion and the names of the files. Ours adds readiness and linked issues.
var catchUp = wholeJob{
	title: "Catch up on a merge request", mostTokens: 2000,
	needed: []string{"takes a percentage off", "Dividing first", "cannot see why", "cart/cart_test.go"},
	ours:   func(s *script) { s.do(inShop("merge_request.context", `"merge_request_iid":8`)) },
	zereight: func(s *script) {
		request := shop.With("merge_request_iid", "8")
		s.askZereight("get_merge_request", request,
			"{title:title,state:state,author:author.username,description:description,status:detailed_merge_status}")
		s.askZereight("mr_discussions", request.With("summary", false),
			"items[].notes[?!system].{by:author.username,body:body,resolved:resolved}")
		s.askZereight("list_merge_request_changed_files", request, "[].new_path")
	},
	glab: func(s *script) {
		s.do(tool("glab_mr_view", `{"args":["8"],"flags":{"comments":true}}`))
		s.do(tool("glab_mr_diff", `{"args":["8"]}`))
	},
}

const mergedInGlobex = "groups/globex/merge_requests?state=merged&per_page=100"

// A peer only fetches the dates. Working out the median from them is left to the model, at no charge.
var timeToMerge = wholeJob{
	title: "Median time to merge in a group", mostTokens: 2000,
	ours: func(s *script) {
		s.do(execute("merge_request.list_group",
			`{"group_id":"globex","state":"merged","scan":{"stats":"merged_at - created_at"}}`))
		s.require(strings.Contains(s.answers.String(), strconv.Itoa(s.merged())), "the count is wrong")
	},
	zereight: func(s *script) {
		list := action.JSON(`{"group_id":"globex","state":"merged","per_page":100,"summary":false}`)
		read := 0
		for page := 1; read == 100*(page-1); page++ {
			dates := s.askZereight("list_group_merge_requests", list.With("page", page), "[].[created_at,merged_at]")
			read += len(dates.Items(""))
			s.require(dates.Has("0.1") || dates.Has("0.merged_at"), "the dates are missing")
		}
		s.require(read == s.merged(), "%d merge requests were read", read)
	},
	glab: func(s *script) {
		pages := s.askGlabAPI(mergedInGlobex, wholeAnswer.With("flags", action.JSON(`{"paginate":true}`)))
		read := strings.Count(string(pages), `"merged_at"`)
		s.require(read == s.merged(), "%d merge requests were read", read)
	},
}

func (s *script) merged() int {
	header, _ := s.lookAtGitLab(mergedInGlobex)
	return must(strconv.Atoi(header.Get("X-Total")))
}
