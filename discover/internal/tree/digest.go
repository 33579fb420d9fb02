package tree

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"hash"

	"github.com/ambit/ambit/internal/document"
)

func spell(sum []byte) string { return "sha256:" + hex.EncodeToString(sum) }

func digestOf(fact string) string { return document.SHA256([]byte(fact)) }

func textDigest(text []byte) string {
	h := newTextHash()
	h.add(text)
	return h.digest()
}

// textHash hashes text as if every line ended in a line feed.
type textHash struct {
	hash        hash.Hash
	afterReturn bool
}

func newTextHash() *textHash { return &textHash{hash: sha256.New()} }

func (h *textHash) Write(text []byte) (int, error) {
	h.add(text)
	return len(text), nil
}

func (h *textHash) add(text []byte) {
	for len(text) > 0 {
		if h.afterReturn && text[0] == '\n' {
			text = text[1:]
		}
		var line []byte
		line, text, h.afterReturn = bytes.Cut(text, []byte{'\r'})
		h.hash.Write(line)
		if h.afterReturn {
			h.hash.Write([]byte{'\n'})
		}
	}
}

func (h *textHash) digest() string { return spell(h.hash.Sum(nil)) }
