// Package scaffold writes a new site or a new page. Both build as they are, and
// neither ever overwrites a file.
package scaffold

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/wander/wander/generator/internal/diag"
)

//go:embed all:starter page.md pages.yml
var files embed.FS

// A File is one of a new site's files.
type File struct {
	Path string
	Kept bool // it was there already, and is as it was
	// Caveat is what its owner should know about a new file.
	Caveat string
}

// Init writes a small site in dir, with a workflow that publishes it using the
// pinned wander. It returns the files it dealt with, even with an error.
func Init(dir string, pin Pin) ([]File, error) {
	var done []File
	put := func(name string, content []byte, caveat string) error {
		name = filepath.Join(dir, filepath.FromSlash(name))
		kept, err := create(name, content)
		if err == nil {
			done = append(done, File{name, kept, caveat})
		}
		return err
	}
	err := fs.WalkDir(files, "starter", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := files.ReadFile(name)
		if err != nil {
			return err
		}
		return put(strings.TrimPrefix(name, "starter/"), content, "")
	})
	if err != nil {
		return done, err
	}
	content, err := workflow(pin)
	if err == nil {
		err = put(workflowPath, content, pin.Caveat)
	}
	return done, err
}

const workflowPath = ".github/workflows/pages.yml"

func workflow(pin Pin) ([]byte, error) { return fill("pages.yml", pin) }

func fill(name string, data any) ([]byte, error) {
	// Pages and workflows both have their own use for braces.
	t, err := template.New(name).Delims("[[", "]]").ParseFS(files, name)
	if err != nil {
		return nil, err
	}
	var b strings.Builder
	err = t.Execute(&b, data)
	return []byte(b.String()), err
}

// create writes a file unless something, even a broken link, has its name.
func create(name string, content []byte) (kept bool, err error) {
	if err = os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return false, cannotCreate(name, err)
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return true, nil
	} else if err != nil {
		return false, cannotCreate(name, err)
	}
	_, err = f.Write(content)
	if err = errors.Join(err, f.Close()); err != nil {
		_ = os.Remove(name) // or the next run would keep half a file
		return false, cannotCreate(name, err)
	}
	return false, nil
}

func cannotCreate(name string, err error) error {
	return diag.In(filepath.ToSlash(name), "cannot create this file: %v", err).Try("choose a folder that you may write to")
}
