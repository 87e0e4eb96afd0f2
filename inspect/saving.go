package inspect

import (
	"errors"
	"net/http"
	"strings"

	"github.com/noumiso/noumiso/inspect/internal/folder"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

type sourcesRequest struct {
	// Name is the file whose texts are wanted.
	Name string
}

type sourcesState struct {
	Files []treefile.Source // with no Text
	// Running is the text that the game has, Origin the file's when it was loaded or saved, and Disk the file's now.
	Running, Origin, Disk string
	// Unsavable says why the file cannot be saved.
	Unsavable string
}

// later is a reply that uses the disk, which a frame must not wait for.
type later func(http.ResponseWriter)

func (l later) send(w http.ResponseWriter) { l(w) }

func (in *Inspector) sources(r sourcesRequest) (reply, error) {
	s, history := sourcesState{Files: in.files().Sources()}, new(edited)
	for i, f := range s.Files {
		if f.Name == r.Name {
			s.Running, history = f.Text, in.history(f)
		}
		s.Files[i].Text = ""
	}
	return later(func(w http.ResponseWriter) {
		in.disk.Lock()
		s.Origin = history.origin
		err := savable(r.Name)
		if err == nil {
			s.Disk, err = in.folder.Read(r.Name)
		}
		in.disk.Unlock()
		if err != nil {
			s.Disk, s.Unsavable = s.Origin, err.Error()
		}
		asJSON[sourcesState]{s}.send(w)
	}), nil
}

func savable(name string) error {
	if strings.HasSuffix(name, " (built in Go).yaml") {
		return errors.New("this tree was built in Go, and has no file")
	}
	return nil
}

type saveRequest struct {
	// The file is given Text if it still holds Over.
	Name, Text, Over string
}

type saveState struct{ Saved bool }

func (in *Inspector) save(r saveRequest) (reply, error) {
	old, err := in.source(r.Name)
	if err := errors.Join(err, savable(r.Name)); err != nil {
		return nil, err
	}
	if in.watcher.Editor().Outline(r.Name, r.Text) == nil {
		return nil, errors.New("the text is no tree file; mend its syntax first")
	}
	history := in.history(old)
	return later(func(w http.ResponseWriter) {
		in.disk.Lock()
		err := in.folder.Replace(r.Name, r.Over, r.Text)
		if err == nil {
			history.origin = r.Text
		}
		in.disk.Unlock()
		if err != nil && !errors.Is(err, folder.ErrChanged) {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		asJSON[saveState]{saveState{Saved: err == nil}}.send(w)
	}), nil
}
