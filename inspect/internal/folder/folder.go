// Package folder reads and replaces the tree files in a folder that a game has granted, and nothing else.
package folder

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

// Folder is an absolute path. The zero value grants nothing.
type Folder string

// ErrChanged means that a file no longer holds the text that an edit began from.
var ErrChanged = errors.New("the file has changed")

// Grant returns the folder at a path, which must be there.
func Grant(dir string) (Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	whole, err := filepath.Abs(dir)
	return Folder(whole), errors.Join(err, root.Close())
}

// file is a tree file as it is on disk. One that is not there is empty, and has no info.
type file struct {
	root *os.Root
	info fs.FileInfo
	raw  []byte
	text string
}

func (f Folder) use(name string, do func(file) error) error {
	switch {
	case f == "":
		return errors.New("the game has granted no folder to save in; set inspect.Options.Folder")
	case !fs.ValidPath(name) || !slices.Contains([]string{".yaml", ".yml", ".json", ".xml", ".btproj"}, strings.ToLower(path.Ext(name))):
		return fmt.Errorf("%q is not the name of a tree file in the folder", name)
	}
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // it is only a handle
	switch info, err := root.Lstat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return do(file{root: root})
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a link or a folder, and only plain files are saved", name)
	case info.Size() > treefile.MaxFileSize:
		return fmt.Errorf("%s is larger than a tree file may be", name)
	default:
		raw, err := root.ReadFile(name)
		if err != nil {
			return err
		}
		text, err := textfile.Decode(name, raw)
		if err != nil {
			return err
		}
		return do(file{root, info, raw, string(text)})
	}
}

// Read returns a file's text as the loader would see it, which is empty if there is no such file yet.
func (f Folder) Read(name string) (text string, err error) {
	err = f.use(name, func(old file) error {
		text = old.text
		return nil
	})
	return text, err
}

// Replace gives a file a text in one step, if it still holds base. The file keeps its encoding, line ends and mode.
func (f Folder) Replace(name, base, text string) error {
	return f.use(name, func(old file) error {
		switch {
		case old.text == text && old.info != nil:
			return nil
		case old.text != base:
			return ErrChanged
		case old.info != nil && old.info.Mode()&0o200 == 0:
			return fmt.Errorf("%s is read-only", name)
		}
		draft := path.Join(path.Dir(name), ".noumiso-"+rand.Text())
		err := old.write(draft, textfile.EncodeLike(old.raw, text))
		if err == nil {
			err = old.root.Rename(draft, name)
		}
		if err != nil {
			_ = old.root.Remove(draft) // which may never have been made
		}
		return err
	})
}

func (old file) write(name string, data []byte) error {
	out, err := old.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old.info != nil {
		err = out.Chmod(old.info.Mode().Perm())
	}
	if err == nil {
		_, err = out.Write(data)
	}
	return errors.Join(err, out.Sync(), out.Close())
}
