package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// declaredActions returns the stock actions with their Kind filled in, and their engine.
func declaredActions(t *testing.T) ([]action.Action, *core.Engine) {
	actions := Actions()
	engine, err := core.NewEngine(actions, core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(slices.Clone(actions), func(a action.Action) bool { return a.AliasOf != "" }), engine
}

func TestEveryWriteDeclaresItsEffects(t *testing.T) {
	actions, _ := declaredActions(t)
	var undeclared []string
	for _, a := range actions {
		if a.Kind == action.Write && len(a.Effects) == 0 {
			undeclared = append(undeclared, a.ID)
		}
		if a.Kind == action.Read && a.Effects != nil {
			t.Errorf("%s is a read with effects", a.ID)
		}
	}
	if undeclared != nil {
		t.Errorf("give these writes their Effects, or routine if they have none: %s", strings.Join(undeclared, " "))
	}
}

func TestEveryEffectHasWordsAndAParameterThatExists(t *testing.T) {
	actions, engine := declaredActions(t)
	for _, a := range actions {
		entry, _ := engine.Entry(a.ID)
		for _, effect := range a.Effects {
			if effect.What == "" && effect.Harm != action.Routine && effect.Harm != action.QuickActions {
				t.Errorf("%s does not say what it %s", a.ID, effect.Harm)
			}
			// A pattern is also there for the parameters that GitLab will add.
			if effect.Param != "" && !strings.HasPrefix(effect.Param, "*") && !takes(entry.Params(), effect.Param) {
				t.Errorf("%s has an effect that depends on %s, which it does not take", a.ID, effect.Param)
			}
		}
	}
}

func takes(params []action.Param, name string) bool {
	return slices.ContainsFunc(params, func(p action.Param) bool {
		isFreeForm := p.Type == action.Object && p.Fields == nil
		return p.Name == name || isFreeForm || takes(p.Fields, name) || p.Items != nil && takes([]action.Param{*p.Items}, name)
	})
}
