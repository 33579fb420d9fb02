package cache

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
)

// The encoding follows the types, so that no field can be forgotten, and only the build that wrote it can
// read it. Unlike gob and JSON, it keeps cycles, shared pointers, and the difference between nil and empty.
// A pointer is a number, and what it leads to comes later, in the order of those numbers.

// ErrDamaged reports data that Encode did not write for the type.
var ErrDamaged = errors.New("the encoded value is damaged")

// Encode writes a value. It panics at an unexported field, a function, an interface or a map with other keys than text.
func Encode[T any](value *T) []byte {
	e := &encoder{numbers: map[target]int{}}
	e.value(reflect.ValueOf(value))
	for done := 0; done < len(e.pending); done++ { //nolint:intrange // The list grows as it is read.
		// By itself, append would grow a large slice by only a quarter.
		if cap(e.data)-len(e.data) < len(e.data)/8 {
			e.data = slices.Grow(e.data, len(e.data))
		}
		e.value(e.pending[done])
	}
	return e.data
}

// target is where a pointer leads. A struct and its first field have one address.
type target struct {
	address uintptr
	of      reflect.Type
}

type encoder struct {
	data    []byte
	numbers map[target]int
	pending []reflect.Value
}

func (e *encoder) number(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				e.value(field)
			} else {
				panic("cannot encode an unexported field of " + v.Type().String())
			}
		}
	case kind == reflect.String:
		e.number(v.Len())
		e.data = append(e.data, v.String()...)
	case v.CanInt():
		e.data = binary.AppendVarint(e.data, v.Int())
	case v.CanUint():
		e.data = binary.AppendUvarint(e.data, v.Uint())
	case kind == reflect.Array:
		e.data = append(e.data, v.Bytes()...)
	case v.IsZero():
		e.number(0)
	case kind == reflect.Bool:
		e.number(1)
	case kind == reflect.Pointer:
		to := target{v.Pointer(), v.Type()}
		if e.numbers[to] == 0 {
			e.pending = append(e.pending, v.Elem())
			e.numbers[to] = len(e.pending)
		}
		e.number(e.numbers[to])
	case kind == reflect.Slice:
		e.number(v.Len() + 1)
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		e.number(v.Len() + 1)
		byText := func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) }
		for _, key := range slices.SortedFunc(slices.Values(v.MapKeys()), byText) {
			e.value(key)
			e.value(v.MapIndex(key))
		}
	default:
		panic("cannot encode " + v.Type().String())
	}
}

// Decode reads what Encode wrote. It never reads out of bounds, but only a checksum can show that the data is whole.
func Decode[T any](data []byte) (*T, error) {
	d := &decoder{data: data, text: string(data)}
	var value *T
	d.value(reflect.ValueOf(&value).Elem())
	for done := 0; done < len(d.pointers) && !d.damaged; done++ {
		d.value(d.pointers[done].Elem())
	}
	if d.damaged || len(d.data) > 0 || value == nil {
		return nil, ErrDamaged
	}
	return value, nil
}

type decoder struct {
	data []byte
	// text is all of the data, of which each string is a part.
	text     string
	pointers []reflect.Value
	// promised counts the elements of all lists so far. Each takes a byte at least, which bounds what is allocated.
	promised, read int
	damaged        bool
}

func (d *decoder) take(size int) (taken []byte) {
	if d.damaged = d.damaged || size < 0 || size > len(d.data); !d.damaged {
		taken, d.data, d.read = d.data[:size], d.data[size:], d.read+size
	}
	return taken
}

func (d *decoder) unsigned() uint64 {
	n, size := binary.Uvarint(d.data)
	d.damaged = d.damaged || size == 0
	if d.take(size); d.damaged {
		return 0
	}
	return n
}

func (d *decoder) number() int { return int(min(d.unsigned(), math.MaxInt32)) }

func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
	case kind == reflect.String:
		size := len(d.take(d.number()))
		v.SetString(d.text[d.read-size : d.read])
	case v.CanInt():
		zigzag := d.unsigned()
		v.SetInt(int64(zigzag>>1) ^ -int64(zigzag&1))
	case v.CanUint():
		v.SetUint(d.unsigned())
	case kind == reflect.Array:
		copy(v.Bytes(), d.take(v.Len()))
	default:
		if number := d.number(); number > 0 {
			d.present(v, number)
		}
	}
}

// present reads a value that is not zero, after its first number.
func (d *decoder) present(v reflect.Value, number int) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.Pointer:
		if number == len(d.pointers)+1 {
			d.pointers = append(d.pointers, reflect.New(v.Type().Elem()))
		}
		if d.damaged = number > len(d.pointers) || d.pointers[number-1].Type() != v.Type(); !d.damaged {
			v.Set(d.pointers[number-1])
		}
	case d.promised+number-1 > d.read+len(d.data):
		d.damaged = true
	case kind == reflect.Slice && number == 1:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	case kind == reflect.Slice:
		d.promised += number - 1
		v.Grow(number - 1)
		v.SetLen(number - 1)
		v.SetCap(number - 1)
		for i := 0; i < number-1 && !d.damaged; i++ {
			d.value(v.Index(i))
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for ; number > 1 && !d.damaged; number-- {
			key, held := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			d.value(key)
			d.value(held)
			v.SetMapIndex(key, held)
		}
	default:
		d.damaged = true
	}
}
