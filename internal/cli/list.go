package cli

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/ambit/ambit/discover/declared"
)

// readList reads a declared list. A link is refused, since a baseline would
// then vouch for a file that the repository does not hold.
func readList(folder fs.FS, name string, format declared.Format) (*declared.List, error) {
	info, err := fs.Lstat(folder, name)
	switch {
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0:
		return nil, fmt.Errorf("%s is a link; give the file that it leads to", name)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// One byte over the limit is enough for Read to refuse the list.
	data, err := io.ReadAll(io.LimitReader(file, declared.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return declared.Read(name, data, format)
}
