package discover

import "io/fs"

// ScanParsingAll is Scan without the byte-level tests.
func ScanParsingAll(fsys fs.FS, o Options) (*Inventory, error) { return scan(fsys, o, true) }
