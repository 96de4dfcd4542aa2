// Package text reads JSON files as editors and exporters save them.
package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 returns data as UTF-8 without a byte order mark.
func UTF8(data []byte) ([]byte, error) {
	out, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil {
		if tail := data[len(bytes.TrimRight(data, string(utf8.RuneError))):]; len(tail) > 0 && !utf8.FullRune(tail) {
			return nil, cutShort(data)
		}
		return nil, fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", line(out, int64(len(out))))
	}
	return out, nil
}

// Explain rewords an error from decoding data as JSON, so that it names the cause and the line.
func Explain(data []byte, err error) error {
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return errors.New("it is empty")
	case errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF):
		return cutShort(data)
	case errors.As(err, &syntax) && strings.Contains(syntax.Error(), `'\n'`):
		// The fault is on the line that ends here. The two versions of package json put Offset on either side of it.
		return fmt.Errorf("it is not valid JSON at line %d: %w", line(data, syntax.Offset-1), err)
	case syntax != nil:
		return fmt.Errorf("it is not valid JSON at line %d: %w", line(data, syntax.Offset), err)
	case errors.As(err, &mismatch) && mismatch.Field == "":
		return fmt.Errorf("it is a JSON %s, not an object", mismatch.Value)
	case mismatch != nil:
		return fmt.Errorf("%q cannot be a JSON %s, at line %d", mismatch.Field, mismatch.Value, line(data, mismatch.Offset))
	}
	return err
}

func cutShort(data []byte) error {
	return fmt.Errorf("it is cut short at line %d", line(data, int64(len(data))))
}

func line(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))
}
