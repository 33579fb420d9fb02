// Package safefile writes a file whole or not at all.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// Check reports why Write would refuse path, so that a command can fail before
// it does any work. An existing file is refused, with fs.ErrExist, unless
// replace is set. A link, a folder and a device are always refused.
func Check(path string, replace bool) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: its folder does not exist", path)
		}
		return nil
	case err != nil:
		return cannotWrite(path, err)
	case info.Mode()&fs.ModeSymlink != 0:
		return fmt.Errorf("cannot write %s: it is a link", path)
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is not a regular file", path)
	case !replace:
		return cannotWrite(path, fs.ErrExist)
	}
	return nil
}

// Write puts data at path, readable by its owner only. See Stream.
func Write(path string, data []byte, replace bool) error {
	return Stream(path, replace, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream puts what fill writes at path, readable by its owner only. It refuses
// what Check refuses. After an error, a full disk or Ctrl-C, the old file is
// whole and no temporary file is left.
func Stream(path string, replace bool, fill func(io.Writer) error) error {
	if err := Check(path, replace); err != nil {
		return err
	}
	// Signals are held back until the temporary file is renamed or removed.
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupted)

	temp, err := os.CreateTemp(filepath.Dir(path), ".ambit-*.tmp")
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(temp.Name())
	defer temp.Close()

	if err := fill(temp); err != nil {
		return cannotWrite(path, err)
	}
	if err := errors.Join(temp.Sync(), temp.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if len(interrupted) > 0 {
		return cannotWrite(path, errors.New("interrupted"))
	}
	if err := Check(path, replace); err != nil {
		return err
	}
	if err := os.Rename(temp.Name(), path); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// cannotWrite names the user's path in place of the temporary one.
func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
