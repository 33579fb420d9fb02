// Package discover finds the tools that source code hands to an AI agent, and
// the code that each of them reaches. It runs none of the code that it reads.
package discover

import (
	"errors"
	"io/fs"
)

// Framework describes how one SDK registers tools.
type Framework struct {
	Name string `json:"name" yaml:"name"`
}

// Scan reads a folder and returns what it holds.
func Scan(_ fs.FS, _ Options) (*Inventory, error) {
	return nil, errors.ErrUnsupported
}
