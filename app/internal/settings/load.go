package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Input is what a process starts with.
type Input struct {
	// Args lacks the program's name.
	Args, Environ []string
	// Transports are those that the binary has, the default first.
	Transports  []string
	StdinIsNull bool
}

// Load reads and checks the settings. For help and version, which must work
// when the settings are broken, it sets only Words.
func Load(input Input) (*Settings, error) {
	s := &Settings{Exports: map[string]string{}}
	environment := byName(input.Environ)
	s.Home = cmp.Or(environment["HOME"], environment["USERPROFILE"])
	table := s.table()
	flags, err := s.parseFlags(table, input.Args)
	if err != nil || len(s.Words) > 0 && (s.Words[0] == "help" || s.Words[0] == "version") {
		return s, err
	}
	all := &sources{fromFlag: {"the command line", flags}, fromEnvironment: {"the environment", environment}}
	if err := s.readFiles(all); err != nil {
		return nil, err
	}
	var problems []error
	var known []string
	origins := map[string]found{}
	for _, section := range table {
		for _, row := range section.settings {
			given := all.find(row)
			origins[row.key()], known = given, append(known, row.env)
			if text := cmp.Or(given.text, row.preset); text != "" {
				if err := row.value.set(text); err != nil {
					problems = append(problems, fmt.Errorf("%s: %w", all.describe(row, given), err))
				}
			}
		}
	}
	token := s.chooseCredential(all, origins)
	problems = append(problems,
		s.checkPairing(all, token, origins["GITLAB_URL"]),
		all.checkRestrictions(),
		s.chooseTransport(input),
		s.checkTogether(),
	)
	s.warnOfUnknownNames(all, known)
	if s.LoginDir == "" && s.Home != "" {
		s.LoginDir = filepath.Join(s.Home, loginFolder)
	}
	if s.Transport == "http" && origins[prefix+"RATE_LIMIT_RPS"].from == nowhere {
		s.RateLimitRPS = 10
	}
	s.HTTP.Addr = cmp.Or(s.HTTP.Addr, s.defaultAddr())
	return s, errors.Join(problems...)
}

func byName(environ []string) map[string]string {
	variables := map[string]string{}
	for _, pair := range environ {
		name, text, _ := strings.Cut(pair, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		variables[name] = text
	}
	return variables
}

// chooseCredential keeps the one from the strongest source.
func (s *Settings) chooseCredential(all *sources, origins map[string]found) found {
	names := []string{"GITLAB_TOKEN", prefix + "TOKEN_COMMAND", prefix + "JOB_TOKEN"}
	chosen := slices.MinFunc(names, func(a, b string) int { return origins[a].from - origins[b].from })
	for i, field := range []*string{&s.Token, &s.TokenCommand, &s.JobToken} {
		if names[i] != chosen {
			*field = ""
		}
	}
	if given := origins[chosen]; given.from != nowhere {
		s.TokenOrigin = given.name + " in " + all[given.from].name
		inFileOfEnvironment := given.from == fromEnvFile && origins[prefix+"ENV_FILE"].from == fromEnvironment
		s.TokenTravels = given.from != fromEnvironment && !inFileOfEnvironment
	}
	return origins[chosen]
}

// checkPairing keeps a token that came with another tool's name for the
// instance from going to the different one that a file names.
func (s *Settings) checkPairing(all *sources, token, used found) error {
	if token.from >= used.from || len(s.URLs) == 0 || s.Demo {
		return nil
	}
	for _, name := range urlFallbacks {
		meant, err := instanceURL(tidy(all[token.from].values[name]))
		if err == nil && !slices.Contains(s.URLs, meant) {
			return fmt.Errorf("%s in %s and %s in %s name different instances. Set GITLAB_URL where the token is set",
				name, all[token.from].name, used.name, all[used.from].name)
		}
	}
	return nil
}

func (s *Settings) warnOfUnknownNames(all *sources, known []string) {
	unknown := map[string]bool{}
	for _, source := range all {
		for name, text := range source.values {
			if strings.HasPrefix(name, prefix) && text != "" && !slices.Contains(known, name) {
				unknown[name] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unknown)) {
		warning := name + " is not a setting and is ignored. The nearest is " + Nearest(name, known) + "."
		s.Warnings = append(s.Warnings, warning)
	}
}

func (s *Settings) chooseTransport(input Input) error {
	switch {
	case s.forceHTTP && s.Transport == "stdio":
		return errors.New("--http contradicts --transport stdio")
	case s.forceHTTP, s.Transport == "auto" && input.StdinIsNull && slices.Contains(input.Transports, "http"):
		s.Transport = "http"
	case s.Transport == "" || s.Transport == "auto":
		s.Transport = input.Transports[0]
	}
	if len(s.Words) == 0 && !slices.Contains(input.Transports, s.Transport) {
		return fmt.Errorf("--transport: this binary serves only %s. Use gitlab-mcp-%s",
			strings.Join(input.Transports, " and "), s.Transport)
	}
	return nil
}

func (s *Settings) checkTogether() error {
	switch {
	case s.Transport != "http" || len(s.Words) > 0:
		return nil
	case len(s.URLs) == 0 && !s.Demo:
		return errors.New("GITLAB_URL (--gitlab-url) is required for HTTP")
	case (s.HTTP.TLSCert == "") != (s.HTTP.TLSKey == ""):
		return errors.New("--tls-cert and --tls-key go together")
	}
	return s.checkAuthMode()
}

// Nearest returns the candidate that is spelled most like name.
func Nearest(name string, candidates []string) string {
	plain := func(name string) string { return strings.Replace(name, "_MCP_", "_", 1) }
	distance := func(candidate string) int {
		if candidate == "" {
			return 1 << 30
		}
		return levenshtein.ComputeDistance(plain(name), plain(candidate))
	}
	return slices.MinFunc(candidates, func(a, b string) int { return distance(a) - distance(b) })
}
