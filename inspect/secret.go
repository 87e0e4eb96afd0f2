package inspect

import (
	"context"
	"crypto/subtle"
	"net"
	"net/http"
	"regexp"
)

// The secret is the first part of the path, so the page's relative addresses carry it, and no cookie shares it with
// the machine's other servers.
var secretPart = regexp.MustCompile(`^/([A-Z2-7]{26,})(/|$)`)

// trusted marks the context of a request that has the secret.
type trusted struct{}

// admit serves a request, unless it needs the secret and lacks it. On loopback a wrong secret counts as none, so that a
// page goes on working, but for saving, when its game is restarted.
func (in *Inspector) admit(w http.ResponseWriter, r *http.Request) {
	m := secretPart.FindStringSubmatch(r.URL.Path)
	knows := m != nil && subtle.ConstantTimeCompare([]byte(m[1]), []byte(in.secret)) == 1
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	switch {
	case !knows && (in.exposed || local != nil && !local.IP.IsLoopback()):
		http.Error(w, "the inspector listens beyond loopback, so open it by the address with its secret, which Inspector.URL returns", http.StatusForbidden)
	case m == nil:
		in.routes.ServeHTTP(w, r)
	case m[2] == "":
		w.Header().Set("Location", m[1]+"/") // relative, since a prefix may have been stripped
		w.WriteHeader(http.StatusTemporaryRedirect)
	default:
		http.StripPrefix("/"+m[1], in.routes).ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), trusted{}, knows)))
	}
}

func needsSecret(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if knows, _ := r.Context().Value(trusted{}).(bool); knows {
			next.ServeHTTP(w, r)
		} else {
			http.Error(w, "saving needs the address with the secret, which the game printed when it last started", http.StatusForbidden)
		}
	}
}
