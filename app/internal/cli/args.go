package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/plaintext"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/app/internal/settings"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

const maxPipedBytes = 256 << 20

// parseArgs takes key=value, a JSON object, or "-" for one on stdin. Values
// stay text, which the engine coerces, and a repeated key makes a list.
func parseArgs(ctx context.Context, operands []string, stdin io.Reader) (action.Args, error) {
	args := action.Args{}
	for i, operand := range operands {
		isJSON := strings.HasPrefix(operand, "{") || operand == "-"
		if operand == "-" {
			var err error
			if operand, err = readPiped(ctx, stdin); err != nil {
				return nil, err
			}
		}
		// UTF-16 without a byte order mark shows in its zero bytes.
		if !utf8.ValidString(operand) || strings.ContainsRune(operand, 0) {
			return nil, badArgument(i, "is not UTF-8 text. Save the file, or set the terminal, as UTF-8")
		}
		if isJSON {
			more, err := action.ParseArgs(operand)
			if err != nil {
				return nil, settings.UsageError(err.Error())
			}
			maps.Copy(args, more)
			continue
		}
		key, value, ok := strings.Cut(operand, "=")
		if strings.Contains(key, "://") {
			return nil, badArgument(i, "is not key=value. Give a page's address as url=ADDRESS")
		}
		if !ok || key == "" {
			return nil, badArgument(i, "is not key=value. Quote a value that has spaces")
		}
		switch earlier := args[key].(type) {
		case nil:
			args[key] = value
		case []any:
			args[key] = append(earlier, value)
		default:
			args[key] = []any{earlier, value}
		}
	}
	return args, nil
}

func readPiped(ctx context.Context, stdin io.Reader) (string, error) {
	text, err := untilCancelled(ctx, func() (string, error) { return plaintext.Read(stdin, maxPipedBytes) })
	if errors.Is(err, plaintext.ErrTooLong) {
		return "", errors.New("the JSON on stdin is over 256 MiB. Upload a large file by its file_path")
	}
	return text, err
}

func badArgument(index int, flaw string) error {
	return settings.UsageError(fmt.Sprintf("argument %d after the action %s", index+1, flaw))
}
