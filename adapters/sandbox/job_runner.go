package sandbox

import (
	"fmt"
	"slices"
)

// runners are the company's two machines. The one with a graphics card is switched off.
func runners() []record {
	runner := func(id int, description, status, tag string) record {
		return record{
			"id": id, "description": description, "status": status, "online": status == "online", "paused": false,
			"runner_type": "group_type", "tag_list": []string{tag}, "run_untagged": tag == "docker",
			"access_level": "not_protected",
		}
	}
	return []record{runner(1, "acme-docker-1", "online", "docker"), runner(2, "acme-gpu-1", "offline", "gpu")}
}

func runnersWith(tags []string) []record {
	return keep(runners(), func(runner record) bool {
		lacks := func(tag string) bool { return !slices.Contains(runner.texts("tag_list"), tag) }
		return !slices.ContainsFunc(tags, lacks)
	})
}

// listRunners leaves out a runner's tags and settings, as lib/api/ci/runners.rb does.
func listRunners(_ *node, p record) (any, error) {
	return each(runnersWith(p.list("tag_list")), func(runner record) record {
		return runner.pick("id description status online paused runner_type")
	}), nil
}

func getRunner(id int) handler {
	return func(*node, record) (any, error) { return runners()[id-1], nil }
}

func runnerRoutes() map[string]handler {
	table := map[string]handler{"GET root,groups,projects runners": listRunners}
	for _, runner := range runners() {
		table[fmt.Sprint("GET root runners/", runner["id"])] = getRunner(runner.number("id"))
	}
	return table
}

// hasRunner reports whether an online runner has all of a job's tags.
func (n *node) hasRunner() bool {
	isOnline := func(runner record) bool { return runner.flag("online") }
	return n.isBridge() || slices.ContainsFunc(runnersWith(n.private.texts("tags")), isOnline)
}
