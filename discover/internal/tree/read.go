package tree

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/document"
)

// Content is one file as it was read.
type Content struct {
	// Text is UTF-8 without a byte order mark. It is valid until the Reader's next Read.
	Text  []byte
	Bytes int64
	// SHA256 is "sha256:" and the hash of the exact bytes, or "" if they were not all read.
	SHA256 string
	// Gap is set, and Text is not, when the file cannot be analysed.
	Gap *inventory.Gap
}

// Digest covers the content apart from its encoding and line ends.
func (c Content) Digest() string {
	if c.Gap != nil {
		return c.Gap.Digest
	}
	return textDigest(c.Text)
}

// Reader reads files into one buffer. Each goroutine needs its own.
type Reader struct {
	fsys      fs.FS
	fileBytes int64
	buffer    []byte
}

// NewReader returns a Reader that makes a gap of any file above fileBytes, unless that is 0.
func NewReader(fsys fs.FS, fileBytes int64) *Reader {
	if fileBytes <= 0 {
		fileBytes = math.MaxInt64
	}
	return &Reader{fsys: fsys, fileBytes: fileBytes}
}

// attempts is how often a file that keeps changing is read.
const attempts = 3

// Read returns a file's text, or the gap that stands for it.
func (r *Reader) Read(path string) Content {
	for range attempts {
		content, err := r.readOnce(path)
		if err == nil {
			return content
		}
		if !errors.Is(err, errChanged) {
			return Content{Gap: unreadable(path, err)}
		}
	}
	gap := &inventory.Gap{File: path, Reason: gapChanged, Detail: errChanged.Error(), Digest: digestOf(gapChanged)}
	return Content{Gap: gap}
}

var errChanged = errors.New("the file changed while it was read; scan again")

func (r *Reader) readOnce(path string) (Content, error) {
	file, err := r.fsys.Open(path)
	if err != nil {
		return Content{}, err
	}
	defer file.Close()
	before, err := file.Stat()
	switch {
	case err != nil:
		return Content{}, err
	case !before.Mode().IsRegular():
		return Content{Gap: special(path)}, nil
	case before.Size() > r.fileBytes:
		return r.oversized(path, file, before.Size())
	}
	if int64(cap(r.buffer)) < before.Size() {
		r.buffer = make([]byte, max(before.Size(), 2*int64(cap(r.buffer)), 64<<10))
	}
	raw := r.buffer[:before.Size()]
	if _, err := io.ReadFull(file, raw); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return Content{}, errChanged
	} else if err != nil {
		return Content{}, err
	}
	after, err := file.Stat()
	if err != nil {
		return Content{}, err
	}
	if after.Size() != before.Size() || !after.ModTime().Equal(before.ModTime()) {
		return Content{}, errChanged
	}
	return contentOf(path, raw)
}

func contentOf(path string, raw []byte) (Content, error) {
	content := Content{Bytes: int64(len(raw)), SHA256: document.SHA256(raw)}
	text, err := decode(raw)
	if err != nil {
		return Content{}, err
	}
	if bytes.IndexByte(text, 0) >= 0 {
		content.Gap = &inventory.Gap{
			File: path, Reason: gapNotText, Digest: textDigest(text),
			Detail: "the file holds NUL bytes; save it as UTF-8, or as UTF-16 with a byte order mark",
		}
		return content, nil
	}
	if returnEndsLine(path) {
		replaceLoneReturns(text)
	}
	content.Text = text
	return content, nil
}

// digestedBytes keeps a huge or sparse file from stalling a scan. Past it, only
// the size counts.
const digestedBytes = 512 << 20

func (r *Reader) oversized(path string, file io.Reader, size int64) (Content, error) {
	exact, text := sha256.New(), newTextHash()
	if _, err := io.Copy(text, withoutMark(io.TeeReader(io.LimitReader(file, digestedBytes), exact))); err != nil {
		return Content{}, err
	}
	content := Content{Bytes: size}
	if size > digestedBytes {
		fmt.Fprint(text, size)
	} else {
		content.SHA256 = spell(exact.Sum(nil))
	}
	content.Gap = &inventory.Gap{
		File: path, Reason: gapOversized, Digest: text.digest(),
		Detail: fmt.Sprintf("the file is larger than %d bytes; exclude it or raise limits.file_bytes", r.fileBytes),
	}
	return content, nil
}

func unreadable(path string, err error) *inventory.Gap {
	detail := "cannot be read: " + cause(err).Error()
	return &inventory.Gap{File: path, Reason: gapUnreadable, Detail: detail, Digest: digestOf(gapUnreadable)}
}

func special(path string) *inventory.Gap {
	const detail = "a pipe, socket or device is not read"
	return &inventory.Gap{File: path, Reason: gapSpecial, Detail: detail, Digest: digestOf(gapSpecial)}
}

// cause drops the path from an error, since it may be an absolute one.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// longestFirstLine is more than any kernel reads of a "#!" line.
const longestFirstLine = 512

// scriptLine returns the "#!" line of a regular file, or "". A file that cannot be read cannot be run either.
func scriptLine(fsys fs.FS, name string) string {
	file, err := fsys.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(withoutMark(io.LimitReader(file, longestFirstLine)))
	if !bytes.HasPrefix(start, []byte("#!")) {
		return ""
	}
	if end := bytes.IndexAny(start, "\r\n"); end >= 0 {
		start = start[:end]
	}
	return string(start)
}
