package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Exclude has this clone ignore the files of a plain name, unless it does so for the one in dir already.
// Outside a repository it does nothing.
func Exclude(dir, name string) error {
	if _, err := Root(dir); errors.Is(err, errNoRepository) {
		return nil
	}
	if _, err := run(dir, "check-ignore", "--quiet", "--no-index", "--", name); err == nil {
		return nil
	}
	common, err := run(dir, "rev-parse", "--git-common-dir")
	if err != nil {
		return err
	}
	if common = strings.TrimSpace(common); !filepath.IsAbs(common) {
		common = filepath.Join(dir, common)
	}
	// The root keeps a link in the repository from leading elsewhere.
	folder, err := os.OpenRoot(common)
	if err != nil {
		return err
	}
	defer folder.Close() //nolint:errcheck // nothing is written through it later
	const file = "info/exclude"
	text, err := folder.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if strings.HasSuffix(string(text), "\n"+name+"\n") {
		return nil
	}
	if err := folder.MkdirAll("info", 0o777); err != nil {
		return err
	}
	return folder.WriteFile(file, append(text, "\n"+name+"\n"...), 0o666)
}
