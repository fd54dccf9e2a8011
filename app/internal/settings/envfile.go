package settings

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/plaintext"
)

const maxEnvFileBytes = 1 << 20

func readEnvFile(path string) (map[string]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := plaintext.Read(file, maxEnvFileBytes)
	if errors.Is(err, plaintext.ErrTooLong) {
		return nil, fmt.Errorf("%s is over 1 MiB, so it is no env file", path)
	}
	if err != nil {
		return nil, err
	}
	variables, err := parseEnv(text)
	if err != nil {
		return nil, fmt.Errorf("%s, %w", path, err)
	}
	return variables, nil
}

// parseEnv takes values literally. The dotenv libraries expand $ and
// backslashes, which ruins tokens and Windows paths, and quote the rest of the
// file in their errors.
func parseEnv(text string) (map[string]string, error) {
	variables := map[string]string{}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		name, value, err := parseAssignment(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		variables[name] = value
	}
	return variables, nil
}

// parseAssignment reads NAME=value as sh, cmd.exe or PowerShell writes it.
func parseAssignment(line string) (name, value string, err error) {
	if words := strings.Fields(line); len(words) > 1 && (words[0] == "export" || strings.EqualFold(words[0], "set")) {
		line = strings.TrimSpace(line[len(words[0]):])
	}
	if inner, ok := unquote(line); ok {
		line = inner
	}
	name, value, assigns := strings.Cut(line, "=")
	name = strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(name)), "$ENV:")
	if assigns && isName(name) {
		value, err = parseValue(value)
	} else {
		value, err = line, errors.New("expected NAME=value")
	}
	if !utf8.ValidString(value) || strings.ContainsRune(value, 0) {
		err = errors.New("it is not UTF-8 text. Save the file as UTF-8")
	}
	return name, value, err
}

func parseValue(text string) (string, error) {
	value := strings.TrimSpace(text)
	if !strings.ContainsAny(firstRune(value), openingQuotes) {
		value, _, _ = strings.Cut(strings.ReplaceAll(text, "\t#", " #"), " #")
		return strings.TrimSpace(value), nil
	}
	// The value ends at the first closing quote that only a comment follows.
	for end, r := range value + "#" {
		if r != '#' {
			continue
		}
		if inner, ok := unquote(strings.TrimSpace(value[:end])); ok {
			if value[0] == '"' {
				inner = strings.ReplaceAll(inner, `\"`, `"`)
			}
			return inner, nil
		}
	}
	return "", errors.New("the value opens a quote that does not close at the end of the line. " +
		"Put the whole value in single quotes")
}

// The curly ones are what word processors make of the straight ones.
const openingQuotes = `"'“‘`

func unquote(text string) (string, bool) {
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if inner, ok := strings.CutPrefix(text, pair[0]); ok {
			return strings.CutSuffix(inner, pair[1])
		}
	}
	return text, false
}

func firstRune(text string) string {
	for _, r := range text {
		return string(r)
	}
	return ""
}

func isName(text string) bool {
	return text != "" && strings.Trim(strings.ToUpper(text), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.") == ""
}
