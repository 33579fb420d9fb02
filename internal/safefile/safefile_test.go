//go:build unix

package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// oldFile returns a file that is alone in its folder.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "report")
	if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantAlone(t *testing.T, path, content string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != content {
		t.Errorf("the file holds %q (%v), want %q", got, err, content)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v, want one file", entries)
	}
}

func TestReplacesOnlyWhenAsked(t *testing.T) {
	path := oldFile(t)
	if err := Write(path, []byte("new"), false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v, want fs.ErrExist", err)
	}
	wantAlone(t, path, "old")
	if err := Write(path, []byte("n"), true); err != nil {
		t.Fatal(err)
	}
	wantAlone(t, path, "n")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v, want 0600", info.Mode())
	}
}

func TestRefusesWhatIsNotAPlainFile(t *testing.T) {
	target, dir := oldFile(t), t.TempDir()
	if err := errors.Join(
		os.Symlink(target, dir+"/link"), os.Symlink(dir+"/nothing", dir+"/dangling"),
		os.Mkdir(dir+"/folder", 0o700), syscall.Mkfifo(dir+"/fifo", 0o600),
	); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"link": "it is a link", "dangling": "it is a link", "folder": "not a regular file",
		"fifo": "not a regular file", "missing/file": "its folder does not exist",
	} {
		if err := Write(filepath.Join(dir, name), []byte("new"), true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	wantAlone(t, target, "old")
}

func TestLeavesAHardLinksOtherNameAlone(t *testing.T) {
	target, link := oldFile(t), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Link(target, link), Write(link, []byte("new"), true)); err != nil {
		t.Fatal(err)
	}
	wantAlone(t, target, "old")
}

func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	path := oldFile(t)
	err := Stream(path, true, func(w io.Writer) error {
		fmt.Fprint(w, "half")
		return &fs.PathError{Op: "write", Path: "temporary", Err: syscall.ENOSPC}
	})
	if want := "cannot write " + path + ": no space left on device"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	wantAlone(t, path, "old")
}

func TestAnInterruptLeavesTheOldFile(t *testing.T) {
	path := oldFile(t)
	err := Stream(path, true, func(w io.Writer) error {
		fmt.Fprint(w, "half")
		delivered := make(chan os.Signal, 1)
		signal.Notify(delivered, os.Interrupt)
		defer signal.Stop(delivered)
		if err := syscall.Kill(os.Getpid(), syscall.SIGINT); err != nil {
			return err
		}
		<-delivered
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "interrupted") {
		t.Errorf("got %v, want an interruption", err)
	}
	wantAlone(t, path, "old")
}

func TestAFileThatAppearsMeanwhileIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report")
	err := Stream(path, false, func(io.Writer) error { return os.WriteFile(path, []byte("theirs"), 0o600) })
	if !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v, want fs.ErrExist", err)
	}
	wantAlone(t, path, "theirs")
}
