package aseprite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/toki/toki/internal/text"
)

const (
	maxBytes  = 8 << 20 // room for some 30,000 frames as Aseprite writes them
	maxNumber = 1 << 24 // beyond any texture, and small enough to add up in a 32-bit int
	maxWord   = 65535   // the longest duration and the highest Repeat that Aseprite's own files can hold
)

// export is what a file says. Its exported fields are those of "meta".
type export struct {
	frames []frame

	Image  string  `json:"image"`
	Size   *rect   `json:"size"` // of the image
	Tags   []tag   `json:"frameTags"`
	Layers []layer `json:"layers"`
	Slices []slice `json:"slices"`
}

// readExport returns an export whose frames and tags are each valid, but may not fit one another.
func readExport(r io.Reader) (*export, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the file: %w", err)
	}
	if len(data) > maxBytes || bytes.Count(data, []byte("{")) > maxEntries { // each {} takes far more room as a struct
		return nil, fmt.Errorf("the file is above the limit of %d MiB or %d objects; split the sprite into several sheets", maxBytes>>20, maxEntries)
	}
	if data, err = text.UTF8(data); err != nil {
		return nil, fmt.Errorf("cannot read the file as a sheet's JSON: %w", err)
	}
	data = mend(data)
	if err := json.Unmarshal(data, &struct{}{}); err != nil {
		return nil, fmt.Errorf("cannot read the file as a sheet's JSON: %w", text.Explain(data, err))
	}
	var file struct {
		Frames json.RawMessage `json:"frames"`
		Meta   export          `json:"meta"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, explain(err)
	}
	e := &file.Meta
	return e, cmp.Or(e.readFrames(file.Frames), e.readTags())
}

var (
	stringOrInf = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"\s*[,:\]}]?|-?\b(?:inf|nan)\b`)
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	escapes     = strings.NewReplacer("\n", `\n`, "\t", `\t`)
)

// mend makes JSON of what Aseprite writes: user data just as it was typed, and a bare inf or nan as a
// property. A line break taken from a string is put back after it, so that errors give the file's lines.
func mend(data []byte) []byte {
	return []byte(stringOrInf.ReplaceAllStringFunc(lineEnds.Replace(string(data)), func(s string) string {
		if s[0] != '"' {
			return "null"
		}
		if !strings.ContainsAny(s[len(s)-1:], ",:]}") {
			return s // a quote is missing, which the parser reports best as it is
		}
		end := strings.LastIndexByte(s, '"') + 1
		return escapes.Replace(s[:end]) + strings.Repeat("\n", strings.Count(s[:end], "\n")) + s[end:]
	}))
}

// explain rewords an error from valid JSON that has a value of the wrong kind.
func explain(err error) error {
	var wrong *json.UnmarshalTypeError
	if !errors.As(err, &wrong) {
		return err
	}
	return fmt.Errorf("%.80s has the wrong kind of value (%.40s); export the sheet again", cmp.Or(wrong.Field, "it"), wrong.Value)
}

// number is a whole number of a sane size, quoted or not: Aseprite quotes a tag's "repeat". Unlike an
// int, it does not take null for 0.
type number int

func (n *number) UnmarshalJSON(data []byte) error {
	x, err := strconv.ParseFloat(string(bytes.Trim(data, `"`)), 64)
	if err != nil || x != math.Trunc(x) || math.Abs(x) > maxNumber {
		return &json.UnmarshalTypeError{Value: string(bytes.Join(bytes.Fields(data), nil)), Type: reflect.TypeFor[int]()}
	}
	*n = number(x)
	return nil
}

// rect is a rectangle, or a point or a size with the rest left out.
type rect struct{ X, Y, W, H number }

func (r rect) corner() image.Point { return image.Pt(int(r.X), int(r.Y)) }

func (r rect) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(int(r.W), int(r.H))}.Add(r.corner())
}
