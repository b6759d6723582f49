package warrentest

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
)

// NewToken creates an API token for a user, who may be "me". It returns its bearer and its id.
func (u *User) NewToken(userID, scope string) (*User, string) {
	u.t.Helper()
	var created warrenv1.CreateTokenResponse
	u.Must(http.MethodPost, "/users/"+userID+"/tokens", &warrenv1.CreateTokenRequest{Name: "Script", Scope: scope}, &created)
	return u.Bearing(created.GetValue()), created.GetToken().GetId()
}

// NewGroup has an admin create a group, and returns its id.
func (u *User) NewGroup(name string, members ...*User) string {
	u.t.Helper()
	var created warrenv1.Group
	u.Must(http.MethodPost, "/groups", &warrenv1.CreateGroupRequest{Name: name}, &created)
	for _, member := range members {
		u.Must(http.MethodPut, "/groups/"+created.GetId()+"/members/"+member.ID, nil, nil)
	}
	return created.GetId()
}

// Disable has an admin disable or enable a user.
func (u *User) Disable(user *User, disabled bool) {
	u.t.Helper()
	u.Must(http.MethodPatch, "/users/"+user.ID, &warrenv1.UpdateUserRequest{Disabled: &disabled}, nil)
}

// Unzip fetches an archive, and returns its files' contents by name.
func (u *User) Unzip(path string) map[string]string {
	u.t.Helper()
	content, _, err := u.Raw(Context(u.t), http.MethodGet, path, nil)
	require.NoError(u.t, err)
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	require.NoError(u.t, err)
	files := map[string]string{}
	for _, file := range archive.File {
		require.GreaterOrEqual(u.t, file.Modified.Year(), 1980, "a zip can't hold the date of %s", file.Name)
		r, err := file.Open()
		require.NoError(u.t, err)
		content, err := io.ReadAll(r)
		require.NoError(u.t, err)
		files[file.Name] = string(content)
	}
	return files
}

// Grant shares the agent, and returns the grant's path in the API.
func (a *Agent) Grant(request *warrenv1.CreateGrantRequest) string {
	a.t.Helper()
	var grant warrenv1.Grant
	a.Must(http.MethodPost, a.Path("/grants"), request, &grant)
	return a.Path("/grants/" + grant.GetId())
}

// Share grants a user a level, and returns their view of the agent.
func (a *Agent) Share(with *User, level string) *Agent {
	a.t.Helper()
	a.Grant(&warrenv1.CreateGrantRequest{UserId: with.ID, Level: level})
	return a.For(with)
}

// Unshare revokes a user's own grant.
func (a *Agent) Unshare(from *User) {
	a.t.Helper()
	var listed warrenv1.ListGrantsResponse
	a.Must(http.MethodGet, a.Path("/grants"), nil, &listed)
	for _, grant := range listed.GetGrants() {
		if grant.GetSubject().GetId() == from.ID {
			a.Must(http.MethodDelete, a.Path("/grants/"+grant.GetId()), nil, nil)
			return
		}
	}
	require.FailNow(a.t, from.Name+" has no grant")
}

// For is another user's view of the agent, whether or not they have access.
func (a *Agent) For(user *User) *Agent {
	return &Agent{User: user, ID: a.ID}
}

// Get returns the agent.
func (a *Agent) Get() *warrenv1.Agent {
	a.t.Helper()
	var agent warrenv1.Agent
	a.Must(http.MethodGet, a.Path(""), nil, &agent)
	return &agent
}

// Publish publishes the draft, and returns the latest version's number.
func (a *Agent) Publish() int32 {
	a.t.Helper()
	var version warrenv1.Version
	a.Must(http.MethodPost, a.Path("/publish"), nil, &version)
	return version.GetNumber()
}

// Fork returns a copy that the user owns.
func (a *Agent) Fork() *Agent {
	a.t.Helper()
	var fork warrenv1.Agent
	a.Must(http.MethodPost, a.Path("/fork"), nil, &fork)
	return &Agent{User: a.User, ID: fork.GetId()}
}

// Entries returns the paths in a folder.
func (a *Agent) Entries(folder string) (paths []string) {
	a.t.Helper()
	var page warrenv1.ListEntriesResponse
	a.Must(http.MethodGet, a.Path("/entries?folder="+folder), nil, &page)
	for _, entry := range page.GetEntries() {
		paths = append(paths, entry.GetPath())
	}
	return paths
}
