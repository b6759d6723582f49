package warrentest

import (
	"net/http"

	warrenv1 "warren/pkg/api/warren/v1"
)

// Proposal is one user's view of a proposal.
type Proposal struct {
	*User
	ID string
}

// Propose sends the user's own files to the editors, without a preview.
func (a *Agent) Propose(paths ...string) Proposal {
	a.t.Helper()
	var made warrenv1.Proposal
	a.Must(http.MethodPost, a.Path("/proposals"), &warrenv1.ProposeRequest{Paths: paths}, &made)
	return Proposal{User: a.User, ID: made.GetId()}
}

// For is another user's view of it, whether or not they may see it.
func (p Proposal) For(user *User) Proposal { return Proposal{User: user, ID: p.ID} }

// Path is a path under the proposal's in the API.
func (p Proposal) Path(rest string) string { return "/proposals/" + p.ID + rest }

// Get returns it with its comments and its trial.
func (p Proposal) Get() *warrenv1.GetProposalResponse {
	p.t.Helper()
	var found warrenv1.GetProposalResponse
	p.Must(http.MethodGet, p.Path(""), nil, &found)
	return &found
}

// Diff returns its files as the user is shown them.
func (p Proposal) Diff() *warrenv1.DiffProposalResponse {
	p.t.Helper()
	var diff warrenv1.DiffProposalResponse
	p.Must(http.MethodGet, p.Path("/diff"), nil, &diff)
	return &diff
}

// Edit changes its files.
func (p Proposal) Edit(edit *warrenv1.EditProposalRequest) {
	p.t.Helper()
	p.Must(http.MethodPost, p.Path("/edit"), edit, nil)
}

// Accept looks at its diff, and accepts that.
func (p Proposal) Accept() {
	p.t.Helper()
	p.Must(http.MethodPost, p.Path("/accept"), &warrenv1.AcceptProposalRequest{Seen: p.Diff().GetSeen()}, nil)
}
