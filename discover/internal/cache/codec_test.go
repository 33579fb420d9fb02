package cache

import (
	"reflect"
	"testing"
)

type sample struct {
	Name         string
	Line         int
	Kind         uint8
	Sum          [4]byte
	Set          *bool
	Empty, None  []string
	Counts       map[string]int
	Next, Shared *sample
	Parts        []sample
}

func newSample() *sample {
	inner := &sample{Name: "a", Line: -3, Kind: 200, Sum: [4]byte{1, 2, 3, 4}, Set: new(false), Empty: []string{}}
	outer := &sample{Name: "a", Counts: map[string]int{"b": 1, "": 2}, Next: inner, Shared: inner}
	inner.Next, outer.Parts = outer, []sample{{Name: "c", Set: new(true)}, {Next: outer}}
	return outer
}

func TestAValueComesBackWithItsCyclesAndSharedParts(t *testing.T) {
	got, err := Decode[sample](Encode(newSample()))
	check(t, err)
	if !reflect.DeepEqual(got, newSample()) || got.Next != got.Shared || got.Next.Next != got {
		t.Errorf("got %+v", got)
	}
}

func TestAValueThatIsCutShortIsRefused(t *testing.T) {
	data := Encode(newSample())
	for end := range data {
		if got, err := Decode[sample](data[:end]); err == nil {
			t.Errorf("%d bytes gave %+v", end, got)
		}
	}
}

func TestNoFieldIsLeftOutSilently(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("an unexported field was passed over")
		}
	}()
	Encode(&struct{ hidden int }{1})
}

func FuzzDecode(f *testing.F) {
	f.Add(Encode(newSample()))
	f.Add([]byte("\x01\x00\x00\x00abcd\x01\xff\xff\xff\x7f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if first, err := Decode[sample](data); err == nil {
			if again, err := Decode[sample](Encode(first)); err != nil || !reflect.DeepEqual(first, again) {
				t.Errorf("it changes when it is written again; the error is %v", err)
			}
		}
	})
}
