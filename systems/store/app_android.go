package store

import (
	"github.com/quasilyte/gdata/v2"
	"github.com/toki/toki/systems"
)

// gdata knows the app's folder. The write is File's, because gdata's own is not atomic.
func openApp(name string) (systems.Store, error) {
	data, err := gdata.Open(gdata.Config{AppName: name})
	if err != nil {
		return nil, err
	}
	return File(data.ObjectPropPath(name, "timers.json")), nil
}
