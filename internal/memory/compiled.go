package memory

import (
	"reflect"
	"unsafe"
)

// compiled is code that the compiler has made for one type, in place of a plan's loops or of reflect.
// It changes how fast values are copied, and nothing else.
type compiled struct {
	transfer func(scattered []unsafe.Pointer, copies unsafe.Pointer, d direction)

	// Of a map. Each takes its address, and those of the first saved key and value.
	saveMap    func(m, keys, values unsafe.Pointer)
	restoreMap func(m, keys, values unsafe.Pointer, n int)
}

// Compile makes roots of type T faster to save and restore. It is for a type that comes by the thousand.
func Compile[T any](r *Rules) {
	t := reflect.TypeFor[T]()
	if changed := r.byType[t]; changed.transfer == nil {
		changed.transfer = transferAs[T]
		r.set(t, changed)
	}
}

// CompileMap is Compile for a map[K]V, wherever it is found. Unlike other maps, it is written to by every
// restore, so no other goroutine may be reading it.
func CompileMap[K comparable, V any](r *Rules) {
	t := reflect.TypeFor[map[K]V]()
	if changed := r.byType[t]; changed.saveMap == nil {
		changed.saveMap = saveMapOf[K, V]
		changed.restoreMap = restoreMapOf[K, V]
		r.set(t, changed)
	}
}

func saveMapOf[K comparable, V any](m, firstKey, firstValue unsafe.Pointer) {
	live := *(*map[K]V)(m)
	keys, values := unsafe.Slice((*K)(firstKey), len(live)), unsafe.Slice((*V)(firstValue), len(live))
	i := 0
	for key, value := range live {
		keys[i], values[i] = key, value
		i++
	}
}

func restoreMapOf[K comparable, V any](m, firstKey, firstValue unsafe.Pointer, n int) {
	live := *(*map[K]V)(m)
	keys, values := unsafe.Slice((*K)(firstKey), n), unsafe.Slice((*V)(firstValue), n)
	clear(live)
	for i, key := range keys {
		live[key] = values[i]
	}
}
