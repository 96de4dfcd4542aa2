package document

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
	"unsafe"
)

// Root is a value whose place the caller knows: a component of an entity.
type Root struct {
	Entity, Component string
	Type              reflect.Type
	At                unsafe.Pointer
	Omitted           bool // it is not written, though pointers into it are

	block *block
}

const (
	// deepest is how far values may lie inside one another. Beyond deepestInline, a pointer, slice or map
	// leads to an object of its own, so only interfaces can come to that.
	deepest       = 200
	deepestInline = 24
	mostErrors    = 50
)

// Writer writes values to Out. After an error it goes on, so that Err can list them all.
type Writer struct {
	Out []byte
	*survey
	byWord  map[unsafe.Pointer]string // the names of functions and channels
	objects []*block

	path     []pathStep
	spent    bool // the fields of a struct that is Spent are being written
	terse    bool // or of one that is Terse, or else a root that is no component
	peeking  int  // above 0 while a map's entry is written only to be sorted
	problems []error
	reported map[string]bool
}

// pathStep is a field, or else an index.
type pathStep struct {
	field string
	index int
}

const throughPointer = "*"

// NewWriter surveys the roots, of which those without an Entity are not to be referred to.
func (c *Codec) NewWriter(roots []Root, types []reflect.Type) *Writer {
	c.learn(types)
	blocks, fixed := make([]block, len(roots)), make([]*block, 0, len(roots))
	var p *plan
	for i := range roots {
		r := &roots[i]
		if i == 0 || r.Type != roots[i-1].Type {
			p = c.planOf(r.Type)
		}
		blocks[i], r.block = block{extent: extent{r.At, p, single}, root: r, rank: i}, &blocks[i]
		if p.size > 0 && r.At != nil {
			fixed = append(fixed, &blocks[i])
		}
	}
	const usualRoot = 32 // bytes
	w := &Writer{Out: make([]byte, 0, usualRoot*len(roots)), survey: c.newSurvey(fixed), byWord: map[unsafe.Pointer]string{}, reported: map[string]bool{}}
	for _, b := range w.fixed {
		if b.root != nil && !b.root.Omitted {
			w.walk(b.plan, b.at)
		}
	}
	w.finish()
	for name, v := range c.Program.named {
		if old := w.byWord[word(v)]; old == "" || name < old {
			w.byWord[word(v)] = name
		}
	}
	return w
}

// Root writes one of the roots: its value, or where that is if it lies in something else.
func (w *Writer) Root(r *Root) {
	p := r.block.plan
	w.path, w.terse = append(w.path[:0], pathStep{field: r.Entity}, pathStep{field: r.Component}), r.Entity == ""
	switch {
	case r.At == nil:
		w.fail("is nil; give the component a value, or remove it")
	case r.block.inside:
		w.text(`{"` + elsewhere + `":`)
		w.reference(extent{r.At, p, single}, around(w.all, r.block.start(), r.block.end()), 0)
		w.text("}")
	default:
		w.value(p, r.At)
	}
}

const elsewhere = "lies in"

// Objects writes the list of all that the roots refer to by number. It comes after them.
func (w *Writer) Objects() {
	w.text("[")
	for i := 0; i < len(w.objects); i++ {
		b := w.objects[i]
		w.path = append(w.path[:0], pathStep{}, pathStep{field: b.where})
		w.comma(i)
		w.text("\n{")
		if b.entered && b.length != mapping {
			w.typeName(b.plan.typ, true)
		}
		switch b.length {
		case single:
			w.text(`"value":`)
		case mapping:
			w.text(`"map":`)
		default:
			w.room(b.room)
			w.text(`"list":`)
		}
		w.contents(b)
		w.text("}")
	}
	w.text("]")
}

// Err lists what could not be written, with one example of each place.
func (w *Writer) Err() error { return errors.Join(w.problems...) }

// where words the path. Without numbers, it is the same for like places in all entities and elements.
func (w *Writer) where(numbers bool) string {
	var text strings.Builder
	if entity := w.path[0].field; entity != "" && numbers {
		text.WriteString("entity " + entity + "'s ")
	}
	text.WriteString(w.path[1].field)
	for _, s := range w.path[2:] {
		switch {
		case s.field == throughPointer:
		case s.field != "":
			text.WriteString("." + s.field)
		case numbers:
			text.WriteString("[" + strconv.Itoa(s.index) + "]")
		}
	}
	return text.String()
}

func (w *Writer) fail(format string, args ...any) {
	w.text("null")
	if w.peeking > 0 || len(w.problems) == mostErrors {
		return
	}
	problem := fmt.Sprintf(format, args...)
	last := w.where(false)
	if key := last[strings.LastIndex(last, ".")+1:] + problem; !w.reported[key] {
		w.reported[key] = true
		w.problems = append(w.problems, errors.New(w.where(true)+" "+problem))
	}
}

// room writes a member for spare capacity, before another.
func (w *Writer) room(n int) {
	if n > 0 {
		w.text(`"room":` + strconv.Itoa(n) + ",")
	}
}

func (w *Writer) text(s string) { w.Out = append(w.Out, s...) }

func (w *Writer) comma(i int) {
	if i > 0 {
		w.text(",")
	}
}

func (w *Writer) step(s pathStep, p *plan, at unsafe.Pointer) {
	w.path = append(w.path, s)
	if len(w.path) > deepest {
		w.path = w.path[:deepestInline]
		w.fail("has values in interfaces more than %d deep; use pointers there", deepest)
		w.path = w.path[:deepest]
		return
	}
	w.value(p, at)
	w.path = w.path[:len(w.path)-1]
}

func (w *Writer) value(p *plan, at unsafe.Pointer) {
	if p.form != nil {
		if form := w.convert(p, at); form.err != nil {
			w.fail("%v", form.err)
		} else {
			w.value(p.elem, form.at)
		}
		return
	}
	switch p.kind {
	case reflect.Struct:
		w.fields(p, at)
	case reflect.Array:
		w.list(extent{at, p.elem, p.typ.Len()})
	case reflect.String:
		w.Out = appendText(w.Out, *(*string)(at))
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		w.link(p, at)
	default:
		w.number(p.value(at))
	}
}

func (w *Writer) number(v reflect.Value) {
	switch {
	case v.Type() == durationType:
		w.Out = appendText(w.Out, time.Duration(v.Int()).String())
	case v.CanInt():
		w.Out = strconv.AppendInt(w.Out, v.Int(), 10)
	case v.CanUint():
		w.Out = strconv.AppendUint(w.Out, v.Uint(), 10)
	case v.CanFloat():
		w.float(v.Float(), v.Type().Bits())
	case v.CanComplex():
		w.Out = appendText(w.Out, strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits()))
	default:
		w.Out = strconv.AppendBool(w.Out, v.Bool())
	}
}

func (w *Writer) float(f float64, bits int) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		w.Out = appendText(w.Out, fmt.Sprint(f))
	} else {
		w.Out = strconv.AppendFloat(w.Out, f, 'g', -1, bits)
	}
}

func appendText(to []byte, s string) []byte {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError }) {
		return append(append(append(to, '"'), s...), '"')
	}
	var value any = s
	if !utf8.ValidString(s) {
		value = map[string][]byte{"bytes": []byte(s)}
	}
	quoted, _ := json.Marshal(value) // text and bytes cannot fail
	return append(to, quoted...)
}

func (w *Writer) fields(p *plan, at unsafe.Pointer) {
	if p.refusal != "" {
		w.fail("is a %v, which %s", p.typ, p.refusal)
		return
	}
	spent, written := p.spent != nil && p.spent(at), 0
	w.text("{")
	for i := range p.fields {
		f := &p.fields[i]
		value := unsafe.Add(at, f.offset)
		if f.plan == nil || p.terse && f.plan.isZero(value) {
			continue
		}
		w.comma(written)
		written++
		w.Out = append(w.Out, f.key...)
		w.spent, w.terse = spent, p.terse
		w.step(pathStep{field: f.name}, f.plan, value)
	}
	w.spent, w.terse = false, false
	w.text("}")
}

func (p *plan) isZero(at unsafe.Pointer) bool {
	if v := p.value(at); v.IsZero() {
		return !v.CanFloat() || !math.Signbit(v.Float())
	}
	return p.form != nil && p.elem.size == 0
}

func (w *Writer) list(e extent) {
	if e.plan.isByte() {
		w.text(`"`)
		w.Out = base64.StdEncoding.AppendEncode(w.Out, unsafe.Slice((*byte)(e.at), e.length))
		w.text(`"`)
		return
	}
	w.text("[")
	for i := range e.length {
		w.comma(i)
		w.step(pathStep{index: i}, e.plan, e.plan.nth(e.at, i))
	}
	w.text("]")
}

func (w *Writer) contents(b *block) {
	switch b.length {
	case single:
		w.value(b.plan, b.at)
	case mapping:
		w.entries(b)
	default:
		w.list(b.extent)
	}
}

// entries writes a map in the order of its keys' text. For keys that are pointers, that is the text of where
// they lead, or of what is there, and then of their values.
func (w *Writer) entries(b *block) {
	type sorted struct {
		text  []byte
		index int
	}
	order, out := make([]sorted, b.entries.Len()), w.Out
	w.peeking++
	for i := range order {
		w.Out = nil
		w.value(b.plan.key, b.entry(i, 0).at)
		if !b.plan.key.plain {
			w.value(b.plan.elem, b.entry(i, 1).at)
		}
		order[i] = sorted{w.Out, i}
	}
	w.peeking--
	w.Out = append(out, '[')
	slices.SortFunc(order, func(a, b sorted) int { return bytes.Compare(a.text, b.text) })
	for i, entry := range order {
		w.comma(i)
		w.text("[")
		w.step(pathStep{index: i}, b.plan.key, b.entry(entry.index, 0).at)
		w.text(",")
		w.step(pathStep{index: i}, b.plan.elem, b.entry(entry.index, 1).at)
		w.text("]")
	}
	w.text("]")
}
