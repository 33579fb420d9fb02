package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/discover/inventory"
)

// lockOf scans a folder with the default settings.
func lockOf(folder fs.FS, options discover.Options) (*baseline.Lock, *inventory.Inventory, error) {
	inv, err := discover.Scan(folder, options)
	if err != nil {
		return nil, nil, err
	}
	assessment, err := composition.Assess(inv, composition.Options{})
	if err != nil {
		return nil, nil, err
	}
	return baseline.New(assessment, baseline.Options{}), inv, nil
}

// stored returns a lock as `ambit diff` would read it from its file.
func stored(lock *baseline.Lock) (*baseline.Lock, error) {
	file, err := lock.Bytes()
	if err != nil {
		return nil, err
	}
	return baseline.Read(bytes.NewReader(file))
}

// miss says how the gate is wrong about a mutant, or returns "".
func (m mutant) miss(before, after *baseline.Lock) string {
	changes := baseline.Diff(before, after)
	named := slices.ContainsFunc(changes, func(c baseline.Change) bool { return slices.Contains(c.Actions, m.tool) })
	switch {
	case m.kind.harmful && named, !m.kind.harmful && len(changes) == 0:
		return ""
	case len(changes) == 0:
		return "passes"
	case m.kind.harmful:
		return fmt.Sprintf("stopped without the tool's name (%s)", changes[0].Kind)
	}
	return fmt.Sprintf("stopped (%s: %s)", changes[0].Kind, changes[0].Message)
}
