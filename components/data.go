package components

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
)

// DataAs reads a timer's Data as a T, whether it was set in this run or came back from a save, where
// it is a json.RawMessage. A value of another type is read as it would be after a save, so a *T or
// an int can be read as a T or an int64. nil can be read only as an interface type.
func DataAs[T any](data any) (T, error) {
	var value, zero T
	saved, loaded := data.(json.RawMessage)
	if exact, ok := data.(T); ok && !loaded {
		return exact, nil
	}
	want := reflect.TypeFor[T]()
	var err error
	switch {
	case loaded:
		err = json.Unmarshal(saved, &value)
	case data != nil:
		saved, err = json.Marshal(data)
		if err == nil {
			// Any struct would otherwise read as any other, with every field zero.
			decoder := json.NewDecoder(bytes.NewReader(saved))
			decoder.DisallowUnknownFields()
			err = decoder.Decode(&value)
		}
	case want.Kind() != reflect.Interface:
		return zero, fmt.Errorf("toki: Data is nil, not a %v", want)
	}
	if err != nil {
		return zero, fmt.Errorf("toki: Data of type %T cannot be read as a %v: %w", data, want, err)
	}
	return value, nil
}
