package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

type effects = []action.Effect

func deletes(what string) action.Effect    { return action.Effect{Harm: action.Deletes, What: what} }
func overwrites(what string) action.Effect { return action.Effect{Harm: action.Overwrites, What: what} }
func clears(what string) action.Effect     { return action.Effect{Harm: action.Clears, What: what} }
func revokes(what string) action.Effect    { return action.Effect{Harm: action.Revokes, What: what} }
func exposes(what string) action.Effect    { return action.Effect{Harm: action.Exposes, What: what} }
func grants(what string) action.Effect     { return action.Effect{Harm: action.Grants, What: what} }
func sends(what string) action.Effect      { return action.Effect{Harm: action.Sends, What: what} }

// routine is the account of a write that needs no consent, whatever it is given.
var routine = effects{{Harm: action.Routine}}

// Effects that many domains share.
var (
	quickActions     = action.Effect{Harm: action.QuickActions}
	widensVisibility = exposes("it to more people, unless it is that visible already").If("*visibility", "public", "internal")
	publishesFeature = exposes("a feature to everyone").If("*_access_level", "public")
)
