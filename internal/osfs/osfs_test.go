package osfs

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestDir(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"a.py": {Data: []byte("a")}, "b/c d.py": {}}); err != nil {
		t.Fatal(err)
	}
	if err := fstest.TestFS(Dir(dir), "a.py", "b/c d.py"); err != nil {
		t.Error(err)
	}
	if _, err := Dir(dir).Open("missing"); !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), dir) {
		t.Errorf("got %v", err)
	}
}
