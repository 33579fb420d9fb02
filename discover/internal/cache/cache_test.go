package cache

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"
)

func get(s *Store, key string) (found []byte) {
	s.Get(key, func(data []byte) { found = bytes.Clone(data) })
	return found
}

func pathOf(s *Store, key string) string {
	e := s.entryOf(key)
	return filepath.Join(s.shardDir(e.shard), e.name)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnEntryBelongsToItsKeyAndBuild(t *testing.T) {
	dir := t.TempDir()
	Open(dir, Parsed).Put("a", []byte("one"))
	s := Open(dir, Parsed)
	if string(get(s, "a")) != "one" || get(s, "b") != nil {
		t.Errorf("got %q and %q", get(s, "a"), get(s, "b"))
	}
	s.Put("b", []byte("two"))
	check(t, os.Rename(pathOf(s, "b"), pathOf(s, "a")))
	if found := get(s, "a"); found != nil {
		t.Errorf("the entry of another key gave %q", found)
	}
	s.Put("a", []byte("one"))
	if s.build = "another"; get(s, "a") != nil {
		t.Error("another build found the entry")
	}
}

func TestADamagedEntryIsIgnored(t *testing.T) {
	s := Open(t.TempDir(), Parsed)
	s.Put("a", []byte("some data"))
	whole, err := os.ReadFile(pathOf(s, "a"))
	check(t, err)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			check(t, os.WriteFile(pathOf(s, "a"), damaged, 0o600))
			s.Get("a", func(data []byte) { t.Errorf("%q gave %q", damaged, data) })
		}
	}
}

func TestAStoreIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	dir := filepath.Join(t.TempDir(), "new")
	s := Open(dir, Parsed)
	s.Put("a", []byte("one"))
	check(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	}))
	linked := t.TempDir()
	check(t, os.Symlink(s.dir, filepath.Join(linked, filepath.Base(s.dir))))
	if Open(linked, Parsed) != nil {
		t.Error("a link was followed")
	}
	// This is the mode that a checkout gives a folder.
	check(t, os.Chmod(s.dir, 0o755))
	if Open(dir, Parsed) != nil {
		t.Error("a folder that others can enter was used")
	}
}

func TestTrimKeepsWhatWasUsedLast(t *testing.T) {
	s := Open(t.TempDir(), Parsed)
	var keys []string
	for i := 0; len(keys) < 12; i++ {
		if key := strconv.Itoa(i); s.entryOf(key).shard == 0 {
			keys = append(keys, key)
		}
	}
	for i, key := range keys {
		s.Put(key, make([]byte, s.shardBytes/8))
		then := time.Now().Add(time.Duration(i-100) * staleAfter)
		check(t, os.Chtimes(pathOf(s, key), then, then))
		get(s, keys[0])
	}
	s.Trim()
	left, err := os.ReadDir(s.shardDir(0))
	check(t, err)
	if len(left) != 7 || get(s, keys[0]) == nil || get(s, keys[1]) != nil || get(s, keys[11]) == nil {
		t.Errorf("%d entries are left, or not the right ones", len(left))
	}
}

func TestScansCanShareAStore(t *testing.T) {
	dir, want := t.TempDir(), bytes.Repeat([]byte("data"), 10_000)
	var scans sync.WaitGroup
	for range 4 {
		scans.Go(func() {
			s := Open(dir, Parsed)
			for i := range 40 {
				key := strconv.Itoa(i % 3)
				s.Put(key, want)
				if got := get(s, key); !bytes.Equal(got, want) && (got != nil || runtime.GOOS != "windows") {
					t.Errorf("got %d bytes", len(got))
				}
				s.Trim()
			}
		})
	}
	scans.Wait()
}
