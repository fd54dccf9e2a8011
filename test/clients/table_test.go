//go:build clients

package clients

import (
	"fmt"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// client says how to run one client against the model. In its texts, $MODEL is
// the model's address and $WORK the working folder.
type client struct {
	// name is the one that the config command takes.
	name, label string
	// command starts with a path below node_modules.
	command []string
	env     []string
	// files are in the home before config --write adds the entry.
	files map[string]string
	api   api
	// call is how the model calls one of the server's tools.
	call func(tool string, arguments action.JSON) toolCall
	// unpinned clients run only with the flag -more.
	unpinned bool
	// blind clients pass no picture to the scripted model, in any result format.
	blind bool
}

func prefixed(prefix string) func(string, action.JSON) toolCall {
	return func(tool string, arguments action.JSON) toolCall {
		return toolCall{name: prefix + tool, arguments: arguments}
	}
}

const codexSettings = `# No account, and no calls home.
model_provider = "fake"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = {plugins = false, apps = false}

[projects."$WORK"]
trust_level = "trusted"

[model_providers.fake]
name = "fake"
base_url = "$MODEL/v1"
wire_api = "responses"
env_key = "FAKE_KEY"
`

// codex calls tools directly for a model that it does not know.
var codex = client{
	name: "codex", label: "Codex",
	command: []string{".bin/codex", "exec", "--skip-git-repo-check", "--model", "fake-model", "go"},
	env:     []string{"FAKE_KEY=made-up"},
	files:   map[string]string{".codex/config.toml": codexSettings},
	api:     responsesAPI,
	call: func(tool string, arguments action.JSON) toolCall {
		return toolCall{namespace: "mcp__gitlab", name: tool, arguments: arguments}
	},
}

// codexCodeMode is how Codex runs its own models: they write a script.
var codexCodeMode = client{
	name: "codex", label: "Codex code mode",
	command: []string{".bin/codex", "exec", "--skip-git-repo-check", "--model", "gpt-6.3-astra", "go"},
	env:     codex.env,
	files:   codex.files,
	api:     responsesAPI,
	call: func(tool string, arguments action.JSON) toolCall {
		const script = `const result = await tools.mcp__gitlab__%s(%s);
			text(result);
			result.content.filter((part) => part.type == "image").forEach((part) => image(part));`
		return toolCall{name: "exec", script: fmt.Sprintf(script, tool, arguments)}
	},
}

var gemini = client{
	name: "gemini", label: "Gemini CLI",
	command: []string{".bin/gemini", "--model", "gemini-3-pro-preview", "--prompt", "go"},
	env:     []string{"GEMINI_API_KEY=made-up", "GOOGLE_GEMINI_BASE_URL=$MODEL"},
	files: map[string]string{
		".gemini/trustedFolders.json": `{"$WORK": "TRUST_FOLDER"}`,
		".gemini/settings.json": `{
			// No account, and no calls home.
			"security": {"auth": {"selectedType": "gemini-api-key"}},
			"privacy": {"usageStatisticsEnabled": false},
			"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
		}`,
	},
	api: geminiAPI,
	call: func(tool string, arguments action.JSON) toolCall {
		// Gemini CLI adds this to every schema, and tells its model to set it.
		return toolCall{name: "mcp_gitlab_" + tool, arguments: arguments.With("wait_for_previous", true)}
	},
}

var opencode = client{
	name: "opencode", label: "opencode",
	command: []string{"opencode-linux-$ARCH/bin/opencode", "run", "go"},
	env: []string{
		"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
		"OPENCODE_DISABLE_LSP_DOWNLOAD=1", "npm_config_offline=true",
	},
	files: map[string]string{".config/opencode/opencode.json": `{
		"autoupdate": false, "share": "disabled", "model": "fake/m", "enabled_providers": ["fake"],
		"provider": {"fake": {
			"npm": "@ai-sdk/openai-compatible",
			"options": {"baseURL": "$MODEL/v1", "apiKey": "made-up"},
			"models": {"m": {"tool_call": true, "modalities": {"input": ["text", "image"], "output": ["text"]}}}
		}}
	}`},
	api:  chatAPI,
	call: prefixed("gitlab_"),
}

var copilot = client{
	name: "copilot-cli", label: "Copilot CLI", unpinned: true, blind: true,
	command: []string{".bin/copilot", "--no-auto-update", "--disable-builtin-mcps", "--prompt", "go"},
	env: []string{
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=fake-model",
		"COPILOT_PROVIDER_BASE_URL=$MODEL/v1", "COPILOT_PROVIDER_API_KEY=made-up",
	},
	api:  chatAPI,
	call: prefixed("gitlab-"),
}

var qwen = client{
	name: "qwen", label: "Qwen Code", unpinned: true,
	command: []string{".bin/qwen", "--model", "gpt-4o", "--prompt", "go"},
	env:     []string{"OPENAI_API_KEY=made-up", "OPENAI_BASE_URL=$MODEL/v1"},
	files: map[string]string{".qwen/settings.json": `{
		"security": {"auth": {"selectedType": "openai"}},
		"privacy": {"usageStatisticsEnabled": false},
		"general": {"enableAutoUpdate": false}
	}`},
	api: chatAPI,
	call: func(tool string, arguments action.JSON) toolCall {
		inner := object{"name": "mcp__gitlab__" + tool, "arguments": arguments}
		return toolCall{name: "tool_call", arguments: action.Marshal(inner)}
	},
}
