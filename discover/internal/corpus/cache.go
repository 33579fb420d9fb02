package corpus

import (
	"fmt"
	"sync"
	"weak"

	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

// Cache lets scans that run side by side parse a file that they share once. It
// keeps no file from being freed. The zero value is ready, and nil shares nothing.
type Cache struct {
	// Dir, if set, is a folder where parsed files and results are also kept for later scans.
	// It must not lie in a folder that is scanned.
	Dir string

	files sync.Map
}

// shared is one file of a Cache.
type shared struct {
	mutex sync.Mutex
	file  weak.Pointer[ir.File]
}

// keyOf holds all that the result of parsing a source depends on, apart from the build.
func (c *Corpus) keyOf(result string, source *Source) string {
	return fmt.Sprintln(result, c.options.Nesting, source.SHA256, source.Path)
}

// lower takes a file from another scan, from the disk, or else from the parser.
func (c *Corpus) lower(source *Source) (file *ir.File, err error) {
	key := c.keyOf("file", source)
	if c.options.Cache != nil {
		found, _ := c.options.Cache.files.LoadOrStore(key, &shared{})
		entry := found.(*shared)
		entry.mutex.Lock()
		defer entry.mutex.Unlock()
		if file = entry.file.Value(); file != nil {
			return file, nil
		}
		defer func() { entry.file = weak.Make(file) }()
	}
	if c.store.Get(key, func(data []byte) { file, _ = ir.Decode(data, source.Path, source.Text) }); file == nil {
		if file, err = grammars.Parse(source.Path, source.Text, c.options.Nesting); err != nil {
			return nil, err
		}
		if c.store != nil {
			c.store.Put(key, ir.Encode(file))
		}
	}
	file.Lines = source.Lines
	return file, nil
}

// outlineOf takes an outline from the disk, or else from the parser.
func (c *Corpus) outlineOf(source *Source) ir.Outline {
	source.outlineOnce.Do(func() {
		if c.read(source); source.Gap != nil {
			return
		}
		key, err := c.keyOf("outline", source), ir.ErrDamaged
		if c.store.Get(key, func(data []byte) { source.outline, err = ir.DecodeOutline(data) }); err == nil {
			return
		}
		// A failure leaves the outline partial. It is reported if the file is needed whole.
		if source.outline, err = grammars.Outline(source.Path, source.Text, c.options.Nesting); err == nil {
			c.store.Put(key, ir.EncodeOutline(source.outline))
		}
	})
	return source.outline
}
