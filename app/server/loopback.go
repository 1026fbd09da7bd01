package server

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"foredeck/app/access"
	"foredeck/app/api"
)

const (
	linkPath = "/open/"
	// windowOrigin is shared by every Wails app, so it is no proof without a token.
	windowOrigin  = "wails://wails"
	contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

var (
	errForeign  = &api.Problem{Status: http.StatusForbidden, Detail: "this host or origin may not use Foredeck"}
	errNoToken  = &api.Problem{Status: http.StatusUnauthorized, Detail: "this needs a token; run `foredeck open` for a new link"}
	errUsedLink = &api.Problem{Status: http.StatusUnauthorized, Detail: "this link has been used or has expired; run `foredeck open` for a new one"}
)

// Loopback serves the API and the UI on the loopback port. Being on this machine proves nothing.
func (s *Server) Loopback(routes http.Handler) *http.Server {
	files := http.FileServerFS(s.UI)
	return &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			origin := r.Header.Get("Origin")
			if "http://"+r.Host != s.Gate.URL() && r.Host != fmt.Sprintf("localhost:%d", s.Gate.Port) ||
				origin != "" && origin != "http://"+r.Host && origin != windowOrigin {
				refuse(w, errForeign)
				return
			}
			setHeaders(w.Header(), origin)
			switch isAPI := strings.HasPrefix(r.URL.Path, "/api/"); {
			case r.Method == http.MethodOptions && origin == windowOrigin:
				w.WriteHeader(http.StatusNoContent)
			case r.Method == http.MethodGet && strings.HasPrefix(r.URL.Path, linkPath):
				s.redeem(w, r)
			case isAPI && s.Gate.Knows(access.Hash(tokenOf(r))):
				routes.ServeHTTP(w, r)
			case !isAPI && s.hasPageCookie(r):
				files.ServeHTTP(w, r)
			default:
				refuse(w, errNoToken)
			}
		}),
	}
}

func setHeaders(header http.Header, origin string) {
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	if origin == windowOrigin {
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE")
		header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, "+api.SurfaceHeader)
		header.Set("Access-Control-Max-Age", "600")
	}
}

func tokenOf(r *http.Request) string {
	for protocol := range strings.SplitSeq(strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ","), ",") {
		if token, found := strings.CutPrefix(strings.TrimSpace(protocol), api.TokenProtocol); found {
			return token
		}
	}
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// Browsers send a cookie to every port of a host, an agent's dev server included. So the
// cookie holds only the token's hash and opens only the UI's files; the page keeps the token.
func (s *Server) cookieName() string { return fmt.Sprintf("foredeck-%d", s.Gate.Port) }

func (s *Server) hasPageCookie(r *http.Request) bool {
	cookie, err := r.Cookie(s.cookieName())
	return err == nil && s.Gate.Knows(cookie.Value)
}

// redeem trades a one-time link for the page, with a new token in it.
func (s *Server) redeem(w http.ResponseWriter, r *http.Request) {
	if !s.Gate.Redeem(strings.TrimPrefix(r.URL.Path, linkPath)) {
		refuse(w, errUsedLink)
		return
	}
	page, err := fs.ReadFile(s.UI, "index.html")
	if err != nil {
		refuse(w, fmt.Errorf("this binary was built without the UI; build it with `make build`: %w", err))
		return
	}
	token, err := s.Gate.NewToken()
	if err != nil {
		refuse(w, err)
		return
	}
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(), Value: access.Hash(token), Path: "/",
		MaxAge: int(access.TokenLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(bytes.Replace(page, []byte("<head>"), []byte(`<head><meta name="foredeck-token" content="`+token+`">`), 1))
}
