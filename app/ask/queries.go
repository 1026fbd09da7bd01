package ask

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/jmoiron/sqlx"

	"foredeck/app/api"
)

// Insert records a new ask.
func Insert(tx *sqlx.Tx, p Pending) error {
	request, err := json.Marshal(p)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO asks (id, conversation_id, created_at, request) VALUES (?, ?, ?, ?)`,
		p.ID, p.Conversation, p.CreatedAt.UnixMilli(), request)
	return err
}

// Settle records how an ask ended.
func Settle(tx *sqlx.Tx, id string, at time.Time, source, outcome string) error {
	_, err := tx.Exec(`UPDATE asks SET request = NULL, settled_at = ?, settled_by = ?, outcome = ? WHERE id = ?`,
		at.UnixMilli(), source, outcome, id)
	return err
}

// Load returns the pending asks, oldest first.
func Load(db *sqlx.DB) ([]Pending, error) {
	var requests [][]byte
	if err := db.Select(&requests, `SELECT request FROM asks WHERE settled_at IS NULL ORDER BY created_at, rowid`); err != nil {
		return nil, err
	}
	asks := make([]Pending, len(requests))
	for i, request := range requests {
		if err := json.Unmarshal(request, &asks[i]); err != nil {
			return nil, err
		}
	}
	return asks, nil
}

// Refusal explains why an ask is not pending.
func Refusal(db *sqlx.DB, id string) error {
	var settled struct {
		At              int64
		Source, Outcome string
	}
	err := db.Get(&settled, `SELECT settled_at AS at, settled_by AS source, outcome FROM asks WHERE id = ? AND settled_at IS NOT NULL`, id)
	if errors.Is(err, sql.ErrNoRows) {
		return api.NotFound("there is no ask %q; `foredeck asks` lists the pending ones", id)
	}
	if err != nil {
		return err
	}
	return api.Conflict("ask %s was already %s at %s (by: %s)", id, settled.Outcome, time.UnixMilli(settled.At).Format(time.TimeOnly), settled.Source)
}
