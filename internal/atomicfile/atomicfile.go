// Package atomicfile replaces files in one step.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces a file, or the target of a link, so that a failure or a crash leaves the old one whole.
func Write(name string, content []byte) error {
	target := name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s: this is not a plain file, so it is left as it is", name)
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(target), fmt.Sprintf(".noumiso-%x", rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return about(name, err)
	}
	if old != nil {
		err = draft.Chmod(old.Mode().Perm())
	}
	_, errWrite := draft.Write(content)
	if err = cmp.Or(err, errWrite, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		return errors.Join(about(name, err), os.Remove(draft.Name()))
	}
	return nil
}

// about names the file that was asked for, in place of the draft.
func about(name string, err error) error {
	if path := (*fs.PathError)(nil); errors.As(err, &path) {
		err = path.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
