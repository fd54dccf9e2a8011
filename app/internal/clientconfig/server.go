// Package clientconfig knows how each MCP client is told about this server. It
// prints a client's entry, or merges it into the client's own file.
package clientconfig

// TokenPlaceholder stands where a person must put a token. No entry is ever given a real one.
const TokenPlaceholder = "YOUR_GITLAB_TOKEN"

const (
	serverName    = "gitlab"
	tokenVariable = "GITLAB_TOKEN"
	urlVariable   = "GITLAB_URL"
)

// readTools are the tools of the split surface that can change nothing. No other
// is approved in advance.
var readTools = []string{"gitlab_find_action", "gitlab_read_action"}

// Server is what a client is to connect to: a Command that it starts, or the
// URL of an HTTP server.
type Server struct {
	Command string
	Args    []string
	// GitLabURL is empty when the server is to find the instance by itself.
	GitLabURL string

	URL string
	// OAuth leaves signing in to the client. Without it the client sends a token.
	OAuth bool
}

func (s Server) remote() bool { return s.URL != "" }
