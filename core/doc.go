// Package core runs GitLab actions for an assistant, with no network, disk or
// clock of its own. An [Engine] holds a catalog and the operator's policy, and
// a [Session] joins it to one credential's ports.
//
// Every call takes the same steps, and the files are named after them:
//
//	access   what the tier, the token and the operator's modes offer
//	admit    the arguments are coerced, and policy judges them
//	resolve  names become the IDs that GitLab wants
//	send     the request leaves, if it is a write through the gate (consent.go)
//	present  the answer is projected, masked and cut to size
//
// run.go strings them together, and env.go lets an action's code take them again.
// A call with scan or each takes them once for each page or target (bulk.go).
package core
