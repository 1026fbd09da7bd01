// Package access owns the loopback port, its tokens and the one-time links that hand them out.
package access

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"net"
	"sync"
	"time"

	"github.com/jmoiron/sqlx"
)

const (
	linkLife = 10 * time.Minute
	// TokenLife is how long a token works.
	TokenLife = 30 * 24 * time.Hour
)

// Gate decides who may use the loopback port. Only hashes reach the disk, so reading
// the data folder gives no token.
type Gate struct {
	Listener net.Listener
	Port     int

	db    *sqlx.DB
	mu    sync.Mutex
	links map[string]time.Time
}

// Listen opens the port that the current tokens were made for, so that open pages find a
// restarted backend. If something else has that port, those pages may have sent it their
// tokens, so all are revoked and a new port is taken.
func Listen(db *sqlx.DB) (*Gate, error) {
	var port int
	if err := db.Get(&port, `SELECT coalesce(max(port), 0) FROM tokens`); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return nil, err
		}
	}
	g := &Gate{Listener: listener, Port: listener.Addr().(*net.TCPAddr).Port, db: db, links: map[string]time.Time{}}
	if _, err := db.Exec(`DELETE FROM tokens WHERE port <> ? OR created_at < ?`, g.Port, oldestValid()); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return g, nil
}

func oldestValid() int64 { return time.Now().Add(-TokenLife).UnixMilli() }

// URL is the base of the loopback API.
func (g *Gate) URL() string { return fmt.Sprintf("http://127.0.0.1:%d", g.Port) }

// Hash is the stored form of a token.
func Hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// NewToken makes a token.
func (g *Gate) NewToken() (string, error) {
	token := rand.Text()
	_, err := g.db.Exec(`INSERT INTO tokens (hash, port, created_at) VALUES (?, ?, ?)`, Hash(token), g.Port, time.Now().UnixMilli())
	return token, err
}

// Knows reports whether this is the hash of a valid token.
func (g *Gate) Knows(hash string) bool {
	var known bool
	return g.db.Get(&known, `SELECT EXISTS (SELECT 1 FROM tokens WHERE hash = ? AND created_at >= ?)`, hash, oldestValid()) == nil && known
}

// NewCode makes the secret of a one-time link.
func (g *Gate) NewCode() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.links, func(_ string, made time.Time) bool { return time.Since(made) > linkLife })
	code := rand.Text()
	g.links[code] = time.Now()
	return code
}

// Redeem spends a code, and reports whether it was still good.
func (g *Gate) Redeem(code string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	made, found := g.links[code]
	delete(g.links, code)
	return found && time.Since(made) <= linkLife
}
