// Package state keeps requests and the ledger in SQLite or PostgreSQL. Both run
// the same SQL, one transaction at a time. Nothing stored here is trusted to
// approve a call.
package state

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"time"
)

const (
	formatVersion = 1
	// timeout bounds a transaction, so that a lost database refuses a call and does not hold it.
	timeout = 8 * time.Second
)

var schema = []string{
	`CREATE TABLE ambit_gate_requests (
		id TEXT PRIMARY KEY, server TEXT NOT NULL, tool TEXT NOT NULL, action TEXT NOT NULL,
		created BIGINT NOT NULL, expires BIGINT NOT NULL, receipts TEXT NOT NULL, arguments TEXT NOT NULL,
		UNIQUE (server, action))`,
	`CREATE TABLE ambit_gate_ledger (
		seq BIGINT PRIMARY KEY, at BIGINT NOT NULL, event TEXT NOT NULL, request TEXT NOT NULL, server TEXT NOT NULL,
		tool TEXT NOT NULL, action TEXT NOT NULL, amount TEXT NOT NULL, outcome TEXT NOT NULL, hash TEXT NOT NULL,
		detail TEXT NOT NULL)`,
	`CREATE UNIQUE INDEX ambit_gate_spent ON ambit_gate_ledger (request) WHERE event = 'admitted'`,
	`CREATE INDEX ambit_gate_by_request ON ambit_gate_ledger (request, seq)`,
	`CREATE INDEX ambit_gate_by_action ON ambit_gate_ledger (action, seq) WHERE event = 'admitted'`,
	`CREATE INDEX ambit_gate_by_time ON ambit_gate_ledger (server, tool, at) WHERE event = 'admitted'`,
	fmt.Sprintf(`INSERT INTO ambit_gate VALUES (%d, '', 0, 0, '')`, formatVersion),
}

// Store is an open state.
type Store struct {
	db *sql.DB
	// lock, if not "", is the statement that makes a transaction the only one.
	lock string
	// files are those that hold the state, as they were found when it was opened.
	files map[string]fs.FileInfo
	// New is true if Open found no state there, and made one.
	New bool
}

// Open opens a file or a postgres:// URL, and sets it up if it is empty.
func Open(location string) (*Store, error) {
	open := openSQLite
	if IsURL(location) {
		open = openPostgres
	}
	s, err := open(location)
	if err == nil {
		if err = s.transact(s.setUp); err != nil {
			s.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the state %s: %w", Describe(location), err)
	}
	s.watchFiles()
	return s, nil
}

// InMemory returns an empty state that is gone once it is closed.
func InMemory() (*Store, error) {
	db, err := sql.Open("sqlite3", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // Each connection would have a database of its own.
	s := &Store{db: db}
	return s, s.transact(s.setUp)
}

func (s *Store) setUp(tx *Tx) error {
	err := tx.exec(`CREATE TABLE IF NOT EXISTS ambit_gate (format BIGINT NOT NULL,
		frozen TEXT NOT NULL, last_freeze BIGINT NOT NULL, head_seq BIGINT NOT NULL, head_hash TEXT NOT NULL)`)
	if err != nil {
		return err
	}
	var format int
	err = tx.row(`SELECT format FROM ambit_gate`).Scan(&format)
	if s.New = errors.Is(err, sql.ErrNoRows); s.New {
		for _, statement := range schema {
			if err := tx.exec(statement); err != nil {
				return err
			}
		}
		return nil
	}
	if err == nil && format != formatVersion {
		return fmt.Errorf("it has format %d, and this ambit-gate reads format %d; upgrade ambit-gate", format, formatVersion)
	}
	return err
}

// Close releases the connections.
func (s *Store) Close() { s.db.Close() }

// Tx is a transaction, during which no other runs on any machine.
type Tx struct {
	ctx context.Context
	tx  *sql.Tx
	// Frozen is the id of the freeze in force, or "".
	Frozen string
	// LastFreeze is the number of the latest freeze's entry in the ledger.
	LastFreeze int64
	head       Head
}

// Update runs work in a transaction. If it returns nil, the changes are on disk.
func (s *Store) Update(work func(*Tx) error) error {
	return s.transact(func(tx *Tx) error {
		err := tx.row(`SELECT frozen, last_freeze, head_seq, head_hash FROM ambit_gate`).
			Scan(&tx.Frozen, &tx.LastFreeze, &tx.head.Seq, &tx.head.Hash)
		if err != nil {
			return err
		}
		return work(tx)
	})
}

func (s *Store) transact(work func(*Tx) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	// At a stricter level, the snapshot would date from before the lock was won.
	begun, err := s.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }()
	tx := &Tx{ctx: ctx, tx: begun}
	if s.lock != "" {
		if err := tx.exec(s.lock); err != nil {
			return err
		}
	}
	if err := work(tx); err != nil {
		return err
	}
	if err := s.checkFiles(); err != nil {
		return err
	}
	return begun.Commit()
}

// SetFrozen starts the freeze with that id, or ends a freeze if it is "". Either
// way every request is gone, with its approvals.
func (tx *Tx) SetFrozen(id string) error {
	if err := tx.exec(`DELETE FROM ambit_gate_requests`); err != nil {
		return err
	}
	return tx.exec(`UPDATE ambit_gate SET frozen = $1, last_freeze = head_seq`, id)
}

// exec and row need their parameters to first appear in order: SQLite numbers them so.
func (tx *Tx) exec(query string, args ...any) error {
	_, err := tx.tx.ExecContext(tx.ctx, query, args...)
	return err
}

func (tx *Tx) row(query string, args ...any) *sql.Row {
	return tx.tx.QueryRowContext(tx.ctx, query, args...)
}

func (tx *Tx) each(visit func(*sql.Rows) error, query string, args ...any) error {
	rows, err := tx.tx.QueryContext(tx.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
