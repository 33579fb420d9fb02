package baseline

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/internal/escape"
)

const (
	formatName    = "ambit-lock"
	formatVersion = formatName + "-v1"

	// sizeLimit bounds a baseline, unless it is a lock that says that it is large.
	sizeLimit      = 8 << 20
	largeSizeLimit = 256 << 20
	// headroom is how much a lock may grow after it is written and still be
	// read: merges add to it, and so do CRLF and UTF-16.
	headroom = 3
)

// document is a lock as it is stored.
type document struct {
	Format   string `json:"format"`
	Large    bool   `json:"large,omitzero"`
	Analysis int    `json:"analysis"`
	Settings string `json:"settings"`
	entries
}

// Bytes returns the lock as it is stored. Read accepts whatever it returns.
func (l *Lock) Bytes() ([]byte, error) {
	data, err := json.Marshal(document{Format: formatVersion, Analysis: l.analysis, Settings: l.settings, entries: l.nested()},
		jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	// An empty list takes two lines, so that filling it leaves the next list's line alone.
	data = bytes.ReplaceAll(data, []byte("\": []\n"), []byte("\": [\n  ]\n"))
	data = bytes.ReplaceAll(data, []byte("\": [],\n"), []byte("\": [\n  ],\n"))
	data = append(escape.JSON(data), '\n')
	switch {
	case len(data) > largeSizeLimit/headroom:
		return nil, fmt.Errorf("the lock would be over %d MiB; give each part of the project a lock of its own", largeSizeLimit/headroom>>20)
	case len(data) > sizeLimit/headroom:
		data = bytes.Replace(data, []byte(",\n"), []byte(",\n  "+largeMark+",\n"), 1)
	}
	return data, nil
}

// largeMark stands near the start of a lock, where Read finds it without parsing.
const largeMark = `"large": true`
