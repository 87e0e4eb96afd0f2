package inspect

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/inspect/internal/folder"
	"github.com/noumiso/noumiso/inspect/internal/watcher"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

// Options set up an inspector. All are optional.
type Options struct {
	// Addr is where [Serve] listens. Without a host it is on loopback, and if empty on a free port. Beyond
	// loopback, only those who have the secret in [Inspector.URL] are served.
	Addr string
	// Hosts are the names by which it may be asked for, besides localhost and the address that it listens on.
	Hosts []string
	// Folder is the one on disk that the game's trees are loaded from. It lets those who have the secret in
	// [Inspector.URL] save the loaded tree files there. If it is empty, nothing is ever written.
	Folder string
	// Title names the game.
	Title string
	// Draw draws the game's own picture, in place of plain agents, and Legend explains its colours.
	Draw   func(draw.Canvas)
	Legend []draw.LegendEntry
	// Names are the texts of the blackboard.Name values that only the game's Go code uses. A Name is a hash, so the page
	// can spell one only if it is here, in the Legend, in a tree or among the choices of an enum.
	Names []string
	// Caption returns a line to show under the map.
	Caption func() string
}

// Inspector is an [http.Handler] that shows one AI. It does its work between that AI's frames, on their goroutine.
type Inspector struct {
	sandboxPart
	ai       *systems.AI
	watcher  *watcher.Watcher
	recorder *recorder
	options  Options
	routes   http.Handler
	errands  chan *errand
	closed   chan struct{}
	closing  sync.Once
	server   *http.Server
	url      string
	secret   string
	// exposed means that it listens beyond loopback.
	exposed bool
	folder  folder.Folder
	edits   map[string]*edited // by file
	// disk guards the folder, and the origin of each edit.
	disk sync.Mutex

	// trial is a query that has been run again with a context moved. shown is the last that the page was told of.
	trial, shown *queries.Report
	version      int
}

// New attaches an inspector, for the game to serve. It may be mounted under a prefix with [http.StripPrefix].
func New(ai *systems.AI, o Options) (*Inspector, error) {
	in := &Inspector{ai: ai, options: o, errands: make(chan *errand, mostWaiting), closed: make(chan struct{})}
	in.secret, in.edits, in.routes = rand.Text(), map[string]*edited{}, in.route()
	in.url, hidden.Of(in).Attach = in.secret+"/", in.attach
	if o.Folder != "" {
		var err error
		in.folder, err = folder.Grant(o.Folder)
		if err != nil {
			return nil, fmt.Errorf("inspect: Options.Folder: %w", err)
		}
	}
	if err := in.attach(ai); err != nil {
		return nil, err
	}
	return in, nil
}

// attach shows an AI, in place of any other.
func (in *Inspector) attach(ai *systems.AI) error {
	w, err := watcher.New(ai, in.runErrands)
	if err != nil {
		return err
	}
	if old := in.watcher; old != nil {
		paused, _ := old.Paused()
		w.Pause(paused)
		w.SetSpeed(old.Speed())
		w.Watch(w.Find(old.Agent().Serial()))
		old.Close()
	}
	in.ai, in.watcher, in.trial = ai, w, nil
	in.record()
	return nil
}

// Serve is [New], and listens in the background. [Inspector.URL] says where.
func Serve(ai *systems.AI, o Options) (*Inspector, error) {
	host, port, err := net.SplitHostPort(cmp.Or(o.Addr, ":0"))
	if err != nil {
		return nil, fmt.Errorf("inspect: %w; write it as :8080 or localhost:8080", err)
	}
	in, err := New(ai, o)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("inspect: %w", err), in.Close())
	}
	in.url = "http://" + listener.Addr().String() + "/"
	if listener.Addr().(*net.TCPAddr).IP.IsUnspecified() {
		in.url = fmt.Sprintf("http://localhost:%d/", listener.Addr().(*net.TCPAddr).Port)
	}
	in.exposed = !listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	if in.exposed || o.Folder != "" {
		in.url += in.secret + "/"
	}
	in.options.Hosts = append([]string{host}, o.Hosts...)
	in.server = &http.Server{Handler: in, ReadTimeout: 30 * time.Second, WriteTimeout: 30 * time.Second, MaxHeaderBytes: 1 << 16}
	go in.server.Serve(listener) //nolint:errcheck // it ends with Close
	return in, nil
}

// URL returns the address of an inspector from [Serve]. It ends in a secret if there is a Folder, or if it listens beyond
// loopback. For one from [New] it is the secret alone, to put after the address at which the handler is mounted.
func (in *Inspector) URL() string { return in.url }

// Watcher returns what the inspector looks through. Its Pace lets the page pause and speed up a whole game.
func (in *Inspector) Watcher() *watch.Watcher { return (*watch.Watcher)(in.watcher) }

// Close detaches the inspector, and stops its server. Call it between frames, on their goroutine.
func (in *Inspector) Close() (err error) {
	in.closing.Do(func() {
		close(in.closed)
		in.watcher.Close()
		if in.server != nil {
			err = in.server.Close()
		}
	})
	return err
}

const (
	mostWaiting = 32
	// patience is how long a request waits for a frame, and allowance how long a frame goes on taking requests.
	patience, allowance = 2 * time.Second, 2 * time.Millisecond
)

// errand is work for the game's goroutine. It never waits for the browser.
type errand struct {
	do    func()
	taken atomic.Bool // by the game, or by the request that gives up
	done  chan struct{}
}

var errNoFrames = errors.New("the game is not running frames")

// ask has the game do something, and waits for that. After an error it has not been done, and will not be.
func (in *Inspector) ask(r *http.Request, do func()) error {
	e := &errand{do: do, done: make(chan struct{})}
	select {
	case in.errands <- e:
	default:
		return errNoFrames
	}
	select {
	case <-e.done:
		return nil
	case <-r.Context().Done():
	case <-in.closed:
	case <-time.After(patience):
	}
	if e.taken.CompareAndSwap(false, true) {
		return errNoFrames
	}
	<-e.done
	return nil
}

func (in *Inspector) runErrands() {
	for began := time.Now(); len(in.errands) > 0 && time.Since(began) < allowance; {
		if e := <-in.errands; e.taken.CompareAndSwap(false, true) {
			func() {
				defer close(e.done)
				e.do()
			}()
		}
	}
}
