package ir_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

// samples returns lowered files of every language, and a broken one.
func samples(t testing.TB) (files []*ir.File) {
	paths, _ := filepath.Glob("../testdata/lower/*")
	texts := map[string]string{"broken.ts": "function f(a { return a + }\n", "empty.py": ""}
	for _, path := range paths {
		if text, err := os.ReadFile(path); err == nil && ir.LanguageOf(path) != nil {
			texts[filepath.Base(path)] = string(text)
		}
	}
	if len(texts) < len(ir.Languages) {
		t.Fatal("the samples are missing")
	}
	for path, text := range texts {
		file, err := grammars.Parse(path, text, 1000)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

// graphs compares two values field by field, and which of their pointers are the same.
type graphs map[uintptr]uintptr

func (g graphs) equal(a, b reflect.Value) bool {
	equal := true
	switch a.Kind() {
	case reflect.Pointer:
		if twin, seen := g[a.Pointer()]; seen || a.IsNil() || b.IsNil() {
			return twin == b.Pointer() && a.IsNil() == b.IsNil()
		}
		g[a.Pointer()] = b.Pointer()
		return g.equal(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := range a.NumField() {
			equal = equal && (!a.Type().Field(i).IsExported() || g.equal(a.Field(i), b.Field(i)))
		}
	case reflect.Slice:
		equal = a.Len() == b.Len()
		for i := range a.Len() {
			equal = equal && g.equal(a.Index(i), b.Index(i))
		}
	case reflect.Map:
		equal = a.Len() == b.Len()
		for _, key := range a.MapKeys() {
			equal = equal && b.MapIndex(key).IsValid() && g.equal(a.MapIndex(key), b.MapIndex(key))
		}
	default:
		return a.Equal(b)
	}
	return equal
}

func TestDecodeGivesBackWhatWasEncoded(t *testing.T) {
	for _, file := range samples(t) {
		decoded, err := ir.Decode(ir.Encode(file), file.Path, file.Text)
		if err != nil || !(graphs{}).equal(reflect.ValueOf(file), reflect.ValueOf(decoded)) {
			t.Errorf("%s is not the same, with the error %v", file.Path, err)
		}
		outline, _ := grammars.Outline(file.Path, file.Text, 1000)
		if again, err := ir.DecodeOutline(ir.EncodeOutline(outline)); err != nil || !reflect.DeepEqual(outline, again) {
			t.Errorf("the outline of %s is not the same, with the error %v", file.Path, err)
		}
	}
}

func TestEveryFieldIsEncoded(t *testing.T) {
	for typ, encoded := range map[reflect.Type]string{
		reflect.TypeFor[ir.Node]():     "[Kind Flags Start End Text Mark Kids Aside Parent File Var]",
		reflect.TypeFor[ir.Outline]():  "[Entries Partial]",
		reflect.TypeFor[ir.Entry]():    "[Role Text Span]",
		reflect.TypeFor[ir.Variable](): "[Name Scope Defs Uses]",
		// Like Path and Text, Lines come from the caller.
		reflect.TypeFor[ir.File](): "[Path Language Text Root Lines Globals Errors Sites]",
	} {
		var fields []string
		for field := range typ.Fields() {
			if field.IsExported() {
				fields = append(fields, field.Name)
			}
		}
		if fmt.Sprint(fields) != encoded {
			t.Errorf("%v has the fields %v: make codec.go write and read each, then list it here", typ, fields)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range samples(f) {
		data := ir.Encode(file)
		f.Add(data, file.Text)
		f.Add(data[:len(data)/2], file.Text)
		f.Add(data, file.Text[:len(file.Text)/2])
	}
	f.Add([]byte{0, 0xff, 0xff, 0xff, 0xff, 0x0f}, "")
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		if file, err := ir.Decode(data, "a.ts", text); (file == nil) == (err == nil) {
			t.Errorf("got %v and %v", file, err)
		}
		if outline, err := ir.DecodeOutline(data); len(outline.Entries) > len(data) {
			t.Errorf("got %v and %v", outline, err)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	files, size := samples(b), 0
	encoded := make([][]byte, len(files))
	for i, file := range files {
		encoded[i], size = ir.Encode(file), size+len(file.Text)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for i, file := range files {
			if _, err := ir.Decode(encoded[i], file.Path, file.Text); err != nil {
				b.Fatal(err)
			}
		}
	}
}
