package aseprite

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// refuseNulls returns an error if one of the named rectangles or sizes in a JSON object has a null
// for a number. encoding/json passes over it in silence, which would leave a 0.
func refuseNulls(object json.RawMessage, names ...string) error {
	if !bytes.Contains(object, []byte("null")) {
		return nil
	}
	w := walk(object)
	readers := map[string]func() error{}
	for _, name := range names {
		readers[strings.ToLower(name)] = func() error { return refuseNullSides(w, name) }
	}
	return w.fields("", readers)
}

// refuseNullSides does the same for the next value, which is one rectangle or size.
func refuseNullSides(w *walker, name string) error {
	return w.each(name, "{", func(key string) error {
		var value json.RawMessage
		if err := read(w, name, &value); err != nil {
			return err
		}
		switch strings.ToLower(key) {
		case "x", "y", "w", "h":
			if string(value) == "null" {
				return fmt.Errorf("%q has %q: null where a number belongs; export the sheet again", name, key)
			}
		}
		return nil
	})
}
