// Package store opens the database and runs transactions. Queries live with their feature.
package store

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"

	"github.com/jmoiron/sqlx"
	_ "github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Open opens or creates the database at path and brings it up to date.
func Open(ctx context.Context, path string) (*sqlx.DB, error) {
	// NORMAL survives any crash of ours. It can lose the last commits to a power cut,
	// which also ends every agent that they spoke of.
	source := url.URL{Scheme: "file", Path: path, RawQuery: "_journal_mode=WAL&_synchronous=NORMAL&_foreign_keys=on&_busy_timeout=5000&_txlock=immediate"}
	db, err := sqlx.Open("sqlite3", source.String())
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return db, nil
}

func migrate(ctx context.Context, db *sqlx.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.DB, files)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("it has format %d and this Foredeck knows only %d; update Foredeck", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Transact runs write in one transaction, which an error undoes.
func Transact(db *sqlx.DB, write func(*sqlx.Tx) error) error {
	tx, err := db.Beginx()
	if err != nil {
		return err
	}
	if err := write(tx); err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already; err is the cause
		return err
	}
	return tx.Commit()
}

// NewID returns a random id that is short enough to type.
func NewID() string {
	return strings.ToLower(rand.Text()[:10])
}
