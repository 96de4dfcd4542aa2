package savefile

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// maxWriters is how many writers a file remembers the last write of.
const maxWriters = 16

// writeID names one write to a store, as "WRITER.NUMBER". It is empty where a save does not say.
type writeID string

// newWriterName returns a name that no other writer has. It is random, because two writers that
// start together have nothing else to tell them apart.
func newWriterName() string { return fmt.Sprintf("%010x", rand.Uint64N(1<<40)) }

func newWriteID(writer string, number uint64) writeID {
	return writeID(writer + "." + strconv.FormatUint(number, 10))
}

// by returns the number of the write, if that writer made it.
func (id writeID) by(writer string) (number uint64, ok bool) {
	name, digits, _ := strings.Cut(string(id), ".")
	if name != writer {
		return 0, false
	}
	number, err := strconv.ParseUint(digits, 10, 64)
	return number, err == nil
}
