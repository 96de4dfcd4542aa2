package anim_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
	"github.com/toki/toki/internal/tables/anim"
)

// A table reads the game's states in place, so the two packages must lay them out alike.
func TestStateHasTheFieldsOfItsNamesake(t *testing.T) {
	rig.Equal(t, "the fields", layout(reflect.TypeFor[anim.State]()), layout(reflect.TypeFor[components.State]()))
}

func layout(t reflect.Type) string {
	text := t.Kind().String()
	switch t.Kind() {
	case reflect.Slice:
		text += " of " + layout(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			text += fmt.Sprintf(" {%s %s}", t.Field(i).Name, layout(t.Field(i).Type))
		}
	}
	return text
}
