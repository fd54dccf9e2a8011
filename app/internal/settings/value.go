package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// value parses a setting into its field. Errors never quote what may be secret.
type value struct {
	// form shows what it takes, and is empty for a switch.
	form string
	set  func(string) error
	// exact keeps blanks and quotes around the text.
	exact bool
	// many lets a repeated flag add to a list.
	many bool
}

func single[T any](field *T, form string, parse func(string) (T, error)) value {
	return value{form: form, set: func(text string) (err error) {
		*field, err = parse(text)
		return err
	}}
}

func list[T comparable](field *[]T, form string, parse func(string) (T, error)) value {
	return value{form: form, many: true, set: func(text string) error {
		for part := range strings.SplitSeq(text, ",") {
			if part = tidy(part); part == "" {
				continue
			}
			item, err := parse(part)
			if err != nil {
				return err
			}
			if !slices.Contains(*field, item) {
				*field = append(*field, item)
			}
		}
		return nil
	}}
}

// tidy drops the blanks and quotes that "docker --env-file" and cmd.exe pass on.
func tidy(text string) string {
	text = strings.TrimSpace(text)
	if inner, ok := unquote(text); ok && !strings.ContainsAny(inner, `"'`) {
		return strings.TrimSpace(inner)
	}
	return text
}

func asIs(text string) (string, error) { return text, nil }

func text(field *string, form string) value { return single(field, form, asIs) }

func verbatim(field *string, form string) value {
	v := text(field, form)
	v.exact = true
	return v
}

func toggle(field *bool) value {
	return single(field, "", func(text string) (bool, error) {
		switch strings.ToLower(text) {
		case "true", "1", "yes", "on":
			return true, nil
		case "false", "0", "no", "off":
			return false, nil
		}
		return false, fmt.Errorf("%q is neither true nor false", text)
	})
}

func choice(field *string, options ...string) value {
	return single(field, strings.Join(options, "|"), func(text string) (string, error) {
		if !slices.Contains(options, strings.ToLower(text)) {
			return "", fmt.Errorf("%q is not one of %s", text, strings.Join(options, ", "))
		}
		return strings.ToLower(text), nil
	})
}

func tier(field **action.Tier) value {
	return single(field, "free|premium|ultimate", func(text string) (*action.Tier, error) {
		for _, tier := range []action.Tier{action.Free, action.Premium, action.Ultimate} {
			if strings.EqualFold(text, tier.String()) || tier == action.Free && strings.EqualFold(text, "ce") {
				return &tier, nil
			}
		}
		return nil, fmt.Errorf("%q is not one of free, premium, ultimate", text)
	})
}

func logLevel(field *slog.Level) value {
	return single(field, "debug|info|warn|error", func(text string) (level slog.Level, _ error) {
		if level.UnmarshalText([]byte(strings.Replace(strings.ToLower(text), "warning", "warn", 1))) != nil {
			return 0, fmt.Errorf("%q is not one of debug, info, warn, error", text)
		}
		return level, nil
	})
}

func count(field *int) value {
	return single(field, "NUMBER", func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return 0, fmt.Errorf("%q is not a whole number such as 1000", text)
		}
		return n, nil
	})
}

func rate(field *float64) value {
	return single(field, "NUMBER", func(text string) (float64, error) {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || n < 0 || math.IsNaN(n) || math.IsInf(n, 0) {
			return 0, fmt.Errorf("%q is not a number such as 10 or 0.5", text)
		}
		return n, nil
	})
}

func duration(field *time.Duration) value {
	return single(field, "DURATION", func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
		if err != nil || d < 0 {
			return 0, fmt.Errorf("%q is not a duration with a unit, such as 30s, 15m or 1h", text)
		}
		return d, nil
	})
}

func positive[T int | time.Duration](field *T, kind func(*T) value) value {
	v := kind(field)
	return value{form: v.form, set: func(text string) error {
		if err := v.set(text); err != nil || *field > 0 {
			return err
		}
		return errors.New("it must be above 0")
	}}
}

func size[T int | int64](field *T) value {
	return single(field, "SIZE", func(text string) (T, error) {
		digits := strings.TrimRightFunc(text, unicode.IsLetter)
		unit := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text[len(digits):]), "B"), "I")
		power := slices.Index([]string{"", "K", "M", "G", "T"}, unit)
		n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		bytes := math.Ldexp(n, 10*power)
		// 40.000 is forty thousand in much of the world.
		ambiguous := power == 0 && strings.Contains(digits, ".")
		inRange := bytes >= 1 && bytes <= 1<<50 && T(bytes) >= 1
		if err != nil || power < 0 || ambiguous || !inRange {
			return 0, fmt.Errorf("%q is not a size above 0, such as 40000, 512KB or 2GB", text)
		}
		return T(bytes), nil
	})
}

const pathForm = "PATH"

func (s *Settings) file(field *string) value { return single(field, pathForm, s.absolute) }

func (s *Settings) folders(field *[]string) value {
	v := list(field, "FOLDERS", s.absolute)
	set := v.set
	v.set = func(text string) error { return set(strings.Join(filepath.SplitList(text), ",")) }
	return v
}

// absolute expands ~, since clients start the server without a shell.
func (s *Settings) absolute(path string) (string, error) {
	rest, hasTilde := strings.CutPrefix(path, "~")
	if hasTilde && s.Home != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
		path = s.Home + rest
	}
	return filepath.Abs(path)
}

func headers(field *http.Header) value {
	return single(field, "HEADERS", func(text string) (http.Header, error) {
		malformed := errors.New(`write "Name: value, Other: value", ` +
			`or a JSON object of strings if a value holds a comma`)
		pairs := map[string]string{}
		if !strings.HasPrefix(text, "{") {
			for pair := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
				at := strings.IndexAny(pair, ":=")
				if at < 0 {
					return nil, malformed
				}
				pairs[strings.TrimSpace(pair[:at])] = strings.TrimSpace(pair[at+1:])
			}
		} else if json.Unmarshal([]byte(text), &pairs) != nil {
			return nil, malformed
		}
		header := http.Header{}
		for name, value := range pairs {
			if !isName(strings.ReplaceAll(name, "-", "_")) || strings.ContainsFunc(value, unicode.IsControl) {
				return nil, malformed
			}
			header.Set(name, value)
		}
		return header, nil
	})
}
