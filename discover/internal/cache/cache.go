// Package cache keeps what a scan worked out, in a folder on disk. Whatever goes
// wrong there only makes a scan slower, so nothing in this package returns an error.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Kind is a sort of entry. Its entries are spread over shards, and each
// is trimmed by itself: a scan that adds one entry lists one shard.
type Kind struct {
	folder     string
	shards     int
	shardBytes int64
	// blockBytes is the least that an entry counts for, which bounds their number.
	blockBytes int64
}

// The kinds of entry.
var (
	Parsed  = Kind{"parsed", 64, 8 << 20, 4 << 10}
	Results = Kind{"results", 2, 128 << 20, 1 << 20}
)

// staleAfter is how old the time of an entry's last use may be, so that few reads need a write.
const staleAfter = time.Hour

// Store is a folder of entries. Any number of goroutines and processes can share one. A nil Store holds nothing.
type Store struct {
	Kind
	dir, build string
	// added counts, for each shard, the bytes written since it was trimmed.
	added []atomic.Int64
}

// Open returns the store in a folder, which it creates. It returns nil if it cannot,
// or if anyone else could write there: a forged entry could hide a tool.
func Open(dir string, kind Kind) *Store {
	dir = filepath.Join(dir, kind.folder)
	if thisBuild() == "" || os.MkdirAll(dir, 0o700) != nil {
		return nil
	}
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() || !isPrivate(info) {
		return nil
	}
	return &Store{Kind: kind, dir: dir, build: thisBuild(), added: make([]atomic.Int64, kind.shards)}
}

// thisBuild tells this program from any other, or is "". The linker puts a hash of the
// program near its start, so there is no need to read it all.
var thisBuild = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	program, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer program.Close()
	hash := sha256.New()
	info, err := program.Stat()
	if _, readErr := io.CopyN(hash, program, 32<<10); err != nil || readErr != nil {
		return ""
	}
	versions, _ := debug.ReadBuildInfo()
	fmt.Fprint(hash, info.Size(), info.ModTime().UnixNano(), versions)
	return string(hash.Sum(nil))
})

// entry is the place of a key's data.
type entry struct {
	shard int
	name  string
}

func (s *Store) entryOf(key string) entry {
	sum := sha256.Sum256([]byte(s.build + key))
	return entry{int(sum[0]) % s.shards, hex.EncodeToString(sum[1:21])}
}

func (s *Store) shardDir(shard int) string { return filepath.Join(s.dir, fmt.Sprintf("%02d", shard)) }

// checksum covers the name too, so that no entry passes for another.
func (e entry) checksum(data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(e.name)), crc32.IEEETable, data)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Get calls read with the data of a key, if that is there and whole. The data is valid only during the call.
func (s *Store) Get(key string, read func(data []byte)) {
	if s == nil {
		return
	}
	e := s.entryOf(key)
	file, err := os.Open(filepath.Join(s.shardDir(e.shard), e.name))
	if err != nil {
		return
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() < crc32.Size || info.Size() > s.shardBytes {
		return
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], int(info.Size()))[:info.Size()]
	sum, data := (*buffer)[:crc32.Size], (*buffer)[crc32.Size:]
	if _, err := io.ReadFull(file, *buffer); err != nil || binary.LittleEndian.Uint32(sum) != e.checksum(data) {
		return
	}
	if now := time.Now(); now.Sub(info.ModTime()) > staleAfter {
		_ = os.Chtimes(file.Name(), now, now)
	}
	read(data)
}

// Put stores the data of a key. It appears whole or not at all.
func (s *Store) Put(key string, data []byte) {
	if s == nil || int64(len(data)) > s.shardBytes/2 {
		return
	}
	e := s.entryOf(key)
	dir := s.shardDir(e.shard)
	file, err := os.CreateTemp(dir, "")
	if err != nil && os.MkdirAll(dir, 0o700) == nil {
		file, err = os.CreateTemp(dir, "")
	}
	if err != nil {
		return
	}
	if _, err = file.Write(binary.LittleEndian.AppendUint32(nil, e.checksum(data))); err == nil {
		_, err = file.Write(data)
	}
	if file.Close() != nil || err != nil || os.Rename(file.Name(), filepath.Join(dir, e.name)) != nil {
		_ = os.Remove(file.Name())
	}
	if s.added[e.shard].Add(int64(len(data))+s.blockBytes) > s.shardBytes/4 {
		s.trim(e.shard)
	}
}

// Trim brings the shards that were added to back within their size.
func (s *Store) Trim() {
	for shard := 0; s != nil && shard < s.shards; shard++ {
		s.trim(shard)
	}
}

// trim removes the entries that were used least recently, and with them what a killed scan left half written.
func (s *Store) trim(shard int) {
	if s.added[shard].Swap(0) == 0 {
		return
	}
	listed, _ := os.ReadDir(s.shardDir(shard))
	var files []fs.FileInfo
	for _, file := range listed {
		if info, err := file.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		if total += (file.Size()/s.blockBytes + 1) * s.blockBytes; total > s.shardBytes {
			_ = os.Remove(filepath.Join(s.shardDir(shard), file.Name()))
		}
	}
}
