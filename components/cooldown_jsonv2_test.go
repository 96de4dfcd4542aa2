//go:build goexperiment.jsonv2

package components_test

import (
	"encoding/json/v2"
	"testing"
	"time"

	"github.com/toki/toki/components"
	"github.com/toki/toki/systems"
	"github.com/yohamta/donburi"
)

func TestCooldownGoesThroughJSONv2(t *testing.T) {
	saved := components.Cooldown{Length: 2 * time.Second}
	saved.SetRemaining(systems.Clock(donburi.NewWorld(), components.Scaled), time.Second)
	var loaded components.Cooldown
	data, err := json.Marshal(saved)
	if err == nil {
		err = json.Unmarshal(data, &loaded)
	}
	if err != nil || loaded.Length != saved.Length || loaded.Left() != time.Second {
		t.Errorf("%s was loaded as %v of %v: %v", data, loaded.Left(), loaded.Length, err)
	}
}
