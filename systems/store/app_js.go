package store

import (
	"github.com/quasilyte/gdata/v2"
	"github.com/toki/toki/systems"
)

// Where the save is in gdata's terms. Saves that players have depend on both.
const object, property = "toki", "timers.json"

type browser struct{ data *gdata.Manager }

func openApp(name string) (systems.Store, error) {
	data, err := gdata.Open(gdata.Config{AppName: name})
	if err != nil {
		return nil, err
	}
	return browser{data}, nil
}

func (b browser) Load() ([]byte, error) { return b.data.LoadObjectProp(object, property) }

func (b browser) Save(data []byte) error { return b.data.SaveObjectProp(object, property, data) }
