// Package view turns an action's output into a result: it projects fields,
// masks secrets, keeps to the size budget and renders both forms.
package view

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

// Whole shows everything, for values that a workflow has already shaped.
var Whole = &action.View{List: "*"}
