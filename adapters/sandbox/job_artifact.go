package sandbox

import (
	"archive/zip"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// Every job that ran to its end leaves these two files.
const (
	artifactFolder  = "reports/"
	outputArtifact  = artifactFolder + "output.log"
	summaryArtifact = artifactFolder + "summary.json"
)

// artifactRoutes follows lib/api/ci/job_artifacts.rb.
func artifactRoutes() map[string]handler {
	table := map[string]handler{
		"GET jobs artifacts":                     zipArtifacts,
		"GET projects jobs/artifacts/*/download": ofLatestJob(zipArtifacts),
		"GET jobs artifacts/tree":                listArtifacts,
		"GET jobs artifacts/*":                   readArtifact(""),
		"GET jobs artifacts/reports/*":           readArtifact(""),
	}
	for _, name := range []string{outputArtifact, summaryArtifact} {
		table["GET jobs artifacts/"+name] = readArtifact(name)
		table["GET projects jobs/artifacts/*/raw/"+name] = ofLatestJob(readArtifact(name))
	}
	return table
}

func (n *node) artifacts() map[string]string {
	status := n.text("status")
	if n.isBridge() || status != "success" && status != "failed" {
		return nil
	}
	cases := n.testCases()
	summary := record{"job": n.text("name"), "status": status, "totals": tally(cases), "tests": cases}
	text, _ := json.MarshalIndent(summary, "", "  ")
	return map[string]string{outputArtifact: n.output(), summaryArtifact: string(text) + "\n"}
}

func readArtifact(name string) handler {
	return func(job *node, _ record) (any, error) {
		if text, ok := job.artifacts()[name]; ok {
			return text, nil
		}
		return nil, notFound("")
	}
}

func listArtifacts(job *node, p record) (any, error) {
	files := job.artifacts()
	if files == nil {
		return nil, notFound("Artifacts")
	}
	entries := each(slices.Sorted(maps.Keys(files)), func(name string) record {
		return record{"name": path.Base(name), "path": name, "type": "file", "size": len(files[name]), "mode": "100644"}
	})
	folder := []record{
		{"name": path.Base(artifactFolder), "path": artifactFolder, "type": "directory", "mode": "040755"},
	}
	switch asked := strings.TrimSuffix(p.text("path"), "/"); {
	case asked+"/" == artifactFolder:
		return entries, nil
	case asked != "":
		return nil, notFound("Path")
	case p.flag("recursive"):
		return append(folder, entries...), nil
	}
	return folder, nil
}

func zipArtifacts(job *node, _ record) (any, error) {
	files := job.artifacts()
	if files == nil {
		return nil, notFound("")
	}
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.Create(name)
		if err != nil {
			return nil, err
		}
		_, _ = io.WriteString(entry, files[name]) // Close reports a failure
	}
	err := archive.Close()
	header := map[string]string{"content-type": "application/zip"}
	return &reply{status: http.StatusOK, header: header, body: packed.String()}, err
}

// ofLatestJob serves the named job of a ref's last successful pipeline, or of one of its children.
func ofLatestJob(serve handler) handler {
	return func(project *node, p record) (any, error) {
		pipeline := last(where(where(project.topPipelines(), "ref", p.text("*")), "status", "success"))
		if pipeline == nil {
			return nil, notFound("")
		}
		jobs := pipeline.jobs()
		for _, job := range pipeline.jobs() {
			if child := job.downstream(); child != nil {
				jobs = append(jobs, child.jobs()...)
			}
		}
		if job := last(where(jobs, "name", p.text("job"))); job != nil {
			return serve(job, p)
		}
		return nil, notFound("")
	}
}
