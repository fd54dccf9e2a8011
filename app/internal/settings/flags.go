package settings

import (
	"flag"
	"io"
	"slices"
	"strings"
)

// commandFlags are other spellings of commands.
var commandFlags = []struct{ flag, command string }{
	{"help", "help"}, {"h", "help"}, {"version", "version"}, {"probe", "probe"}, {"tool-search", "find"},
}

// parseFlags takes flags from anywhere before "--". It returns their texts
// unchecked, by variable or else flag name, and sets Words.
func (s *Settings) parseFlags(table []section, args []string) (map[string]string, error) {
	texts := map[string]string{}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	var names []string
	define := func(name string, isSwitch bool, record func(string)) {
		register := flags.Func
		if isSwitch {
			register = flags.BoolFunc
		}
		register(name, "", func(text string) error { record(text); return nil })
		names = append(names, "--"+name)
	}
	for _, section := range table {
		for _, row := range section.settings {
			if row.flag == "" {
				continue
			}
			define(row.flag, row.value.form == "", func(text string) {
				if section.title != commandSection && section.title != loginSection && row.flag != "gitlab-url" {
					s.Flags = append(s.Flags, s.spell(row, text))
				}
				if earlier := texts[row.key()]; row.value.many && earlier != "" {
					text = earlier + "," + text
				}
				texts[row.key()] = text
			})
		}
	}
	var command []string
	for _, spelling := range commandFlags {
		takesText := spelling.command == "find"
		define(spelling.flag, !takesText, func(text string) {
			command = []string{spelling.command}
			if takesText || text != "true" {
				command = append(command, text)
			}
		})
	}
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, s.explainFlag(err, names)
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			s.Words = append(s.Words, rest...)
			break
		}
		s.Words, args = append(s.Words, rest[0]), rest[1:]
	}
	s.Words = slices.Concat(command, s.Words)
	return texts, nil
}

// spell writes a flag so that it means the same from another folder.
func (s *Settings) spell(row setting, text string) string {
	switch {
	case row.value.form == "" && text == "true":
		return "--" + row.flag
	case row.value.form == pathForm && text != "":
		text, _ = s.absolute(text)
	}
	return "--" + row.flag + "=" + text
}

func (s *Settings) explainFlag(err error, names []string) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	switch {
	case !unknown:
		return UsageError(err.Error())
	case name == "enterprise":
		return UsageError("unknown flag --enterprise. Use --tier")
	case strings.HasSuffix(name, "token") || name == "extra-headers" || name == "state-key":
		return UsageError("unknown flag --" + name + ". Other users can see flags, so secrets go in " +
			"variables such as GITLAB_TOKEN, or to login --with-token on stdin")
	case len(s.Words) > 0 && s.Words[0] == "call":
		return UsageError("unknown flag --" + name + ". An action's parameter is written as " +
			strings.ReplaceAll(name, "-", "_") + "=VALUE. The nearest flag is " + Nearest("--"+name, names))
	}
	return UsageError("unknown flag --" + name + ". The nearest is " + Nearest("--"+name, names))
}
