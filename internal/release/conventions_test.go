package release_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toki/toki/components"
	"github.com/toki/toki/internal/rig"
)

// typesIn returns the types that a pattern's group finds in the lines of the API, once each.
func typesIn(api []string, pattern string) (names []string) {
	compiled := regexp.MustCompile(pattern)
	for _, line := range api {
		if match := compiled.FindStringSubmatch(line); match != nil {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// An enum is a type of toki's that has exported constants.
func TestEveryEnumHasAString(t *testing.T) {
	api := exportedAPI(t)
	declared := typesIn(api, `(\w+\.\w+) type `)
	printable := typesIn(api, `(\w+\.\w+)\.String value method func\(\) \(string\)`)
	enums := typesIn(api, ` const (\w+\.\w+) = `)
	rig.Equal(t, "Phase is found", slices.Contains(enums, "components.Phase") && slices.Contains(declared, "components.Phase"), true)
	for _, enum := range enums {
		if slices.Contains(declared, enum) && !slices.Contains(printable, enum) {
			t.Errorf("%s has no String method", enum)
		}
	}
}

// nilHandles has a nil pointer to each type that can be stopped or paused.
var nilHandles = []any{
	(*components.Clock)(nil),
	(*components.CoroutineData)(nil),
	(*components.EventListenerData)(nil),
	(*components.FrameCallback)(nil),
	(*components.ListenerData)(nil),
	(*components.Scaling)(nil),
	(*components.StateEventsData)(nil),
	(*components.TimerData)(nil),
	(*components.TweenData)(nil),
}

func TestEveryHandleIsListed(t *testing.T) {
	listed := []string{"components.Stopwatch"} // a plain value, and no handle
	for _, handle := range nilHandles {
		listed = append(listed, reflect.TypeOf(handle).Elem().String())
	}
	slices.Sort(listed)
	handles := typesIn(exportedAPI(t), `^(components\.\w+)\.(?:Stop|Pause|Done) pointer method`)
	rig.Equal(t, "what nilHandles lists", strings.Join(listed, " "), strings.Join(handles, " "))
}

// isGetter tells a getter from a method that steers, chains, or is for an encoder.
func isGetter(m reflect.Method) bool {
	decodes := strings.HasPrefix(m.Name, "Unmarshal") || m.Name == "GobDecode"
	return m.Type.NumOut() == 1 && m.Type.Out(0).Kind() != reflect.Pointer && !decodes
}

func TestEveryGetterIsSafeOnNil(t *testing.T) {
	for _, handle := range nilHandles {
		value := reflect.ValueOf(handle)
		for i := range value.NumMethod() {
			m := value.Type().Method(i)
			if !isGetter(m) {
				continue
			}
			args := []reflect.Value{value}
			for in := 1; in < m.Type.NumIn(); in++ {
				args = append(args, reflect.Zero(m.Type.In(in)))
			}
			var results []reflect.Value
			if caught := rig.Caught(func() { results = m.Func.Call(args) }); caught != nil {
				t.Errorf("%s panics on a nil %T: %v", m.Name, handle, caught)
			} else if m.Name == "Done" && !results[0].Bool() {
				t.Errorf("a nil %T is not Done", handle)
			}
		}
	}
}
