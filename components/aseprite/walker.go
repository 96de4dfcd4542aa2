package aseprite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/toki/toki/internal/text"
)

// walker steps through valid JSON one value at a time. Unmarshalling the whole file would lose the
// order and the repeats of keys, and would allocate a struct for every three bytes of "{},{},{}"
// before the first could be refused.
type walker struct {
	data []byte
	dec  *json.Decoder
	last json.RawMessage // the value that read took last
}

func newWalker(data []byte) (*walker, error) {
	if err := json.Unmarshal(data, &struct{}{}); err != nil {
		return nil, fmt.Errorf("cannot read the file as a sheet's JSON: %w", text.Explain(data, err))
	}
	return walk(data), nil
}

// walk takes JSON that is known to be valid.
func walk(data []byte) *walker {
	return &walker{data: data, dec: json.NewDecoder(bytes.NewReader(data))}
}

// each calls visit for every member of the next value, which must be null or open with one of the
// brackets. visit must consume the member; in an array its key is "".
func (w *walker) each(field, brackets string, visit func(key string) error) error {
	token, err := w.dec.Token()
	if err == nil && token == nil {
		return nil
	}
	open, ok := token.(json.Delim)
	if !ok || !strings.ContainsRune(brackets, rune(open)) {
		return w.explain(&json.UnmarshalTypeError{Field: field, Value: kind(token), Offset: w.dec.InputOffset()})
	}
	for w.dec.More() {
		var key string
		if open == '{' {
			token, err = w.dec.Token()
			if err != nil {
				return w.explain(err)
			}
			key, _ = token.(string)
		}
		if err := visit(key); err != nil {
			return err
		}
	}
	_, err = w.dec.Token()
	return w.explain(err)
}

// fields reads the next value as an object. Keys match in any case, as they do in encoding/json.
func (w *walker) fields(field string, readers map[string]func() error) error {
	return w.each(field, "{", func(key string) error {
		if read := readers[strings.ToLower(key)]; read != nil {
			return read()
		}
		return w.explain(w.dec.Decode(new(json.RawMessage)))
	})
}

// read unmarshals the next value into v.
func read[T any](w *walker, field string, v *T) error {
	var raw json.RawMessage
	if err := w.dec.Decode(&raw); err != nil {
		return w.explain(err)
	}
	w.last = raw
	err := json.Unmarshal(raw, v)
	var mismatch *json.UnmarshalTypeError
	if errors.As(err, &mismatch) {
		mismatch.Offset += w.dec.InputOffset() - int64(len(raw))
		mismatch.Value = fmt.Sprintf("%.40s", mismatch.Value)
		if mismatch.Field == "" {
			mismatch.Field = field
		}
	}
	return w.explain(err)
}

func (w *walker) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; export the sheet again", text.Explain(w.data, err))
}

func kind(token json.Token) string {
	switch token := token.(type) {
	case json.Delim:
		if token == '[' {
			return "array"
		}
		return "object"
	case string:
		return "string"
	case bool:
		return "bool"
	}
	return "number"
}
