package systems_test

import (
	"sync"
)

// memory is a store that a test can read, hold up and break.
type memory struct {
	mu     sync.Mutex
	data   []byte
	writes int // tried
	err    error
	gate   chan struct{} // if set, each Save waits for a value
}

func (m *memory) Load() ([]byte, error) { return m.saved(), nil }

func (m *memory) Save(data []byte) error {
	if m.gate != nil {
		<-m.gate
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.writes++; m.err == nil {
		m.data = data
	}
	return m.err
}

func (m *memory) saved() []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.data
}

func (m *memory) tries() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.writes
}

func (m *memory) fail(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.err = err
}
