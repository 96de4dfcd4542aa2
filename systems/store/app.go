package store

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toki/toki/systems"
)

// App returns a store in the platform's usual place for a game of that name. On desktops that is
// File, at name/timers.json under os.UserConfigDir. In a browser it is localStorage, and on Android
// the app's own data.
//
// The name may be in any script. So that it means one folder on every platform, a name is an error
// if it is empty, longer than 255 bytes, ends in a dot or a space, or has a control character or
// one of / \ : * ? " < > |.
func App(name string) (systems.Store, error) {
	forbidden := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	if name == "" || len(name) > 255 || !utf8.ValidString(name) || strings.ContainsFunc(name, forbidden) ||
		strings.TrimRight(name, ". ") != name {
		return nil, fmt.Errorf(`toki: the app name %q cannot name a folder; use 1 to 255 bytes of text without / \ : * ? " < > | or a final dot or space`, name)
	}
	s, err := openApp(name)
	if err != nil {
		return nil, fmt.Errorf("toki: there is no place to save for the app %q: %w", name, err)
	}
	return s, nil
}
