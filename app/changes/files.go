package changes

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"foredeck/app/api"
)

// File shows a file or lists a folder. With no checkout, it reads the project's own folder.
func (s *Service) File(ctx context.Context, project, ref, given string) (api.File, error) {
	root, path, err := s.enter(ctx, project, ref, given)
	if err != nil {
		return api.File{}, err
	}
	defer root.Close()
	return open(root, path)
}

// Content returns a file's exact bytes.
func (s *Service) Content(ctx context.Context, project, ref, given string) (api.Content, error) {
	root, path, err := s.enter(ctx, project, ref, given)
	if err != nil {
		return api.Content{}, err
	}
	defer root.Close()
	entry, err := entryAt(root, path)
	if err != nil {
		return api.Content{}, err
	}
	content, unread, err := read(root, path, entry)
	if unread != nil {
		err = api.Invalid("%s cannot be downloaded. %s", entry.Path, unread.Unshown)
	}
	return api.Content{Bytes: content}, err
}

// enter opens the top folder as a root, which neither .. nor a link can leave.
func (s *Service) enter(ctx context.Context, project, ref, given string) (root *os.Root, path string, err error) {
	top, err := s.top(ctx, project, ref)
	if err != nil {
		return nil, "", err
	}
	if path, err = localPath(top, given); err != nil {
		return nil, "", err
	}
	root, err = os.OpenRoot(top)
	return root, path, unreadable(top, err)
}

func (s *Service) top(ctx context.Context, project, ref string) (string, error) {
	if ref == "" {
		found, err := s.Projects.Get(project)
		return found.Dir, err
	}
	at, err := s.Checkouts.Locate(ctx, project, ref)
	return at.Top, err
}

func unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return api.NotFound("there is no %s", quoted(path))
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return api.Conflict("%s cannot be read: %v", quoted(path), cause.Err)
	}
	return err
}

func open(root *os.Root, path string) (api.File, error) {
	entry, err := entryAt(root, path)
	file := api.File{Entry: entry, Entries: []api.Entry{}}
	if err != nil {
		return file, err
	}
	if entry.Kind == api.Directory {
		entries, err := list(root, path)
		file.Entries, file.More = entries[:min(len(entries), mostListed)], max(0, len(entries)-mostListed)
		return file, err
	}
	content, unread, err := read(root, path, entry)
	if file.Preview = unread; unread == nil {
		file.Preview, file.Downloadable = previewOf(content), true
	}
	return file, err
}

func entryAt(root *os.Root, path string) (api.Entry, error) {
	info, err := root.Lstat(path)
	if err != nil {
		return api.Entry{}, unreadable(path, err)
	}
	return entryOf(root, path, info.Mode()), nil
}

func entryOf(root *os.Root, path string, mode fs.FileMode) api.Entry {
	entry := api.Entry{Name: quoted(filepath.Base(path)), Path: quoted(path), Kind: api.SpecialFile}
	if mode&fs.ModeSymlink != 0 {
		target, _ := root.Readlink(path) // one that has just gone leads nowhere
		entry.Kind, entry.Target = api.SymbolicLink, quoted(target)
		if info, err := root.Stat(path); err == nil {
			mode = info.Mode()
		}
	}
	if mode.IsDir() {
		entry.Kind = api.Directory
	} else if mode.IsRegular() {
		entry.Kind = api.RegularFile
	}
	return entry
}

func list(root *os.Root, path string) ([]api.Entry, error) {
	folder, err := root.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer folder.Close()
	found, err := folder.ReadDir(-1)
	var folders, files []api.Entry
	for _, item := range found {
		switch entry := entryOf(root, filepath.Join(path, item.Name()), item.Type()); {
		case entry.Name == ".git":
		case entry.Kind == api.Directory:
			folders = append(folders, entry)
		default:
			files = append(files, entry)
		}
	}
	entries := []api.Entry{}
	for _, group := range [][]api.Entry{folders, files} {
		slices.SortFunc(group, func(a, b api.Entry) int {
			return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Name, b.Name))
		})
		entries = append(entries, group...)
	}
	return entries, unreadable(path, err)
}

var unreadKinds = map[string]string{
	api.Directory:    "It is a folder.",
	api.SymbolicLink: "It is a link that is broken, absolute, or leads out of the checkout, so it is not followed.",
	api.SpecialFile:  "It is a pipe, a socket or a device.",
}

// read returns a file's bytes, or else a preview that says why not.
func read(root *os.Root, path string, entry api.Entry) (content []byte, unread *api.Preview, err error) {
	if entry.Kind != api.RegularFile {
		return nil, &api.Preview{Unshown: unreadKinds[entry.Kind]}, nil
	}
	// It may have become a pipe since it was looked at, and opening that would wait for a writer.
	file, err := root.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, unreadable(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, unreadable(path, err)
	}
	if info.Size() > api.LargestFile {
		return nil, tooLarge(info.Size()), nil
	}
	content, err = io.ReadAll(io.LimitReader(file, info.Size()))
	return content, nil, unreadable(path, err)
}
