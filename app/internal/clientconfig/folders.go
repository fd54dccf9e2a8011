package clientconfig

import (
	"cmp"
	"os"
	"path/filepath"
)

// Folders finds clients' settings for one user.
type Folders struct {
	Home string
	// OS is a runtime.GOOS.
	OS     string
	Getenv func(name string) string
}

func (f Folders) inHome(parts ...string) string {
	return filepath.Join(f.Home, filepath.Join(parts...))
}

// movable is a folder in the home, unless a variable names another.
func (f Folders) movable(variable, usual string) string {
	return cmp.Or(f.Getenv(variable), f.inHome(usual))
}

func (f Folders) xdg() string { return f.movable("XDG_CONFIG_HOME", ".config") }

// desktop is where the system has desktop programs keep their settings.
func (f Folders) desktop() string {
	switch f.OS {
	case "darwin":
		return f.inHome("Library", "Application Support")
	case "windows":
		return f.movable("APPDATA", filepath.Join("AppData", "Roaming"))
	}
	return f.xdg()
}

func (f Folders) claudeCode() string {
	return filepath.Join(f.movable("CLAUDE_CONFIG_DIR", "."), ".claude.json")
}

func (f Folders) claudeCodeSettings() string {
	return filepath.Join(f.movable("CLAUDE_CONFIG_DIR", ".claude"), "settings.json")
}

func (f Folders) claudeDesktop() string {
	return filepath.Join(f.desktop(), "Claude", "claude_desktop_config.json")
}

func (f Folders) codex() string {
	return filepath.Join(f.movable("CODEX_HOME", ".codex"), "config.toml")
}

func (f Folders) copilot() string {
	return filepath.Join(f.movable("COPILOT_HOME", ".copilot"), "mcp-config.json")
}

func (f Folders) cursor() string { return f.inHome(".cursor", "mcp.json") }

func (f Folders) gemini() string {
	return filepath.Join(f.movable("GEMINI_CLI_HOME", "."), ".gemini", "settings.json")
}

func (f Folders) kiro() string { return f.inHome(".kiro", "settings", "mcp.json") }

// opencode reads both of its files, and the one with comments wins.
func (f Folders) opencode() string {
	plain := filepath.Join(f.xdg(), "opencode", "opencode.json")
	if _, err := os.Stat(plain + "c"); err == nil {
		return plain + "c"
	}
	return plain
}

func (f Folders) qwen() string {
	return filepath.Join(f.movable("QWEN_HOME", ".qwen"), "settings.json")
}

func (f Folders) vscode() string { return filepath.Join(f.desktop(), "Code", "User", "mcp.json") }

func (f Folders) windsurf() string { return f.inHome(".codeium", "windsurf", "mcp_config.json") }

func (f Folders) zed() string {
	switch f.OS {
	case "darwin":
		return f.inHome(".config", "zed", "settings.json")
	case "windows":
		return filepath.Join(f.desktop(), "Zed", "settings.json")
	}
	return filepath.Join(f.xdg(), "zed", "settings.json")
}
