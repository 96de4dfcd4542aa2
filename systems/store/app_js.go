package store

import (
	"errors"
	"fmt"
	"syscall/js"

	"github.com/toki/toki/systems"
)

// browser keeps the save as text under one key of localStorage.
//
// It has no LockSave. The only lock that tabs share, navigator.locks, is granted by the page's event
// loop, so a Flush inside a handler such as pagehide would wait for it for good.
type browser struct {
	storage js.Value
	key     string
}

func openApp(name string) (systems.Store, error) {
	// A browser that blocks storage throws when the property is read. Only a call can catch that.
	storage, err := call(js.Global().Get("Reflect"), "get", js.Global(), "localStorage")
	if err != nil {
		return nil, fmt.Errorf("the browser does not let this page use localStorage: %w", err)
	}
	if !storage.Truthy() {
		return nil, errors.New("localStorage is not available")
	}
	return browser{storage, name + "_toki__$timers.json$"}, nil // players' saves depend on this key
}

func (b browser) Load() ([]byte, error) {
	value, err := call(b.storage, "getItem", b.key)
	if err != nil || value.IsNull() {
		return nil, err
	}
	return []byte(value.String()), nil
}

func (b browser) Save(data []byte) error {
	_, err := call(b.storage, "setItem", b.key, string(data))
	var thrown js.Error
	if errors.As(err, &thrown) && thrown.Get("name").String() == "QuotaExceededError" {
		return fmt.Errorf("the browser's storage for this site is full, and has no room for a save of %d bytes; the last save is kept", len(data))
	}
	return err
}

// call calls a JavaScript method, and returns what it throws as an error.
func call(object js.Value, method string, args ...any) (result js.Value, err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case js.Error:
			err = value
		default:
			panic(value)
		}
	}()
	return object.Call(method, args...), nil
}
