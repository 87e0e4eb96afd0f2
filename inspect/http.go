package inspect

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/bt/treefile"
)

//go:embed page
var page embed.FS

// Limits on a request. It may hold two versions of a tree file, and each of their bytes may take two as JSON.
const mostBytes, mostTreeBytes = 1 << 16, 4*treefile.MaxFileSize + 1<<16

// ServeHTTP implements [http.Handler]. It refuses a request for a foreign Host, from a foreign Origin, or
// from beyond loopback without the secret in [Inspector.URL].
func (in *Inspector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
	switch origin := r.Header.Get("Origin"); {
	case !in.answersTo(r):
		http.Error(w, "the inspector does not answer to this Host; add it to Options.Hosts", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host:
		http.Error(w, "the inspector takes no request from another Origin", http.StatusForbidden)
	default:
		in.admit(w, r)
	}
}

// answersTo keeps out a page elsewhere whose name has been pointed at this machine.
func (in *Inspector) answersTo(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = strings.Trim(r.Host, "[]")
	}
	ip := net.ParseIP(host)
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return strings.EqualFold(host, "localhost") || ip.IsLoopback() || local != nil && local.IP.Equal(ip) ||
		host != "" && slices.ContainsFunc(in.options.Hosts, func(name string) bool { return strings.EqualFold(name, host) })
}

// route lists what the page asks for. None of it is a promise to other programs.
func (in *Inspector) route() http.Handler {
	mux := http.NewServeMux()
	files, _ := fs.Sub(page, "page") // the folder is embedded
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("POST /api/shapes", handle(in, mostBytes, in.shapes))
	mux.Handle("POST /api/state", handle(in, mostBytes, in.state))
	mux.Handle("POST /api/select", handle(in, mostBytes, in.choose))
	mux.Handle("POST /api/commanders", handle(in, mostBytes, in.commanders))
	mux.Handle("POST /api/control", handle(in, mostBytes, in.control))
	mux.Handle("POST /api/key", handle(in, mostTreeBytes, in.setKey))
	mux.Handle("POST /api/query", handle(in, mostBytes, in.query))
	mux.Handle("POST /api/vocabulary", handle(in, mostBytes, in.vocabulary))
	mux.Handle("POST /api/sources", handle(in, mostBytes, in.sources))
	mux.Handle("POST /api/edit", handle(in, mostTreeBytes, in.edit))
	mux.Handle("POST /api/preview", handle(in, mostTreeBytes, in.preview))
	mux.Handle("POST /api/save", needsSecret(handle(in, mostTreeBytes, in.save)))
	return mux
}

// reply is turned into bytes after the game has gone on.
type reply interface{ send(http.ResponseWriter) }

type asJSON[T any] struct{ value T }

func (j asJSON[T]) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(j.value) // fails only if the browser has gone
}

func answer[T any](value T) (reply, error) { return asJSON[T]{value}, nil }

// handle reads a request, and has the game's goroutine answer it.
func handle[T any](in *Inspector, limit int64, do func(T) (reply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// A form on another site cannot send this type.
		if !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
			http.Error(w, "the request must be application/json", http.StatusUnsupportedMediaType)
			return
		}
		var (
			request T
			result  reply
		)
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, limit)).Decode(&request)
		if err == nil {
			errand := func() {
				if failure := in.watcher.Try("The answer to "+r.URL.Path, func() { result, err = do(request) }); failure != nil {
					err = failure
				}
			}
			if in.ask(r, errand) != nil {
				http.Error(w, errNoFrames.Error(), http.StatusServiceUnavailable)
				return
			}
		}
		switch {
		case errors.As(err, new(*http.MaxBytesError)):
			http.Error(w, "the request is too large", http.StatusRequestEntityTooLarge)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			result.send(w)
		}
	}
}
