package core

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/each"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/scan"
)

var bulkForms = map[string]string{"each": each.Forms, "scan": "It takes " + strings.Join(scan.Options, ", ")}

// bulkArgs are a call's arguments with the engine's two general ones set apart.
type bulkArgs struct {
	own action.Args
	// scan and each are nil when absent.
	scan, each action.Args
}

// splitBulk takes scan and each out of the arguments, and their options too
// where a caller has put one beside the action's own parameters.
func splitBulk(spec *param.Spec, given action.Args) (split bulkArgs, err error) {
	split.own = given
	if split.scan, err = split.take(spec, "scan", scan.Options); err != nil {
		return split, err
	}
	split.each, err = split.take(spec, "each", []string{"projects_in"})
	return split, err
}

func (b *bulkArgs) take(spec *param.Spec, name string, options []string) (action.Args, error) {
	taken, switchedOn := action.Args{}, false
	if b.own.Has(name) && spec.Find(name) == nil {
		text := b.own.JSON(name)
		if name == "each" && text.Get("0").IsObject() {
			text = action.JSON("{}").With("params", text)
		}
		if switchedOn = text.Str("") == "true"; !switchedOn && text.Str("") != "false" && text != "[]" {
			var err error
			if taken, err = action.ParseArgs(string(text)); err != nil {
				return nil, Errorf(Invalid, "%s must be a JSON object. %s.", name, bulkForms[name])
			}
		}
		b.own = b.own.With(action.Args{name: nil})
	}
	for _, option := range options {
		isOurs := spec.Find(option) == nil
		if option == "sort" { // GitLab has a sort too, which callers also give to routes that lack it.
			isOurs = strings.HasPrefix(b.own.Str(option), "-")
		}
		if b.own.Has(option) && isOurs && !taken.Has(option) {
			taken[option], b.own = b.own[option], b.own.With(action.Args{option: nil})
		}
	}
	if name == "each" {
		taken = each.WithoutBlanks(taken)
	} else {
		maps.DeleteFunc(taken, func(option string, _ any) bool { return each.IsBlank(taken.JSON(option)) })
	}
	if len(taken) == 0 && !switchedOn {
		return nil, nil
	}
	return taken, nil
}

// The names that callers guess for what scan and each do, in lower case and without underscores.
var (
	scanGuesses = strings.Fields("groupby count countonly aggregate filter filters all allpages fetchall paginate")
	eachGuesses = strings.Fields("foreach batch bulk targets projectids issueiids mergerequestiids filepaths")
)

// pointToBulk adds to the error of a call that seems to have wanted scan or each.
func pointToBulk(spec *param.Spec, args action.Args, err error) error {
	if code := ErrorCode(err); code != Invalid && code != NotFound {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		var hint string
		value, guess := args.JSON(name), strings.ToLower(strings.ReplaceAll(name, "_", ""))
		switch unknown := spec.Find(name) == nil; {
		case unknown && slices.Contains(scanGuesses, guess):
			hint = scanHint
		case unknown && slices.Contains(eachGuesses, guess):
			hint = "For many targets, add each. " + each.Forms + "."
		case slices.Contains(spec.Route().Variables(), name) && isList(value):
			hint = fmt.Sprintf(`For several, give each: {%q: [...]}.`, name)
		default:
			continue
		}
		if !strings.HasSuffix(err.Error(), ".") {
			hint = "(" + hint + ")"
		}
		return withSentence(err, hint)
	}
	return err
}

// isList is also true of a list that came as text, as in a terminal.
func isList(value action.JSON) bool {
	inner := action.JSON(value.Str(""))
	return value.IsArray() || inner.IsArray() && inner.Decode(new([]any)) == nil
}

// secrets names the arguments that no result may repeat.
func secrets(args action.Args) []string {
	names := slices.Sorted(maps.Keys(args))
	return slices.DeleteFunc(names, func(name string) bool {
		value := args.JSON(name)
		return !param.HoldsSecret(name) || each.IsBlank(value) || value == "true" || value == "false"
	})
}

// joined returns the arguments as a next call must repeat them, without their secrets.
func (b bulkArgs) joined() action.Args {
	all := b.own.With(nil)
	for _, name := range secrets(all) {
		delete(all, name)
	}
	if b.scan != nil {
		all["scan"] = true
	}
	for name, options := range map[string]action.Args{"scan": b.scan, "each": b.each} {
		if len(options) > 0 {
			all[name] = map[string]any(options)
		}
	}
	return all
}

// forTarget returns the arguments of one of the runs.
func (b bulkArgs) forTarget(target action.Args) action.Args {
	return b.own.With(action.Args{param.ContinueFrom: nil}).With(target)
}
