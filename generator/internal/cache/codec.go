package cache

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
)

// Results have an encoding of their own because a hit must equal a miss, and be
// cheap. JSON loses NaN and scans every string; gob turns an empty slice into
// nil and compiles a decoder for each value, which slows a prose edit by over a
// tenth. Only the build of wander that wrote a value reads it, so the encoding
// names no fields and has no version.

const wordSize = 8

func encode[T any](value *T) ([]byte, error) {
	var e encoder
	e.value(reflect.ValueOf(value).Elem())
	return e.bytes, e.err
}

// decode reports whether text held exactly one T. Strings share text's memory.
func decode[T any](text string, into *T) bool {
	d := decoder{rest: text}
	d.value(reflect.ValueOf(into).Elem())
	return !d.failed && d.rest == ""
}

type encoder struct {
	bytes []byte
	err   error
}

func (e *encoder) word(w uint64) { e.bytes = binary.LittleEndian.AppendUint64(e.bytes, w) }

func (e *encoder) flag(set bool) bool {
	if set {
		e.word(1)
	} else {
		e.word(0)
	}
	return set
}

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanInterface():
		e.err = fmt.Errorf("the cache cannot keep an unexported field of type %v", v.Type())
	case kind == reflect.Bool:
		e.flag(v.Bool())
	case v.CanInt():
		e.word(uint64(v.Int()))
	case v.CanUint():
		e.word(v.Uint())
	case v.CanFloat():
		e.word(math.Float64bits(v.Float()))
	case kind == reflect.String:
		e.word(uint64(v.Len()))
		e.bytes = append(e.bytes, v.String()...)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			e.value(v.Field(i))
		}
	case kind == reflect.Array:
		e.elements(v)
	case kind == reflect.Slice:
		if e.flag(!v.IsNil()) {
			e.word(uint64(v.Len()))
			e.elements(v)
		}
	case kind == reflect.Map:
		if e.flag(!v.IsNil()) {
			e.word(uint64(v.Len()))
			for key, element := range v.Seq2() {
				e.value(key)
				e.value(element)
			}
		}
	default:
		e.err = fmt.Errorf("the cache cannot keep a value of type %v", v.Type())
	}
}

func (e *encoder) elements(v reflect.Value) {
	for i := range v.Len() {
		e.value(v.Index(i))
	}
}

type decoder struct {
	rest   string
	failed bool
}

func (d *decoder) word() uint64 {
	if len(d.rest) < wordSize {
		d.failed = true
		return 0
	}
	w := binary.LittleEndian.Uint64([]byte(d.rest[:wordSize]))
	d.rest = d.rest[wordSize:]
	return w
}

// length reads a count of things that each take at least a byte.
func (d *decoder) length() int {
	n := d.word()
	if n > uint64(len(d.rest)) {
		d.failed = true
		return 0
	}
	return int(n)
}

func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(d.word() != 0)
	case v.CanInt():
		v.SetInt(int64(d.word()))
	case v.CanUint():
		v.SetUint(d.word())
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(d.word()))
	case kind == reflect.String:
		n := d.length()
		v.SetString(d.rest[:n])
		d.rest = d.rest[n:]
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
	case kind == reflect.Array:
		d.elements(v)
	case kind == reflect.Slice:
		if d.word() != 0 {
			n := d.length()
			v.Set(reflect.MakeSlice(v.Type(), n, n))
			d.elements(v)
		}
	case kind == reflect.Map:
		if d.word() != 0 {
			d.entries(v, d.length())
		}
	default:
		d.failed = true
	}
}

func (d *decoder) elements(v reflect.Value) {
	for i := range v.Len() {
		d.value(v.Index(i))
	}
}

func (d *decoder) entries(v reflect.Value, n int) {
	v.Set(reflect.MakeMapWithSize(v.Type(), n))
	key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for range n {
		key.SetZero()
		element.SetZero()
		d.value(key)
		d.value(element)
		v.SetMapIndex(key, element)
	}
}
