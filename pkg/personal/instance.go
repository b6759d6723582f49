// Package personal is what makes a Warren one person's own: the real folder that is
// its agent's workspace, the directories that file tools reach, and the token.
//
// The services are personal only if they are handed an [Instance], which only [Open]
// makes and only `warren local` calls. Nothing that they store or are told can stand in for one.
//
// The folder may be a stranger's, so nothing in it is trusted, and none of the state is kept there.
package personal

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"warren/pkg/client"
)

// The files that a state folder has besides those of any embedded installation.
const (
	lockFile  = "personal.lock"
	urlFile   = "url"
	tokenFile = "token"
)

// Instance is one folder, while it is being served.
type Instance struct {
	// folder, data and allowed are real paths. data holds every folder's state, and state this one's.
	folder, data, state string
	allowed             []string
	token               string
	lock                *flock.Flock
	log                 *slog.Logger

	mu sync.Mutex
	// saved is as on the disk.
	saved saved
	// inStep means that the last sync succeeded.
	inStep bool
	mirror
}

// Open claims a folder. Its state is under data, and file tools also reach the allowed directories.
func Open(folder, data string, allowed []string, log *slog.Logger) (_ *Instance, err error) {
	i := &Instance{token: client.LocalTokenPrefix + rand.Text(), log: log}
	if i.folder, err = realDirectory(folder); err != nil {
		return nil, err
	}
	for _, directory := range allowed {
		if directory, err = realDirectory(directory); err != nil {
			return nil, fmt.Errorf("--allow: %w", err)
		}
		i.allowed = append(i.allowed, directory)
	}
	if i.data, err = realPath(data); err != nil {
		return nil, fmt.Errorf("--data: %w", err)
	}
	if withinFolded(i.data, i.folder) || withinFolded(i.folder, i.data) {
		return nil, fmt.Errorf("%s and --data %s must be apart, since that has Warren's keys; give the agent a folder of its own, and name others with --allow", i.folder, i.data)
	}
	i.state = filepath.Join(i.data, "local", fmt.Sprintf("%.40s-%.6x", filepath.Base(i.folder), sha256.Sum256([]byte(i.folder))))
	if err := os.MkdirAll(i.state, 0o700); err != nil {
		return nil, fmt.Errorf("--data: %w", err)
	}
	i.lock = flock.New(filepath.Join(i.state, lockFile))
	if locked, err := i.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("--data: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("another `warren local` is serving %s already; open %s", i.folder, link(i.LastURL(), i.read(tokenFile)))
	}
	if i.saved, err = readSaved(i.state); err != nil {
		return nil, errors.Join(err, i.lock.Unlock())
	}
	return i, nil
}

// Close lets another process have the folder.
func (i *Instance) Close() error {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.closeFolder()
	return i.lock.Unlock()
}

// IsState reports whether a folder is where an instance keeps its state.
func IsState(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, lockFile))
	return err == nil
}

// Folder is the real path of the agent's folder.
func (i *Instance) Folder() string { return i.folder }

// Allowed are the real paths of the other directories that file tools reach.
func (i *Instance) Allowed() []string { return i.allowed }

// State is the private folder for the database, the files' history and the key.
func (i *Instance) State() string { return i.state }

// Token stands for the person until this process ends. Whatever has the port afterwards can read a browser's copy.
func (i *Instance) Token() string { return i.token }

// LastURL is where the folder was last served, or empty.
func (i *Instance) LastURL() string { return i.read(urlFile) }

// Listening leaves the address and the token where the person's programs can find them.
func (i *Instance) Listening(url string) error {
	return errors.Join(
		atomic.WriteFile(filepath.Join(i.state, urlFile), strings.NewReader(url+"\n")),
		atomic.WriteFile(filepath.Join(i.state, tokenFile), strings.NewReader(i.token+"\n")),
	)
}

const greeting = `Warren is ready for %s. Open %s
In default mode it asks before any change, so it learns in the background only once you allow memory_save and skill_manage, under Permissions.
Or, in another terminal:
  export WARREN_URL=%s WARREN_TOKEN_FILE='%s'
  warren chat %s`

// Greeting tells the person how to get in.
func (i *Instance) Greeting() string {
	quoted := strings.ReplaceAll(filepath.Join(i.state, tokenFile), "'", `'\''`)
	return fmt.Sprintf(greeting, i.folder, link(i.LastURL(), i.token), i.LastURL(), quoted, i.AgentID())
}

// link has the token in the fragment, which browsers send to nobody.
func link(url, token string) string { return url + "/local#token=" + token }

func (i *Instance) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(i.state, name)) // Before the first start there is none.
	return strings.TrimSpace(string(content))
}
