package state

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "github.com/mattn/go-sqlite3" // The driver "sqlite3".
)

// IsURL tells a database's address from a file's path.
func IsURL(location string) bool { return strings.Contains(location, "://") }

// Describe returns a location without its password or options.
func Describe(location string) string {
	if !IsURL(location) {
		return location
	}
	u, err := url.Parse(location)
	if err != nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return "at that URL"
	}
	return u.Scheme + "://" + u.Host + u.Path
}

func openSQLite(path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := makePrivate(path); err != nil {
		return nil, err
	}
	const options = "mode=rw&_txlock=immediate&_synchronous=FULL&_secure_delete=on&_busy_timeout=%d"
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	address.RawQuery = fmt.Sprintf(options, timeout.Milliseconds())
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	// SQLite does not wait for its lock when gates that start together all change the journal.
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		_, err = db.Exec(`PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL`)
		if err == nil {
			return &Store{db: db, files: map[string]fs.FileInfo{path: nil, path + "-wal": nil}}, nil
		}
		if !strings.Contains(err.Error(), "locked") || time.Since(start) > timeout {
			db.Close()
			return nil, err
		}
	}
}

func (s *Store) watchFiles() {
	for path := range s.files {
		s.files[path], _ = os.Stat(path)
	}
}

// checkFiles notices a state that was removed or replaced. SQLite would go on
// writing to the old file, which no ledger shows and no freeze reaches.
func (s *Store) checkFiles() error {
	for path, opened := range s.files {
		if now, _ := os.Stat(path); opened != nil && !os.SameFile(opened, now) {
			return fmt.Errorf("%s was removed or replaced; start again", path)
		}
	}
	return nil
}

// makePrivate creates the file for its owner alone. SQLite gives its journals the same mode.
func makePrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		return file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case runtime.GOOS == "windows" || info.Mode().Perm()&0o077 == 0:
		return nil
	case info.Size() == 0:
		return os.Chmod(path, 0o600)
	}
	return errors.New("other users can read or write it; run chmod 600 on it")
}

// postgresLock also makes the commit durable whatever the server's default, and
// has the server take the lock back from a gate that hangs.
const postgresLock = `SELECT pg_advisory_xact_lock(418430839156),
	set_config('idle_in_transaction_session_timeout', '10s', true),
	CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END`

func openPostgres(address string) (*Store, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil || !strings.HasPrefix(address, "postgres") {
		// The parser's error may quote the password.
		return nil, errors.New("it is not a valid postgres:// URL")
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(2)
	return &Store{db: db, lock: postgresLock}, nil
}
